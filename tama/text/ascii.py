"""Stand-ins for a terminal without Unicode. Each is as wide as what it replaces."""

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


def to_ascii(text: str) -> str:
    return text if text.isascii() else "".join(map(_stand_in, text))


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
