"""Terminal cells as an image of a window. Needs the fonts DejaVu Sans Mono and Noto Color Emoji."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont
from pyte.screens import Char

from scripts.contact_sheet import BRAILLE_DOTS, PAPERS
from scripts.pictures.film import Cells
from tama.text.colour import mix
from tama.text.spans import cells as width_of

PAPER, INK, BAR, TITLE = PAPERS["dark"], "#e4e4ee", "#2b2d3a", "#9a9db0"
LIGHTS = ("#f2788f", "#f0bc3c", "#43b877")
EMOJI_SIZE = 109
"""The only size that the emoji font has."""
QUARTERS = ((0, 0, 4, 4), (4, 0, 8, 4), (0, 4, 4, 8), (4, 4, 8, 8))
BLOCKS = {
    **{char: [(0, 7 - index, 8, 8)] for index, char in enumerate("▁▂▃▄▅▆▇█")},
    **{
        char: [box for bit, box in enumerate(QUARTERS) if bits >> bit & 1]
        for bits, char in enumerate("▘▝▀▖▌▞▛▗▚▐▜▄▙▟", 1)
    },
    "▔": [(0, 0, 8, 1)],
    "■": [(0, 2, 8, 6)],
}
"""Boxes, in eighths of a cell. A font would leave seams between them."""


def window(cells: Cells, title: str, across: int) -> Image.Image:
    """`across` is a cell's width in pixels. It is twice as high."""
    down, margin, top = 2 * across, 2 * across, 5 * across
    size = len(cells[0]) * across + 2 * margin, len(cells) * down + top + margin
    image = _empty_window(size, title, across).copy()
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            if cell.data.strip() or (cell.data and cell.bg != "default"):
                image.paste(_tile(cell, across), (margin + x * across, top + y * down))
    return image


def rounded(image: Image.Image, radius: int) -> Image.Image:
    mask = Image.new("L", (2 * image.width, 2 * image.height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width, mask.height), 2 * radius, 255)
    image.putalpha(mask.reduce(2))
    return image


def stacked(images: Sequence[Image.Image], gap: int) -> Image.Image:
    height = sum(image.height + gap for image in images) - gap
    sheet, top = Image.new("RGBA", (max(image.width for image in images), height)), 0
    for image in images:
        sheet.paste(image, (0, top))
        top += image.height + gap
    return sheet


@cache
def _empty_window(size: tuple[int, int], title: str, across: int) -> Image.Image:
    image, bar = Image.new("RGB", size, PAPER), across * 7 // 2
    image.paste(BAR, (0, 0, size[0], bar))
    dot = _dot(across * 5 // 4)
    for index, colour in enumerate(LIGHTS, 1):
        image.paste(colour, (2 * index * across, (bar - dot.height) // 2), dot)
    font = _font(across * 7 // 8, bold=False)
    ImageDraw.Draw(image).text((size[0] // 2, bar // 2), title, TITLE, font, anchor="mm")
    return image


@cache
def _tile(cell: Char, across: int) -> Image.Image:
    ink = INK if cell.fg == "default" else f"#{cell.fg}"
    paper = PAPER if cell.bg == "default" else f"#{cell.bg}"
    char, down, wide = cell.data, 2 * across, width_of(cell.data) == 2
    tile = Image.new("RGB", (across * (1 + wide), down), paper)
    if char in BLOCKS:
        for left, top, right, bottom in BLOCKS[char]:
            box = left * across // 8, top * down // 8, right * across // 8, bottom * down // 8
            tile.paste(ink, box)
    elif char == "░":
        tile.paste(mix(paper, ink, 25), (0, 0, across, down))
    elif "\u2800" <= char <= "\u28ff":
        for bit, (x, y) in enumerate(BRAILLE_DOTS):
            if ord(char) >> bit & 1:
                tile.paste(ink, (x * across // 2, y * down // 4), _dot(across // 2))
    elif wide:
        emoji = _emoji(char, paper).resize((down, down), Image.Resampling.LANCZOS)
        tile.paste(emoji)
    else:
        font = _font(across, cell.bold)
        ImageDraw.Draw(tile).text((across / 2, down * 0.78), char, ink, font, anchor="ms")
    return tile


def _emoji(char: str, paper: str) -> Image.Image:
    image = Image.new("RGB", (140, 140), paper)
    font = ImageFont.truetype("NotoColorEmoji.ttf", EMOJI_SIZE)
    ImageDraw.Draw(image).text((70, 70), char, font=font, anchor="mm", embedded_color=True)
    return image


@cache
def _dot(diameter: int) -> Image.Image:
    large = Image.new("L", (64, 64))
    ImageDraw.Draw(large).ellipse((3, 3, 60, 60), 255)
    return large.resize((diameter, diameter), Image.Resampling.BOX)


@cache
def _font(across: int, bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return ImageFont.truetype(name, across / 0.6)
