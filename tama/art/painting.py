"""Art that is finer than the pixel grid, such as a painted pet among tama's props."""

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from tama.art.canvas import Picture, Point, moved
from tama.art.figure import Box
from tama.text.colour import brightness

if TYPE_CHECKING:
    from PIL.Image import Image

_DARKEST_LIT = 60


class Painting(Struct, frozen=True):
    """Pixels of any fineness, stretched over a box of the pixel grid."""

    rgba: bytes
    size: Point
    box: Box

    def at_scale(self, scale: int) -> "Image":
        """With so many of the screen's pixels to each of the grid's."""
        return _resized(self.rgba, self.size, (self.box[2] * scale, self.box[3] * scale))

    def coarse(self) -> Picture:
        """As well as the grid allows. What is dark is unlit, so that braille keeps the eyes."""
        return moved(_coarse(self.rgba, self.size, self.box[2:]), *self.box[:2])


Layer = Picture | Painting


def flattened(layers: tuple[Layer, ...]) -> Picture:
    """The layers, from back to front, on the grid."""
    picture: Picture = {}
    for layer in layers:
        picture.update(layer.coarse() if isinstance(layer, Painting) else layer)
    return picture


@lru_cache(64)
def _resized(rgba: bytes, size: Point, wanted: Point) -> "Image":
    from PIL import Image  # Slow to import, and only paintings need it.

    return Image.frombytes("RGBA", size, rgba).resize(wanted, Image.Resampling.HAMMING)


@lru_cache(64)
def _coarse(rgba: bytes, size: Point, wanted: Point) -> Picture:
    small = _resized(rgba, size, wanted).tobytes()
    colours = {
        (index % wanted[0], index // wanted[0]): "#" + small[4 * index : 4 * index + 3].hex()
        for index, opacity in enumerate(small[3::4])
        if opacity >= 128
    }
    return {at: (colour, brightness(colour) >= _DARKEST_LIT) for at, colour in colours.items()}
