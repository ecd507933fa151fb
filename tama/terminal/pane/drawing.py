"""Rows of spans, in the two forms that Claude Code draws: a grid of cells, and styled words."""

import base64
import re
import struct
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from tama.text.ansi import Palette, hex_of
from tama.text.ascii import to_ascii
from tama.text.colour import readable
from tama.text.spans import Row, Span, cells, clip

Styled = tuple[str, str, str, bool]
"""A span with its colours worked out: text, ink, paper, bold."""

_PIXELS = re.compile("[ \u2500-\u259f\u2800-\u28ff]*")
_NARROW = re.compile("[ -~¡-¬®-ɏ–—‘’“”•…←-↓␣─-▟■□▲△▸▼▽◂◆◇○●★☆♡♥♪✓✗✦✧⠀-⣿]*")
"""What surely takes one cell. Claude Code refuses a grid that has anything else."""
_CELL = struct.Struct("<3I")
_NO_COLOUR = 1 << 24


class Drawing(Struct, frozen=True):
    """Claude Code repaints a grid cheaply, but that has no bold and no wide character.

    `cells` is base64 of (character, ink, paper) for each cell. `words` are (x, y, spans).
    """

    columns: int
    rows: int
    cells: str
    words: list[tuple[int, int, list[Styled]]]


def styled(span: Span, palette: Palette) -> Styled:
    text = span.text if palette.unicode else to_ascii(span.text)
    if not palette.colours:
        return text, "", "", False
    ink = hex_of(span.fg)
    ink = readable(ink, palette.paper) if ink and not span.bg else ink
    return text, ink, hex_of(span.bg), span.bold


def drawn(rows: Sequence[Row], columns: int, palette: Palette) -> Drawing:
    grid, words = [], list[tuple[int, int, list[Styled]]]()
    for y, row in enumerate(rows):
        packed, runs = _row(tuple(row), columns, palette)
        grid.append(packed)
        words += [(x, y, spans) for x, spans in runs]
    return Drawing(columns, len(rows), base64.b64encode(b"".join(grid)).decode(), words)


@lru_cache(maxsize=128)
def _row(
    row: tuple[Span, ...], columns: int, palette: Palette
) -> tuple[bytes, list[tuple[int, list[Styled]]]]:
    grid, runs = list[bytes](), list[tuple[int, list[Styled]]]()
    words_end = -1
    for span in clip(list(row), columns, ""):
        text, ink, paper, _ = look = styled(span, palette)
        # Claude Code rounds the colours of grid and words differently, so that words on a
        # coloured ground would show as patches.
        if not (_NARROW if paper else _PIXELS).fullmatch(text):
            if len(grid) != words_end:
                runs.append((len(grid), []))
            runs[-1][1].append(look)
            text = " " * cells(text)
            words_end = len(grid) + len(text)
        grid += [_CELL.pack(ord(char), _number(ink), _number(paper)) for char in text]
    grid += [_CELL.pack(ord(" "), _NO_COLOUR, _NO_COLOUR)] * (columns - len(grid))
    return b"".join(grid), runs


def _number(colour: str) -> int:
    return int(colour[1:], 16) if colour else _NO_COLOUR
