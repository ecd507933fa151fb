"""Rows of spans, in the forms that Claude Code draws: grids of cells, styled words and images.

A grid is repainted cheaply, but has no bold or wide text. Words are never laid over a grid, since
Claude Code then loses them now and again: the grid is cut to go round them, and round images.
"""

import base64
import re
import struct
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from tama.terminal.sixel import ImageBlock, blocks
from tama.text.ansi import Palette, as_shown, hex_of, ink_on_paper
from tama.text.ascii import to_ascii
from tama.text.colour import nearest_of_256
from tama.text.spans import Row, Span, cells, fit, width

Styled = tuple[str, str, str, bool]
"""A span with its colours worked out: text, ink, paper, bold."""

_NARROW = re.compile("[ -~¡-¬®-ɏ–—‘’“”•…←-↓↻␣─-▟■□▲△▸▼▽◂◆◇○●★☆♡♥♪✓✗✦✧⠀-⣿]*")
"""What surely takes one cell. Claude Code refuses a grid that has anything else."""
_CELL = struct.Struct("<3I")
_NO_COLOUR = 1 << 24
_UNDER_AN_IMAGE = "image"


class Grid(Struct, frozen=True):
    """`index` is its place in the drawing's `cells`."""

    index: int
    columns: int
    rows: int


class Words(Struct, frozen=True):
    """With no spans, it is the gap that an image fills."""

    columns: int
    spans: tuple[Styled, ...]


class Image(Struct, frozen=True):
    index: int
    left: int
    top: int
    columns: int
    rows: int


class PluginDrawing(Struct, frozen=True):
    """Shelves from the top, and their pieces from the left.

    Each of `cells` is base64 of (character, ink, paper) for every cell of one grid, or of a PNG.
    """

    columns: int
    rows: int
    shelves: list[list[Grid | Words]]
    images: list[Image]
    cells: list[str]

    def is_laid_out_like(self, other: "PluginDrawing") -> bool:
        return (self.shelves, self.images) == (other.shelves, other.images)


def styled(span: Span, palette: Palette) -> Styled:
    text = span.text if palette.unicode else to_ascii(span.text)
    if not palette.colours:
        return text, "", "", False
    ink = hex_of(span.fg)
    if ink and not span.bg:
        ink = ink_on_paper(span.fg, palette, bold=span.bold)
    ink, paper = (colour and as_shown(colour, palette) for colour in (ink, hex_of(span.bg)))
    return text, ink, paper, span.bold


def drawn(rows: Sequence[Row], columns: int, palette: Palette) -> PluginDrawing:
    drawing = PluginDrawing(columns, len(rows), [], [], [])

    def grid(*packed: bytes) -> Grid:
        drawing.cells.append(base64.b64encode(b"".join(packed)).decode())
        return Grid(len(drawing.cells) - 1, len(packed[0]) // _CELL.size, len(packed))

    whole_rows = list[bytes]()
    for row in rows:
        bare = (Span(" " * len(span.text), _UNDER_AN_IMAGE) if span.patch else span for span in row)
        match _pieces(tuple(bare), columns, palette):
            case [bytes(packed)]:
                whole_rows.append(packed)
            case pieces:
                if whole_rows:
                    drawing.shelves.append([grid(*whole_rows)])
                    whole_rows.clear()
                drawing.shelves.append([grid(p) if isinstance(p, bytes) else p for p in pieces])
    if whole_rows:
        drawing.shelves.append([grid(*whole_rows)])
    for block in blocks([fit(row, columns) for row in rows] if palette.cell else []):
        image = Image(len(drawing.cells), block.x, block.y, block.columns, block.rows)
        drawing.images.append(image)
        drawing.cells.append(_png(block))
    return drawing


@lru_cache(maxsize=32)
def _png(block: ImageBlock) -> str:
    return base64.b64encode(block.pixels().png()).decode()


@lru_cache(maxsize=128)
def _pieces(row: tuple[Span, ...], columns: int, palette: Palette) -> list[bytes | Words]:
    pieces = list[bytes | Words]()
    for is_gap, spans in groupby(fit(list(row), columns), lambda span: span.fg == _UNDER_AN_IMAGE):
        if is_gap:
            pieces.append(Words(width(spans), ()))
            continue
        looks = [styled(span, palette) for span in spans]
        # No grid takes an octant, and a picture that was half grid would be patchy.
        suits = (lambda _: False) if palette.octants and _has_octants(looks) else _suits_a_grid
        for in_grid, group in groupby(looks, suits):
            run = tuple(group)
            pieces.append(_packed(run) if in_grid else _words(run, palette))
    return pieces


def _words(run: tuple[Styled, ...], palette: Palette) -> Words:
    """Left to reduce the colours of words itself, Claude Code would wash them out."""

    def named(colour: str) -> str:
        return f"ansi256({nearest_of_256(colour)})" if colour and palette.colours == 256 else colour

    spans = tuple((text, named(ink), named(paper), bold) for text, ink, paper, bold in run)
    return Words(sum(cells(span[0]) for span in run), spans)


def _has_octants(looks: list[Styled]) -> bool:
    return any("\U0001cd00" <= char <= "\U0001cde5" for look in looks for char in look[0])


def _suits_a_grid(look: Styled) -> bool:
    """The two forms round colours differently, so bold is not worth a patch in a picture."""
    text, _, paper, bold = look
    return bool(_NARROW.fullmatch(text) and (paper or not bold or "⠀" <= text[:1] <= "⣿"))


def _packed(run: tuple[Styled, ...]) -> bytes:
    return b"".join(
        _CELL.pack(ord(char), _number(ink), _number(paper))
        for text, ink, paper, _ in run
        for char in text
    )


def _number(colour: str) -> int:
    return int(colour[1:], 16) if colour else _NO_COLOUR
