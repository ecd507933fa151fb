"""A painted pet as a theme keeps it: every frame twice, on the pixel grid and finer."""

import math
import zlib
from typing import Annotated

from msgspec import Meta, Struct

MOST_COLOURS = 32
FINEST = 8
"""The most pixels of a painting that go to one of the grid's, each way."""
WIDEST, TALLEST = 34, 24
MOST_FRAMES = 12
_Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$", max_length=7)]


class PaintedFrame(Struct, frozen=True, forbid_unknown_fields=True):
    """A pixel is one byte: 0 for clear, or else the number of a colour, from 1."""

    left: Annotated[int, Meta(ge=-WIDEST, le=WIDEST)]
    """From the left edge of the pet at rest. Every frame stands on the floor."""
    width: Annotated[int, Meta(ge=1, le=WIDEST)]
    height: Annotated[int, Meta(ge=1, le=TALLEST)]
    coarse: bytes
    packed: bytes
    """The fine pixels, through zlib."""

    def fine(self) -> tuple[bytes, int]:
        """The fine pixels, and how many of them go to one of the grid's."""
        area = self.width * self.height
        pixels = zlib.decompressobj().decompress(self.packed, area * FINEST**2)
        return pixels, math.isqrt(len(pixels) // area)

    def is_whole(self, colours: int) -> bool:
        try:
            pixels, fineness = self.fine()
        except zlib.error:
            return False
        area, known = self.width * self.height, bytes(range(colours + 1))
        sized = len(self.coarse) == area and 0 < len(pixels) == area * fineness**2
        return sized and any(self.coarse) and not (pixels + self.coarse).translate(None, known)


class Painted(Struct, frozen=True, forbid_unknown_fields=True):
    """`rows` go by Codex's names, with `sleeping` added. `idle` stands in for any other."""

    colours: Annotated[tuple[_Colour, ...], Meta(max_length=MOST_COLOURS)]
    rows: dict[str, Annotated[list[PaintedFrame], Meta(min_length=1, max_length=MOST_FRAMES)]]

    def is_whole(self) -> bool:
        frames = (frame for row in self.rows.values() for frame in row)
        return "idle" in self.rows and all(frame.is_whole(len(self.colours)) for frame in frames)
