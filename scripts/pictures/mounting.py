"""Photographs trimmed, framed as windows, and put together."""

from collections.abc import Mapping, Sequence

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from scripts.pictures.camera import PAPER

BAR, TITLE = "#2b2d3a", "#b4b8c8"
MARGIN = 24


def trimmed(image: Image.Image) -> Image.Image:
    blank = Image.new("RGB", image.size, PAPER)
    return image.crop(ImageChops.difference(image, blank).getbbox())


def window(image: Image.Image, title: str, margin: int = MARGIN) -> Image.Image:
    bar = 2 * margin
    framed = ImageOps.expand(ImageOps.expand(image, margin, PAPER), (0, bar, 0, 0), BAR)
    font = ImageFont.load_default(margin)
    ImageDraw.Draw(framed).text((framed.width // 2, bar // 2), title, TITLE, font, anchor="mm")
    return framed


def windows(images: Mapping[str, Image.Image]) -> Image.Image:
    """One for each title, from top to bottom, all as wide as the widest."""
    width = max(image.width for image in images.values())
    return _stacked(
        [
            _rounded(window(ImageOps.expand(image, (0, 0, width - image.width, 0), PAPER), title))
            for title, image in images.items()
        ]
    )


def side_by_side(*images: Image.Image) -> Image.Image:
    turned = _stacked([image.transpose(Image.Transpose.TRANSPOSE) for image in images])
    return turned.transpose(Image.Transpose.TRANSPOSE)


def _stacked(images: Sequence[Image.Image]) -> Image.Image:
    height = sum(image.height + MARGIN for image in images) - MARGIN
    sheet, top = Image.new("RGBA", (max(image.width for image in images), height)), 0
    for image in images:
        sheet.paste(image, ((sheet.width - image.width) // 2, top))
        top += image.height + MARGIN
    return sheet


def _rounded(image: Image.Image) -> Image.Image:
    mask = Image.new("L", (2 * image.width, 2 * image.height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width, mask.height), MARGIN, 255)
    image.putalpha(mask.reduce(2))
    return image
