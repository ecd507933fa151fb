"""Pixels to terminal cells: braille and octants (2×4 a cell), and half blocks (1×2)."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations, count, groupby
from operator import sub

from tama.art.canvas import BLANK, Backdrop, Picture, Pixel, Point
from tama.text.colour import rgb
from tama.text.spans import Row, Span

DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_OLDER_OCTANTS = {0x03: "\U0001fb82", 0x3F: "\U0001fb85", 0xC0: "▂", 0xFC: "▆"}
_RARE_OCTANTS = {0x01: 0x05, 0x02: 0x0A, 0x40: 0x50, 0x80: 0xA0, 0x14: 0x54, 0x28: 0xA8}
"""Patterns outside Unicode's octant block that some terminals lack, with a substitute for each."""
_FEATURE_WEIGHT = 3
"""How much more an unlit pixel, such as an eye, counts when a cell has too many colours."""
_OUTLINE_ERROR = 300
"""What a pixel too many or too few costs, on the scale of the differences between colours."""
Cell = tuple[str, str, str]
"""A character, its ink and its background."""
_Blocks = dict[Point, list[Pixel]]
"""The eight pixels of each cell, in reading order."""


def braille(picture: Picture, columns: int, rows: int) -> list[Row]:
    """Lit pixels as dots. Each cell takes the colour that most of its dots have.

    Dots are thin, so they are bold: many fonts then draw them fatter, and their ink is stronger.
    """
    bits: dict[Point, int] = {}
    inks: dict[Point, list[str]] = {}
    for (x, y), (colour, lit) in picture.items():
        if lit:
            place = (x >> 1, y >> 2)
            bits[place] = bits.get(place, 0) | DOTS[y & 3][x & 1]
            inks.setdefault(place, []).append(colour)
    drawn = {
        place: (chr(0x2800 + bits[place]), max(colours, key=colours.count), "")
        for place, colours in inks.items()
    }
    lines = _rows(drawn, columns, rows, "")
    return [[Span(span.text, span.fg, bold=bool(span.fg)) for span in line] for line in lines]


def octants(
    picture: Picture, columns: int, rows: int, *, paper: str = "", back: Backdrop = BLANK
) -> list[Row]:
    """Solid pixels on `paper`, or on the terminal's own, in the best two colours of each cell."""
    below, drawn = _octants_behind(back, paper)
    return _rows(drawn | _octants_over(picture, below, paper)[1], columns, rows, paper)


@lru_cache(4)
def _octants_behind(back: Backdrop, paper: str) -> tuple[_Blocks, dict[Point, Cell]]:
    return _octants_over(back, {}, paper)


def _octants_over(
    picture: Picture, below: _Blocks, paper: str
) -> tuple[_Blocks, dict[Point, Cell]]:
    """The cells that the picture touches, as pixels and as characters."""
    blocks, bare = _Blocks(), [(paper, True)] * 8
    for (x, y), pixel in picture.items():
        if not (block := blocks.get(at := (x >> 1, y >> 2))):
            block = blocks[at] = below.get(at, bare).copy()
        block[(y & 3) * 2 + (x & 1)] = pixel
    return blocks, {at: _octant(tuple(block)) for at, block in blocks.items()}


@lru_cache(2048)
def _octant(block: tuple[Pixel, ...]) -> Cell:
    # Sort transparent first, so that it becomes the cell's background.
    colours = sorted({colour for colour, _ in block})
    errors = {
        each: [_apart(colour, each) * (1 if lit else _FEATURE_WEIGHT) for colour, lit in block]
        for each in colours
    }
    """What each pixel would lose by being shown in each colour."""
    behind, ink = min(
        combinations(colours, 2),
        key=lambda pair: sum(
            [min(b, a) for a, b in zip(errors[pair[0]], errors[pair[1]], strict=True)]
        ),
        default=("", colours[0]),
    )
    inked = (_apart(colour, ink) <= _apart(colour, behind) for colour, _ in block)
    bits = sum(is_ink << bit for bit, is_ink in enumerate(inked))
    # As a background, a full cell keeps its true colour, and leaves no seam between rows.
    return (" ", "", ink) if bits == 0xFF else (octant_characters()[bits], ink, behind)


@lru_cache(2048)
def _apart(colour: str, other: str) -> int:
    if not (colour and other):
        return _OUTLINE_ERROR * (colour != other)
    return sum(map(abs, map(sub, rgb(colour), rgb(other))))


@cache
def octant_characters() -> list[str]:
    """By pattern, with a bit for each pixel in reading order.

    Unicode numbers them in this order too, but skips those that it already had.
    """
    quarters = (0x05, 0x0A, 0x50, 0xA0)
    known = _OLDER_OCTANTS | {
        sum(bits for bit, bits in enumerate(quarters) if index >> bit & 1): char
        for index, char in enumerate(QUADRANTS)
    }
    others = (bits for bits in range(256) if bits not in known and bits not in _RARE_OCTANTS)
    known |= dict(zip(others, map(chr, count(0x1CD00)), strict=False))
    return [known[_RARE_OCTANTS.get(bits, bits)] for bits in range(256)]


def half_blocks(
    picture: Picture, columns: int, rows: int, *, paper: str = "", colour: bool = True
) -> list[Row]:
    """Solid pixels on `paper`, or on the terminal's own. Without colour, only the lit ones."""
    lines = [[""] * columns for _ in range(2 * rows)]
    for (x, y), (ink, lit) in picture.items():
        if 0 <= x < columns and 0 <= y < 2 * rows and (colour or lit):
            lines[y][x] = ink
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return [_halves(tuple(upper), tuple(lower), paper, colour) for upper, lower in pairs]


@lru_cache(128)
def _halves(upper: tuple[str, ...], lower: tuple[str, ...], paper: str, colour: bool) -> Row:
    def cell(top: str, bottom: str) -> Cell:
        if top and bottom:
            return ("▀", top, bottom) if colour else ("█", top, paper)
        return ("▀", top, paper) if top else ("▄" if bottom else " ", bottom, paper)

    return merged(map(cell, upper, lower))


def _rows(drawn: dict[Point, Cell], columns: int, rows: int, paper: str) -> list[Row]:
    grid = [[(" ", "", paper)] * columns for _ in range(rows)]
    for (x, y), cell in drawn.items():
        if 0 <= x < columns and 0 <= y < rows:
            grid[y][x] = cell
    return [merged(line) for line in grid]


def merged(line: Iterable[Cell]) -> Row:
    return [Span(char * len(list(run)), ink, bg) for (char, ink, bg), run in groupby(line)]
