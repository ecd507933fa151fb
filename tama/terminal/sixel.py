"""Sixel: pixels are painted over the cells at the cursor, in bands that are six lines high."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from tama.text.bitmap import Bitmap, over, rgba
from tama.text.spans import Row, Span, cells, difference, width

_RUN = re.compile(rb"(.)\1{3,}")
_PRINTABLE = bytes(range(63, 127)).ljust(256)


class ImageBlock(Struct, frozen=True):
    """A rectangle of a bitmap that no text covers, and the cell of the rows where it begins."""

    x: int
    y: int
    bitmap: Bitmap
    column: int
    row: int
    columns: int
    rows: int = 1

    def lines(self) -> range:
        return range(self.y, self.y + self.rows)

    def touches(self, x: int, y: int, columns: int) -> bool:
        return y in self.lines() and self.x - columns < x < self.x + self.columns

    def looks_like(self, other: "ImageBlock") -> bool:
        """Also where the bitmap has changed elsewhere, as when one button is pressed."""
        if self == other:
            return True
        mine, theirs = self.pixels(), other.pixels()
        return mine.pixels == theirs.pixels and all(
            mine.colours[number] == theirs.colours[number] for number in set(mine.pixels)
        )

    def pixels(self) -> Bitmap:
        return self.bitmap.part(self.column, self.row, self.columns, self.rows)


class Sixel:
    """`backdrop` is the terminal's background, if it is known.

    Where the terminal `forgets` all but its latest pictures, each change paints them all again.
    """

    def __init__(self, backdrop: str, *, forgets: bool = False) -> None:
        self._backdrop, self._forgets = backdrop, forgets
        self._painted: dict[tuple[int, ...], ImageBlock] = {}
        self._text: list[Row] = []

    def frame(self, rows: Sequence[Row]) -> tuple[list[Row], str]:
        """The rows with blanks for their pictures, and what paints those after the text."""
        text = [[_blank(span) if span.patch else span for span in row] for row in rows]
        pairs = enumerate(zip_longest(self._text, text, fillvalue=Row()))
        mended = [(y, *difference(old, new)) for y, (old, new) in pairs if old != new]
        before, self._text = self._painted, text
        self._painted = {(b.x, b.y, b.columns, b.rows): b for b in blocks(rows)}
        stale = [
            block
            for place, block in self._painted.items()
            if not (place in before and block.looks_like(before[place]))
            or any(block.touches(x, y, width(spans)) for y, x, spans in mended)
        ]
        return text, "".join(
            f"{self._erased(block)}\x1b[{block.y + 1};{block.x + 1}H{self._encoded(block)}"
            for block in (self._painted.values() if stale and self._forgets else stale)
        )

    def page(self, rows: Sequence[Row]) -> tuple[Sequence[Row], str, list[str]]:
        """A picture is painted from below, once its rows have all scrolled into view."""
        after = [""] * len(rows)
        for block in blocks(rows):
            corner = f"\x1b[{block.rows}A\x1b[{block.x + 1}G"
            after[block.lines()[-1]] += f"\x1b7{corner}{self._encoded(block)}\x1b8"
        return rows, "", after

    def _encoded(self, block: ImageBlock) -> str:
        return encoded(block.pixels(), self._backdrop)

    def _erased(self, block: ImageBlock) -> str:
        """Without a backdrop, the last frame would show through."""
        lines = () if self._backdrop else block.lines()
        return "".join(f"\x1b[{y + 1};{block.x + 1}H\x1b[{block.columns}X" for y in lines)


def _blank(span: Span) -> Span:
    """Bold, which a space does not show, so that plain spaces in its place count as a change."""
    return Span(span.text, bold=True)


def blocks(rows: Sequence[Row]) -> list[ImageBlock]:
    """Pictures are cut to go round text, since terminals differ on which of the two would win."""
    heights: dict[ImageBlock, int] = {}
    growing: dict[ImageBlock, ImageBlock] = {}
    """The row that would continue each block, and that block."""
    for y, row in enumerate(rows):
        x = 0
        for span in row if any(span.patch for span in row) else ():
            size = cells(span.text)
            if at := span.patch:
                strip = ImageBlock(x, y, at.bitmap, at.column, at.row, size)
                block = growing.pop(strip, strip)
                growing[ImageBlock(x, y + 1, at.bitmap, at.column, at.row + 1, size)] = block
                heights[block] = y + 1 - block.y
            x += size
    return [replace(block, rows=height) for block, height in heights.items()]


def encoded(bitmap: Bitmap, backdrop: str = "") -> str:
    """With the terminal's background as `backdrop`, it covers what was there without a flicker."""
    lines, used, bands = bitmap.lines(), set[int](), []
    shown = _percentages(bitmap.colours, backdrop)
    for top in range(0, len(lines), 6):
        inks = {n: ink for n, ink in _band(tuple(lines[top : top + 6])).items() if shown[n]}
        used.update(inks)
        bands.append("$".join(inks.values()))
    colours = "".join(f"#{number};2;{shown[number]}" for number in sorted(used))
    return f'\x1bP0;1q"1;1;{bitmap.width};{bitmap.height}{colours}{"-".join(bands)}\x1b\\'


@lru_cache(16)
def _percentages(colours: tuple[bytes, ...], backdrop: str) -> list[str]:
    """Sixel has no half-clear colours: without a backdrop, each is either solid or left out."""
    seen = (over(colour, rgba(backdrop)) for colour in colours)
    return [";".join(str(round(c / 2.55)) for c in rgb) * (alpha >= 128) for *rgb, alpha in seen]


@lru_cache(256)
def _band(lines: tuple[bytes, ...]) -> dict[int, str]:
    """Each colour's pass over a band. Most bands are the same from frame to frame."""
    weights: dict[bytes, int] = {}
    for bit, line in enumerate(lines):
        weights[line] = weights.get(line, 0) | 1 << bit
    sums: dict[int, int] = {}
    for line, weight in weights.items():
        for number in set(line):
            only = bytes(number) + bytes([weight]) + bytes(255 - number)
            sums[number] = sums.get(number, 0) | int.from_bytes(line.translate(only))
    return {
        number: f"#{number}{_shortened(bits.to_bytes(len(lines[0])))}"
        for number, bits in sums.items()
    }


@lru_cache(512)
def _shortened(columns: bytes) -> str:
    text = columns.rstrip(b"\0").translate(_PRINTABLE)
    return _RUN.sub(lambda run: b"!%d%b" % (len(run[0]), run[1]), text).decode()
