"""Smooth shapes at the screen's own resolution, painted a line at a time."""

import math
from collections.abc import Callable

from msgspec import Struct

from tama.text.bitmap import Bitmap, Paints, over, rgba

_SAMPLES = (0.17, 0.5, 0.83)
"""The heights within a row of pixels at which an edge is sampled, to smooth it."""
_SHADES = 4
"""Steps between outside and inside. More would use up a bitmap's colours."""


class Shape(Struct, frozen=True):
    """A shape that each horizontal line crosses once. `span` gives its two edges at a height."""

    top: float
    bottom: float
    span: Callable[[float], tuple[float, float]]


def around(
    x: float, y: float, down: float, reach: Callable[[float], float], lean: float = 0
) -> Shape:
    """`reach` is half the width, from -1 at the top to 1 at the bottom."""

    def span(at: float) -> tuple[float, float]:
        middle, half = x - lean * (at - y), reach((at - y) / down)
        return middle - half, middle + half

    return Shape(y - down, y + down, span)


def oval(x: float, y: float, across: float, down: float, lean: float = 0) -> Shape:
    return around(x, y, down, lambda at: across * math.sqrt(max(0, 1 - at * at)), lean)


def sparkle(x: float, y: float, size: float) -> Shape:
    return around(x, y, size, lambda at: size * max(0, 1 - abs(at) ** 0.62) ** 1.6)


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> Shape:
    def span(at: float) -> tuple[float, float]:
        into_corner = max(0, top + radius - at, at - bottom + radius)
        inset = radius - math.sqrt(max(0, radius**2 - into_corner**2))
        return left + inset, right - inset

    return Shape(top, bottom, span)


class Plate:
    """A bitmap while it is being painted."""

    def __init__(self, columns: int, rows: int, cell: tuple[int, int]) -> None:
        self._cells, self.width, self.height = (
            (columns, rows, cell),
            columns * cell[0],
            rows * cell[1],
        )
        self.pixels, self.paints = bytearray(self.width * self.height), Paints()
        self._blends: dict[tuple[str, int, int], int] = {}

    def fill(self, shape: Shape, colour: str, *, soft: bool = True) -> None:
        """A shape that differs little from what is under it needs no `soft` edge."""
        paint, width = bytes([self.paints[rgba(colour)]]), self.width
        for y in range(max(0, int(shape.top)), min(self.height, math.ceil(shape.bottom))):
            heights = [y + sample for sample in _SAMPLES] if soft else [y + 0.5]
            spans = [shape.span(at) for at in heights if shape.top <= at <= shape.bottom]
            if not spans:
                continue
            lefts, rights = zip(*spans, strict=True)
            start, end = max(0, math.ceil(max(lefts))), min(width, int(min(rights)))
            if len(spans) < len(heights) or end < start:
                end = start
            self.pixels[y * width + start : y * width + end] = paint * (end - start)
            if soft:
                outer = max(0, int(min(lefts))), min(width, math.ceil(max(rights)))
                for x in (*range(outer[0], min(start, outer[1])), *range(end, outer[1])):
                    covered = sum(max(0, min(x + 1, right) - max(x, left)) for left, right in spans)
                    self._blend(y * width + x, colour, round(_SHADES * covered / len(heights)))

    def bitmap(self) -> Bitmap:
        return Bitmap(*self._cells, bytes(self.pixels), tuple(self.paints.colours))

    def _blend(self, index: int, colour: str, shade: int) -> None:
        key = colour, shade, self.pixels[index]
        if key not in self._blends:
            top = rgba(colour, 255 * shade // _SHADES)
            self._blends[key] = self.paints[over(top, self.paints.colours[key[2]])]
        self.pixels[index] = self._blends[key]
