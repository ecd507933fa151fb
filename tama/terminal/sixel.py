"""Sixel: pixels are painted over the cells at the cursor, in bands that are six lines high."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from tama.text.bitmap import Bitmap, over, rgba
from tama.text.spans import Row, Span, cells, difference, width

_RUN = re.compile(r"((.)\2\2\2+)")
_BLANK = b"\0"
_PRINTABLE = bytes(range(63, 127)).ljust(256)
_PATCH = attrgetter("patch")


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

    def changes(self, old: "ImageBlock") -> list["ImageBlock"]:
        """The parts that look different from the block that was in this place."""
        if self == old:
            return []
        return [
            ImageBlock(self.x + x, self.y + y, self.bitmap, self.column + x, self.row + y, *size)
            for x, y, *size in self.pixels().differences(old.pixels())
        ]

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
        rewritten = [(y, *difference(old, new)) for y, (old, new) in pairs if old != new]
        mended = [(x, y, width(spans)) for y, x, spans in rewritten]
        before, self._text = self._painted, text
        self._painted = {(b.x, b.y, b.columns, b.rows): b for b in blocks(rows)}
        stale = []
        for place, block in self._painted.items():
            wiped = any(block.touches(x, y, columns) for x, y, columns in mended)
            stale += [block] if wiped or place not in before else block.changes(before[place])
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
    found: list[ImageBlock] = []
    heights: list[int] = []
    growing: dict[tuple[object, ...], int] = {}
    """Each block's number, by what its next row would have in common with it."""
    for y, row in enumerate(rows):
        above, growing, x = growing, {}, 0
        for span in row if any(map(_PATCH, row)) else ():
            size = cells(span.text)
            if at := span.patch:
                common = x, size, at.bitmap, at.column, at.row - y
                number = growing[common] = above.get(common, len(found))
                if number == len(found):
                    found.append(ImageBlock(x, y, at.bitmap, at.column, at.row, size))
                    heights.append(0)
                heights[number] += 1
            x += size
    return [replace(block, rows=height) for block, height in zip(found, heights, strict=True)]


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
        # Any 256 bytes of this are a table that turns one colour into the weight, and others to 0.
        tables = bytes([weight]).center(511, _BLANK)
        for number in set(line):
            only = line.translate(tables[255 - number : 511 - number])
            sums[number] = sums.get(number, 0) | int.from_bytes(only)
    return {number: _pass(number, bits.to_bytes(len(lines[0]))) for number, bits in sums.items()}


def _pass(number: int, columns: bytes) -> str:
    """What comes after the first gap is kept, since a thing that moves sideways repeats it."""
    inked = columns.lstrip(_BLANK)
    return (
        f"#{number}{_repeated('?' * (len(columns) - len(inked)))}{_shortened(inked.rstrip(_BLANK))}"
    )


@lru_cache(1024)
def _shortened(columns: bytes) -> str:
    pieces = _RUN.split(columns.translate(_PRINTABLE).decode())
    del pieces[2::3]
    pieces[1::2] = map(_repeated, pieces[1::2])
    return "".join(pieces)


@lru_cache(1024)
def _repeated(run: str) -> str:
    return f"!{len(run)}{run[0]}" if len(run) > 3 else run
