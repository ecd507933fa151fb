"""Art that is finer than the pixel grid, such as a painted pet among tama's props."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from tama.art.canvas import Picture, Point, moved
from tama.art.figure import Box
from tama.content.painted import PaintedFrame
from tama.text.bitmap import CLEAR, rgba
from tama.text.colour import brightness

if TYPE_CHECKING:
    from PIL.Image import Image

Stroke = tuple[int, int, bytes]
"""A run of pixels with no clear one in it: across, down, and the numbers of their colours."""
_DRAWN = re.compile(b"[^\0]+")


class Painting(Struct, frozen=True):
    """A frame in its colours, stretched over a box of the pixel grid."""

    frame: PaintedFrame
    colours: tuple[str, ...]
    box: Box
    flip: bool = False
    dyes: tuple[str, ...] = ()
    """What is shown for each colour, if not the colour itself."""

    def moved(self, right: int, down: int) -> "Painting":
        left, top, width, height = self.box
        return replace(self, box=(left + right, top + down, width, height))

    def dyed(self, change: Callable[[Picture], Picture]) -> "Painting":
        """A copy with its colours changed by a function that recolours pictures."""
        swatches = {(x, 0): (colour, True) for x, colour in enumerate(self.dyes or self.colours)}
        return replace(self, dyes=tuple(colour for colour, _ in change(swatches).values()))

    def strokes(self, scale: int) -> list[Stroke]:
        """The painting as runs of screen pixels, with `scale` of them to one pixel of the grid."""
        size = self.box[2] * scale, self.box[3] * scale
        return _strokes(self.frame, self.colours, size, self.flip)

    def coarse(self) -> Picture:
        """The painting reduced to the grid, for terminals without real pixels."""
        picture = _coarse(self.frame, self.dyes or self.colours, self.box[2:], self.flip)
        return moved(picture, *self.box[:2])


Layer = Picture | Painting


def flattened(layers: tuple[Layer, ...]) -> Picture:
    """The layers, from back to front, on the grid."""
    picture: Picture = {}
    for layer in layers:
        picture.update(layer.coarse() if isinstance(layer, Painting) else layer)
    return picture


def numbered(image: "Image", colours: tuple[str, ...]) -> bytes:
    """For each pixel, the number of the nearest colour from 1, or 0 where it is mostly clear."""
    from PIL import Image

    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(rgba(colour)[:3] for colour in colours))
    nearest = image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
    numbers = Image.frombytes("L", image.size, nearest.tobytes()).point(lambda index: index + 1)
    numbers.paste(0, mask=image.getchannel("A").point([255] * 128 + [0] * 128))
    return numbers.tobytes()


@lru_cache(128)
def _strokes(
    frame: PaintedFrame, colours: tuple[str, ...], size: Point, flip: bool
) -> list[Stroke]:
    from PIL import Image  # Slow to import, and only real pixels need it.

    pixels, fineness = frame.fine()
    image = Image.frombytes("P", (frame.width * fineness, frame.height * fineness), pixels)
    image.putpalette(CLEAR + b"".join(map(rgba, colours)), "RGBA")
    fitted = numbered(image.convert("RGBA").resize(size, Image.Resampling.HAMMING), colours)
    lines = (fitted[start : start + size[0]] for start in range(0, len(fitted), size[0]))
    return [
        (run.start(), y, run[0])
        for y, line in enumerate(lines)
        for run in _DRAWN.finditer(line[::-1] if flip else line)
    ]


@lru_cache(128)
def _coarse(frame: PaintedFrame, colours: tuple[str, ...], size: Point, flip: bool) -> Picture:
    """Pixels far darker than the rest go unlit, so that the eyes still show in braille."""
    width, height = size
    levels = [0, *map(brightness, colours)]
    shades = sorted(levels[number] for number in frame.coarse if number)
    darkest_lit = shades[len(shades) // 2] // 2
    picture: Picture = {}
    for y in range(height):
        start = (2 * y + 1) * frame.height // (2 * height) * frame.width
        for x in range(width):
            if number := frame.coarse[start + (2 * x + 1) * frame.width // (2 * width)]:
                pixel = colours[number - 1], levels[number] >= darkest_lit
                picture[width - 1 - x if flip else x, y] = pixel
    return picture
