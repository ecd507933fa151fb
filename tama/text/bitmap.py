"""Real pixels, as they travel inside rows of text."""

import struct
import zlib

from msgspec import Struct

CLEAR = bytes(4)
MOST_COLOURS = 256


class Bitmap(Struct, frozen=True):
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
        across, down = self.cell
        lines = self.lines()[row * down : (row + rows) * down]
        pixels = b"".join(line[column * across : (column + columns) * across] for line in lines)
        return Bitmap(columns, rows, self.cell, pixels, self.colours)

    def png(self) -> bytes:
        """Written here because importing Pillow takes longer than a whole `tama card`'s drawing."""
        colours = b"PLTE" + b"".join(colour[:3] for colour in self.colours)
        opacities = b"tRNS" + bytes(colour[3] for colour in self.colours)
        return png((self.width, self.height), self.lines(), colours, opacities)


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

    def __init__(self) -> None:
        self.colours = [CLEAR]
        self[CLEAR] = 0

    def __missing__(self, colour: bytes) -> int:
        def distance(index: int) -> int:
            return sum((a - b) ** 2 for a, b in zip(colour, self.colours[index], strict=True))

        if len(self.colours) < MOST_COLOURS:
            self[colour] = len(self.colours)
            self.colours.append(colour)
        else:
            self[colour] = min(range(MOST_COLOURS), key=distance)
        return self[colour]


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
