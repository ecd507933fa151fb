"""Stand-ins for what a terminal cannot show. Each is as wide as what it replaces."""

import unicodedata

from tama.text.spans import cells
from tama.text.words import legible

_ALIKE = {
    "#": "█▇▆▉▊▋▌▐▓▛▜▙▟▚▞▰",
    "*": "♥✦★●◆✓✔",
    "-": "─–—♡☆○◇",
    "=": "━",
    "_": "␣",
    "|": "│┃▏▕",
    "+": "┌┐└┘╭╮╰╯├┤┬┴┼",
    ".": "·░…▁▂▖▗▱",
    "o": "▄▃▅•",
    '"': "▀“”▘▝▔",
    "'": "‘’",
    ">": "→▶▸›",
    "<": "←◀◂‹",
    "^": "↑▲",
    "v": "↓▼",
    "x": "×✗",
    "@": "↻",
}
_STAND_INS = {char: plain for plain, chars in _ALIKE.items() for char in chars}
_NARROW = dict(zip("▀▄█▌▐▁▂▃▅▆▇■·…♥●•", "⠛⣤⣿⡇⢸⣀⣀⣤⣤⣶⣶⠶∙⋯❤⦁∙", strict=True))
"""Closer than ASCII, and one cell wide everywhere."""


def to_ascii(text: str) -> str:
    """Words that ASCII cannot spell, such as Chinese, stay if the terminal can show them."""
    if text.isascii():
        return text
    return "".join(c if is_foreign(c) and legible(c) else _stand_in(c) for c in text)


def narrowed(text: str) -> str:
    """For a terminal that gives two cells to each character of ambiguous width."""
    return "".join(
        _NARROW.get(char) or _stand_in(char) if _is_ambiguous(char) else char for char in text
    )


def is_foreign(char: str) -> bool:
    is_punctuation = unicodedata.category(char)[0] == "P" and cells(char) == 2
    return is_punctuation or (char.isalnum() and _stand_in(char)[:1] == "?")


def _is_ambiguous(char: str) -> bool:
    """Not combining marks, nor kitty's placeholder, nor letters that have no stand-in."""
    kept = unicodedata.category(char) in ("Mn", "Co") or is_foreign(char)
    return unicodedata.east_asian_width(char) == "A" and not kept


def _stand_in(char: str) -> str:
    if "\u2800" <= char <= "\u28ff":
        return _dots(ord(char) - 0x2800)
    if char.isascii() or char in _STAND_INS:
        return _STAND_INS.get(char, char)
    letter = unicodedata.normalize("NFKD", char)[0]
    if letter.isascii():
        return letter.ljust(cells(char))[: cells(char)]
    return ("?" if char.isalnum() else "*").ljust(cells(char))[: cells(char)]


def _dots(bits: int) -> str:
    """A braille cell by where its ink lies: above, below or all over."""
    upper, lower = (bits & 0x1B).bit_count(), (bits & 0xE4).bit_count()
    if not upper or not lower:
        return ' \'"""'[upper] if upper else " ._oo"[lower]
    return ":" if upper + lower < 4 else "+" if upper + lower < 6 else "#"
