"""Real pixels, as they travel inside rows of text."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import count, groupby
from operator import or_

from msgspec import Struct

CLEAR = bytes(4)
MOST_COLOURS = 256


class Bitmap(Struct, frozen=True, cache_hash=True):
    """The pixels of a block of cells, at the screen's own resolution, so no terminal scales it."""

    columns: int
    rows: int
    cell: tuple[int, int]
    """The width and height of one cell."""
    pixels: bytes
    """Line by line, each an index into `colours`."""
    colours: tuple[bytes, ...]
    """Red, green, blue and opacity."""

    @property
    def width(self) -> int:
        return self.columns * self.cell[0]

    @property
    def height(self) -> int:
        return self.rows * self.cell[1]

    def lines(self) -> list[bytes]:
        width = self.width
        return [self.pixels[start : start + width] for start in range(0, len(self.pixels), width)]

    def part(self, column: int, row: int, columns: int, rows: int) -> "Bitmap":
        if (columns, rows) == (self.columns, self.rows):
            return self
        (across, down), width = self.cell, self.width
        starts = range(row * down * width + column * across, (row + rows) * down * width, width)
        pixels = b"".join([self.pixels[start : start + columns * across] for start in starts])
        return Bitmap(columns, rows, self.cell, pixels, self.colours)

    def differences(self, old: "Bitmap") -> Iterator[tuple[int, int, int, int]]:
        """Boxes of cells around all that looks different in another bitmap of this size."""
        numbering = _renumbering(old.colours, self.colours)
        if not numbering or old.cell != self.cell:
            yield 0, 0, self.columns, self.rows
            return
        was, across, down = old.pixels.translate(numbering), self.width, self.cell[1]

        def changed(row: int) -> int:
            """A number as long as a line, with a byte that is not 0 under each change."""
            start, end, marks = row * down * across, (row + 1) * down * across, 0
            if was[start:end] != self.pixels[start:end]:
                lines = range(start, end, across)
                pairs = {(was[at : at + across], self.pixels[at : at + across]) for at in lines}
                for before, after in pairs:
                    marks |= int.from_bytes(before) ^ int.from_bytes(after)
            return marks

        top = 0
        for differs, run in groupby(map(changed, range(self.rows)), bool):
            rows = list(run)
            if differs:
                line = reduce(or_, rows).to_bytes(across)
                left = (across - len(line.lstrip(b"\0"))) // self.cell[0]
                right = -(-len(line.rstrip(b"\0")) // self.cell[0])
                yield left, top, right - left, len(rows)
            top += len(rows)

    def png(self) -> bytes:
        """Written here because importing Pillow takes longer than a whole `tama card`'s drawing."""
        colours = b"PLTE" + b"".join(colour[:3] for colour in self.colours)
        opacities = b"tRNS" + bytes(colour[3] for colour in self.colours)
        return png((self.width, self.height), self.lines(), colours, opacities)


def _renumbering(old: tuple[bytes, ...], new: tuple[bytes, ...]) -> bytes | None:
    """Each old colour's new number. One that has gone gets a spare number, if there is any."""
    numbers = dict(zip(new, count()))
    found = [numbers.get(colour, len(new)) for colour in old]
    return None if MOST_COLOURS in found else bytes(found).ljust(MOST_COLOURS)


def png(size: tuple[int, int], lines: list[bytes], *palette: bytes) -> bytes:
    """The lines are RGBA, or else numbers into the chunks of a palette."""
    chunks = (
        b"IHDR" + struct.pack(">2I5B", *size, 8, 3 if palette else 6, 0, 0, 0),
        *palette,
        b"IDAT" + zlib.compress(b"\0" + b"\0".join(lines), 4),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


class Patch(Struct, frozen=True):
    """The place in a bitmap, in cells, where the cells of a span begin."""

    bitmap: Bitmap
    column: int
    row: int


class Paints(dict[bytes, int]):
    """Numbers a bitmap's colours as they are first used. Once full, it gives the nearest."""

    def __init__(self, colours: Sequence[bytes] = (CLEAR,)) -> None:
        self.colours = list(colours)
        self.update(zip(colours, range(MOST_COLOURS), strict=False))

    def __missing__(self, colour: bytes) -> int:
        def distance(index: int) -> int:
            return sum((a - b) ** 2 for a, b in zip(colour, self.colours[index], strict=True))

        if len(self.colours) < MOST_COLOURS:
            self[colour] = len(self.colours)
            self.colours.append(colour)
        else:
            self[colour] = min(range(MOST_COLOURS), key=distance)
        return self[colour]


@lru_cache(512)
def rgba(colour: str, opacity: int = 255) -> bytes:
    """From `#rrggbb`. No colour at all is clear."""
    return bytes.fromhex(colour[1:]) + bytes([opacity]) if colour else CLEAR


def over(top: bytes, below: bytes) -> bytes:
    """One colour seen through another."""
    shown, through = top[3] * 255, below[3] * (255 - top[3])
    if not (total := shown + through):
        return CLEAR
    channels = ((a * shown + b * through) // total for a, b in zip(top[:3], below, strict=False))
    return bytes([*channels, total // 255])
