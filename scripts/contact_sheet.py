"""Draw every body as a terminal would: in half blocks and in braille, on dark and on light.

python -m scripts.contact_sheet                    writes docs/pictures/cast.png
python -m scripts.contact_sheet --blind quiz.png   a numbered sheet, with its key in quiz.txt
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
from tama.content.species import Cast, load_cast
from tama.root import ROOT
from tama.text.colour import readable
from tama.text.spans import Row

PAPERS = {"dark": "#1c1d26", "light": "#ffffff"}
STYLES = ("blocks", "braille")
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
    across, down = WIDTH * zoom, HEIGHT * zoom + LABEL_HEIGHT
    extent = across * max(map(len, lines)), down * len(lines) + zoom
    image = Image.new("RGB", extent, PAPERS[paper])
    for row, line in enumerate(lines):
        for column, (label, picture) in enumerate(line):
            centred = moved(picture, (WIDTH - size(picture)[0]) // 2, 0)
            left, top = column * across, row * down + zoom
            image.paste(as_shown(centred, (WIDTH, HEIGHT), style, paper, zoom), (left, top))
            place = left + across // 2, top + HEIGHT * zoom + 4
            ImageDraw.Draw(image).text(place, label, LABEL_INK, anchor="ma", font_size=12)
    return image


def whole_cast(cast: Cast) -> Image.Image:
    sprites = Sprites(cast)
    lines = [
        [
            (f"{prefix}{species.name}", sprites.pet(Look(form, name), tick=tick))
            for tick, (name, species) in enumerate(cast.species.items())
        ]
        for form, prefix in (("nibble", ""), ("bytey", "Bytey "), ("glitchy", "Glitchy "))
    ]
    lines.append(_own_bodies(cast, sprites))
    panels = [panel(lines, style, paper, 4) for style in STYLES for paper in PAPERS]
    width, height = panels[0].size
    sheet = Image.new("RGB", (width, height * len(panels)))
    for index, image in enumerate(panels):
        sheet.paste(image, (0, index * height))
    return sheet


def blind(cast: Cast, style: str, seed: int) -> tuple[Image.Image, str]:
    """Each body once, shuffled and numbered, and the key that says which is which."""
    sprites = Sprites(cast)
    entries = _own_bodies(cast, sprites) + [
        (species.name, sprites.pet(Look("nibble", name)))
        for name, species in cast.species.items()
        if species.grid
    ]
    random.Random(seed).shuffle(entries)
    numbered = [(str(number), picture) for number, (_, picture) in enumerate(entries, 1)]
    lines = [numbered[start : start + 6] for start in range(0, len(numbered), 6)]
    key = "".join(f"{number} {name}\n" for number, (name, _) in enumerate(entries, 1))
    return panel(lines, style, "dark", 7), key


def _own_bodies(cast: Cast, sprites: Sprites) -> list[Entry]:
    drawn = {name: form for name, form in cast.forms.items() if form.grid}
    return [(form.name, sprites.pet(Look(name, ""))) for name, form in drawn.items()]


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Draw a contact sheet of every body.")
    parser.add_argument("out", nargs="?", type=Path, default=Path(ROOT, "docs/pictures/cast.png"))
    parser.add_argument("--blind", type=Path, help="write a sheet without names here instead")
    parser.add_argument("--style", choices=STYLES, default="blocks", help="of the blind sheet")
    parser.add_argument("--seed", type=int, default=0, help="of the blind sheet's order")
    args = parser.parse_args(words)
    with tempfile.TemporaryDirectory() as empty:
        cast = load_cast(Home(empty, empty))
    path = args.blind or args.out
    path.parent.mkdir(parents=True, exist_ok=True)
    if args.blind:
        sheet, key = blind(cast, args.style, args.seed)
        path.with_suffix(".txt").write_text(key, encoding="utf-8")
    else:
        sheet = whole_cast(cast)
    sheet.save(path, optimize=True)
    print(path)


if __name__ == "__main__":
    main()
