"""Text for a terminal that cannot show every character. Its width stays the same."""

import unicodedata

from tama.text.stand_ins import is_foreign, stand_in
from tama.text.words import legible

_NARROW = dict(zip("▀▄█▌▐▁▂▃▅▆▇■·…♥●•", "⠛⣤⣿⡇⢸⣀⣀⣤⣤⣶⣶⠶∙⋯❤⦁∙", strict=True))
"""Closer than ASCII, and one cell wide everywhere."""


def to_ascii(text: str) -> str:
    """Words that ASCII cannot spell, such as Chinese, stay if the terminal can show them."""
    if text.isascii():
        return text
    return "".join(c if is_foreign(c) and legible(c) else stand_in(c) for c in text)


def narrowed(text: str) -> str:
    """For a terminal that gives two cells to each character of ambiguous width."""
    return "".join(
        _NARROW.get(char) or stand_in(char) if _is_ambiguous(char) else char for char in text
    )


def _is_ambiguous(char: str) -> bool:
    """Combining marks, kitty's image placeholder and foreign letters are never replaced."""
    kept = unicodedata.category(char) in ("Mn", "Co") or is_foreign(char)
    return unicodedata.east_asian_width(char) == "A" and not kept
