"""The ASCII that looks most like a character, and is as wide."""

import unicodedata

from tama.text.spans import cells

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


def is_foreign(char: str) -> bool:
    """Whether it belongs to a script that ASCII cannot imitate, such as Chinese."""
    is_punctuation = unicodedata.category(char)[0] == "P" and cells(char) == 2
    return is_punctuation or (char.isalnum() and stand_in(char)[:1] == "?")


def stand_in(char: str) -> str:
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
