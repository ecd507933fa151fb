"""Draw every body as a terminal would: in half blocks and in braille, on dark and on light.

python -m scripts.contact_sheet                    writes docs/pictures/cast.png and costumes.png
python -m scripts.contact_sheet --blind quiz       numbered sheets in that folder, and key.txt
"""

import argparse
import random
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tama.art import cells
from tama.art.canvas import Picture, moved, size
from tama.art.figure import HEIGHT, WIDTH
from tama.art.scene import Look
from tama.art.sprite import Sprites
from tama.base.home import Home
from tama.content.cast import load_cast
from tama.content.species import Cast
from tama.root import ROOT
from tama.text.colour import readable
from tama.text.spans import Row

PAPERS = {"dark": "#1c1d26", "light": "#ffffff"}
STYLES = ("blocks", "braille")
GAP = 6
LABEL_INK, LABEL_HEIGHT = "#8a8799", 22
BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
"""Where each bit of a braille character is, lowest first."""
Entry = tuple[str, Picture]


def as_shown(
    picture: Picture, extent: tuple[int, int], style: str, paper: str, zoom: int
) -> Image.Image:
    """The cells that the product makes of a picture this many pixels wide and high."""
    width, height = extent
    image = Image.new("RGB", (width * zoom, height * zoom), PAPERS[paper])
    if style == "braille":
        _draw_dots(image, cells.braille(picture, width // 2, height // 4), paper, zoom)
    else:
        _draw_blocks(image, cells.half_blocks(picture, width, height // 2), zoom)
    return image


def _characters(rows: list[Row]) -> list[tuple[int, int, str, str, str]]:
    lines = [[(char, span.fg, span.bg) for span in row for char in span.text] for row in rows]
    return [(x, y, *cell) for y, line in enumerate(lines) for x, cell in enumerate(line)]


def _draw_blocks(image: Image.Image, rows: list[Row], zoom: int) -> None:
    for x, row, char, ink, background in _characters(rows):
        for y, filled in ((2 * row, char in "▀█"), (2 * row + 1, char in "▄█")):
            if colour := ink if filled else background:
                image.paste(colour, (x * zoom, y * zoom, (x + 1) * zoom, (y + 1) * zoom))


def _draw_dots(image: Image.Image, rows: list[Row], paper: str, zoom: int) -> None:
    dot = Image.new("L", (40, 40))
    ImageDraw.Draw(dot).ellipse((3, 3, 36, 36), fill=255)
    dot = dot.resize((zoom, zoom), Image.Resampling.BOX)
    for column, row, char, ink, _ in _characters(rows):
        for bit, (x, y) in enumerate(BRAILLE_DOTS):
            if char != " " and ord(char) >> bit & 1:
                corner = (2 * column + x) * zoom, (4 * row + y) * zoom
                image.paste(readable(ink, paper), corner, dot)


def panel(lines: list[list[Entry]], style: str, paper: str, zoom: int) -> Image.Image:
    across, down = (WIDTH + GAP) * zoom, HEIGHT * zoom + LABEL_HEIGHT
    extent = across * max(map(len, lines)), down * len(lines) + zoom
    image = Image.new("RGB", extent, PAPERS[paper])
    for row, line in enumerate(lines):
        for column, (label, picture) in enumerate(line):
            centred = moved(picture, (WIDTH - size(picture)[0]) // 2, 0)
            left, top = column * across, row * down + zoom
            shown = as_shown(centred, (WIDTH, HEIGHT), style, paper, zoom)
            image.paste(shown, (left + GAP * zoom // 2, top))
            place = left + across // 2, top + HEIGHT * zoom + 4
            ImageDraw.Draw(image).text(place, label, LABEL_INK, anchor="ma", font_size=12)
    return image


def whole_cast(cast: Cast) -> Image.Image:
    sprites = Sprites(cast)
    entries = _children(cast, sprites) + _creatures(cast, sprites)
    panels = [
        panel(_in_lines(entries, 11), style, paper, 4) for style in STYLES for paper in PAPERS
    ]
    width, height = panels[0].size
    sheet = Image.new("RGB", (width, height * len(panels)))
    for index, image in enumerate(panels):
        sheet.paste(image, (0, index * height))
    return sheet


def wardrobe(cast: Cast) -> Image.Image:
    """Every species as each teen and adult."""
    sprites = Sprites(cast)
    entries = _dressed(cast, sprites, sprites.outfits)
    return panel(_in_lines(entries, len(sprites.outfits)), "blocks", "dark", 5)


def blind(cast: Cast, folder: Path, style: str, seed: int) -> None:
    """Each body and each adult once, shuffled and numbered, and the key that says which it is."""
    sprites = Sprites(cast)
    adults = [name for name, form in cast.forms.items() if form.stage == "adult"]
    entries = _children(cast, sprites) + _creatures(cast, sprites) + _dressed(cast, sprites, adults)
    random.Random(seed).shuffle(entries)
    numbered = [(str(number), picture) for number, (_, picture) in enumerate(entries, 1)]
    for page, tiles in enumerate(_in_lines(numbered, 42), 1):
        panel(_in_lines(tiles, 7), style, "dark", 7).save(folder / f"{style}-{page}.png")
    key = "".join(f"{number} {name}\n" for number, (name, _) in enumerate(entries, 1))
    (folder / "key.txt").write_text(key, encoding="utf-8")


def _in_lines(entries: list[Entry], each: int) -> list[list[Entry]]:
    return [entries[start : start + each] for start in range(0, len(entries), each)]


def _children(cast: Cast, sprites: Sprites) -> list[Entry]:
    return [(name, sprites.pet(Look("", name))) for name in cast.species]


def _creatures(cast: Cast, sprites: Sprites) -> list[Entry]:
    drawn = {name: form for name, form in cast.forms.items() if form.grid}
    return [(form.name, sprites.pet(Look(name, "", whole=True))) for name, form in drawn.items()]


def _dressed(cast: Cast, sprites: Sprites, forms: list[str]) -> list[Entry]:
    return [
        (f"{cast.forms[form].name} {species}", sprites.pet(Look(form, species)))
        for species in cast.species
        for form in forms
    ]


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Draw contact sheets of every body and costume.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path(ROOT, "docs/pictures"))
    parser.add_argument("--blind", type=Path, help="write sheets without names here instead")
    parser.add_argument("--style", choices=STYLES, default="blocks", help="of the blind sheets")
    parser.add_argument("--seed", type=int, default=0, help="of the blind sheets' order")
    args = parser.parse_args(words)
    with tempfile.TemporaryDirectory() as empty:
        cast = load_cast(Home(empty, empty))
    folder = args.blind or args.folder
    folder.mkdir(parents=True, exist_ok=True)
    if args.blind:
        blind(cast, folder, args.style, args.seed)
    else:
        whole_cast(cast).save(folder / "cast.png", optimize=True)
        wardrobe(cast).save(folder / "costumes.png", optimize=True)
    print(folder)


if __name__ == "__main__":
    main()
