"""A Codex pet becomes a theme: one file that needs neither the sheet nor a decoder again."""

import math
import zlib

import msgspec
import tomli_w
from PIL import Image, ImageFilter

from tama.art.figure import HEIGHT, WIDTH
from tama.art.painting import numbered
from tama.base.files import MEGABYTE
from tama.codex.cutting import Rows, outline, rows_of
from tama.codex.package import Package
from tama.content import painted
from tama.content.painted import Painted, PaintedFrame
from tama.text.safe import clean

_HEADER = "# Made from a Codex pet, whose licence still holds. Add props or captions at the end.\n"
_STANDING = HEIGHT - 1
"""A row is left over for a hop."""
_FINENESSES = (painted.FINEST, 6, 4, 2)
_LYING = 0.75
"""A frame that is lower than this share of the standing pet shows it lying down."""
_LONGEST_NAME = 40
Edges = tuple[int, int, int, int]


def theme_of(package: Package) -> bytes:
    """As fine as leaves half of a theme's room for what its keeper may add."""
    rows = rows_of(package)
    rows.pop("running-left", None)  # The stage mirrors a pet that turns round.
    rows["sleeping"] = _sleeping(rows)
    manifest = package.manifest
    name = clean(manifest.display_name.strip() or manifest.id.strip() or package.name)
    for fineness in _FINENESSES:
        pet = {"painted": msgspec.to_builtins(_traced(rows, fineness))}
        table = {"description": name[:_LONGEST_NAME], "pet": pet}
        content = (_HEADER + tomli_w.dumps(table)).encode()
        if len(content) < MEGABYTE // 2:
            break
    return content


def _edges(frames: list[Image.Image]) -> Edges:
    lefts, tops, rights, bottoms = zip(*filter(None, map(outline, frames)), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _height(frame: Image.Image) -> int:
    _, top, _, bottom = _edges([frame])
    return bottom - top


def _sleeping(rows: Rows) -> list[Image.Image]:
    """No row shows sleep. Most pets collapse in `failed`; a tall one can be laid on its side."""
    awake = rows["idle"][0]
    left, top, right, bottom = _edges([awake])
    lowest = min(rows.get("failed", [awake]), key=_height)
    if _height(lowest) < _LYING * (bottom - top):
        return [lowest]
    if 2 * (right - left) < bottom - top:
        return [awake.rotate(90, expand=True)]
    return [awake]


def _traced(rows: Rows, fineness: int) -> Painted:
    left, top, right, bottom = _edges(rows["idle"])
    # The sheet's pixels to one of the grid's.
    unit = max((bottom - top) / _STANDING, (right - left) / WIDTH)
    origin = (left + right - unit * math.ceil((right - left) / unit - 0.01)) / 2
    placed = {
        name: [_placed(frame, origin, unit, fineness) for frame in frames]
        for name, frames in rows.items()
    }
    colours = _colours([image for row in placed.values() for _, image in row])
    return Painted(
        colours,
        {
            name: [_frame(left, image, colours, fineness) for left, image in row]
            for name, row in placed.items()
        },
    )


def _placed(
    frame: Image.Image, origin: float, unit: float, fineness: int
) -> tuple[int, Image.Image]:
    """The frame's first column on the grid, and its picture in whole pixels of the grid."""
    left, top, right, bottom = _edges([frame])
    first = math.floor((left - origin) / unit + 0.01)
    width = max(1, math.ceil((right - origin) / unit - 0.01) - first)
    height = max(1, math.ceil((bottom - top) / unit - 0.01))
    start = origin + first * unit
    box = (round(start), round(bottom - height * unit), round(start + width * unit), bottom)
    # A frame that is far larger than the pet at rest is shrunk to what a theme may hold.
    share = min(1, painted.WIDEST / width, painted.TALLEST / height)
    size = (max(1, int(share * side)) * fineness for side in (width, height))
    image = frame.crop(box).resize((next(size), next(size)), Image.Resampling.HAMMING)
    return max(-painted.WIDEST, min(int(share * first), painted.WIDEST)), image


def _colours(images: list[Image.Image]) -> tuple[str, ...]:
    """Few colours keep a frame small on its way to the terminal.

    The cut goes by distance and not by area, so that eyes and tears get colours of their own.
    """
    pixels = b"".join(image.tobytes() for image in images)
    solid = [pixels[at : at + 3] for at in range(0, len(pixels), 4 * 7) if pixels[at + 3] > 127]
    sample = Image.frombytes("RGB", (len(solid) or 1, 1), b"".join(solid) or bytes(3))
    few = sample.quantize(painted.MOST_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=200)
    table = bytes(few.getpalette() or ())[: 3 * painted.MOST_COLOURS]
    return tuple(dict.fromkeys("#" + table[at : at + 3].hex() for at in range(0, len(table), 3)))


def _frame(left: int, image: Image.Image, colours: tuple[str, ...], fineness: int) -> PaintedFrame:
    small = image.reduce(fineness)
    # Averaging blurs a face away, and would lose a thin figure's arms and legs.
    opacity = small.getchannel("A")
    fullest = max(opacity.tobytes())
    sharp = Image.alpha_composite(_under(small), small).filter(ImageFilter.UnsharpMask(1, 90, 0))
    sharp.putalpha(opacity.point([255 * (level >= 0.4 * fullest) for level in range(256)]))
    packed = zlib.compress(numbered(image, colours), 9)
    return PaintedFrame(left, *small.size, numbered(sharp, colours), packed)


def _under(image: Image.Image) -> Image.Image:
    """Its average colour, so that sharpening does not take the clear pixels for black."""
    average = image.resize((1, 1), Image.Resampling.BOX).resize(image.size)
    average.putalpha(255)
    return average
