"""Pictures to real pixels: each pixel of the grid becomes a square of the screen's."""

from functools import lru_cache

from msgspec import Struct

from tama.art.canvas import Backdrop, Picture, Point
from tama.art.figure import Box, inside
from tama.art.painting import Layer, Painting, flattened
from tama.text.bitmap import Bitmap, Paints, rgba
from tama.text.colour import brightness

_KEYLINES = {"light": ("#8d8a99", range(215, 256)), "dark": ("#6b6f82", range(52))}
"""For dark and light terminals: the outline for art that would blend into the background."""


class Raster(Struct, frozen=True):
    """A block of cells, and how many of the screen's pixels go to one of the grid's."""

    columns: int
    rows: int
    cell: Point
    scale: int

    @property
    def size(self) -> Point:
        return self.columns * self.cell[0], self.rows * self.cell[1]

    @property
    def grid(self) -> Point:
        width, height = self.size
        return max(1, width // self.scale), max(1, height // self.scale)

    def bitmap(self, back: Backdrop, layers: tuple[Layer, ...], colour: str, paper: str) -> Bitmap:
        """On that colour, or clear for the terminal's own `dark` or `light` paper."""
        small, colours = _ground(back, self.grid, colour)
        paints = Paints(colours)
        pictures = tuple(layer for layer in layers if not isinstance(layer, Painting))
        pixels = self._squares(_plotted(flattened(pictures), small, self.grid, paints))
        if len(pictures) < len(layers):
            pixels = self._painted(pixels, paints, layers)
        if not colour and paper in _KEYLINES:
            pixels = _outlined(pixels, self.size[0], paints, *_KEYLINES[paper])
        return Bitmap(self.columns, self.rows, self.cell, pixels, tuple(paints.colours))

    def _squares(self, small: bytearray) -> bytes:
        """The grid stands on the bottom left corner. What is left over repeats its edges, so that
        a sky or a floor reaches the ends of the block."""
        (width, height), scale = self.size, self.scale
        wide, step = bytearray(len(small) * scale), self.grid[0] * scale
        for offset in range(scale):
            wide[offset::scale] = small
        lines = [wide[start : start + step] for start in range(0, len(wide), step)]
        lines = [line.ljust(width, line[-1:])[:width] for line in lines]
        pixels = lines[0] * (height % scale) + b"".join(line * scale for line in lines)
        return bytes(pixels[-width * height :])

    def _painted(self, squares: bytes, paints: Paints, layers: tuple[Layer, ...]) -> bytes:
        """The paintings go over the squares, and then what stands in front of them does."""
        (width, height), scale = self.size, self.scale
        pixels, boxes = bytearray(squares), list[Box]()

        def stroke(x: int, y: int, run: bytes) -> None:
            y += height % scale
            if 0 <= y < height and -len(run) < x < width:
                shown, start = run[max(0, -x) : width - x], y * width + max(0, x)
                pixels[start : start + len(shown)] = shown

        for layer in layers:
            if isinstance(layer, Painting):
                inks = (paints[rgba(colour)] for colour in layer.dyes or layer.colours)
                numbers, (left, top, _, _) = bytes([0, *inks]).ljust(256), layer.box
                for x, y, run in layer.strokes(scale):
                    stroke(left * scale + x, top * scale + y, run.translate(numbers))
                boxes.append(layer.box)
            elif layer:
                for x, y in layer.keys() & {point for box in boxes for point in inside(box)}:
                    run = bytes([paints[rgba(layer[x, y][0])]]) * scale
                    for line in range(scale):
                        stroke(x * scale, y * scale + line, run)
        return bytes(pixels)


@lru_cache(4)
def _ground(back: Backdrop, grid: Point, colour: str) -> tuple[bytearray, list[bytes]]:
    """The backdrop on that colour, a byte to a pixel of the grid, and what the bytes stand for."""
    paints = Paints()
    plain = bytearray([paints[rgba(colour)]]) * (grid[0] * grid[1])
    return _plotted(back, plain, grid, paints), paints.colours


def _plotted(picture: Picture, below: bytearray, grid: Point, paints: Paints) -> bytearray:
    (across, down), small = grid, below.copy()
    # Sorted, so that a colour keeps its number from one frame to the next.
    numbers = {ink: paints[rgba(ink)] for ink, _ in sorted(set(picture.values()))}
    for (x, y), (ink, _) in picture.items():
        if 0 <= x < across and 0 <= y < down:
            small[y * across + x] = numbers[ink]
    return small


def _outlined(pixels: bytes, width: int, paints: Paints, line: str, lost: range) -> bytes:
    """The whole bitmap is treated as one long number, because a loop would be far too slow."""

    def mask(wanted: list[bool]) -> int:
        return int.from_bytes(pixels.translate(bytes(wanted).ljust(256, b"\0")))

    faint = [bool(c[3]) and brightness("#" + c[:3].hex()) in lost for c in paints.colours]
    if not any(faint):
        return pixels
    art, first = mask(faint), int.from_bytes(b"\1".ljust(width, b"\0") * (len(pixels) // width))
    beside = (art << 8) & ~(first >> 8 * (width - 1)) | (art >> 8) & ~first
    around = (beside | art << 8 * width | art >> 8 * width) & mask([True])
    return (int.from_bytes(pixels) | around * paints[rgba(line)]).to_bytes(len(pixels))
