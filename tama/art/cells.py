"""Pixels to terminal cells: braille (2×4 a cell, one colour) and half blocks (1×2, two)."""

from itertools import groupby

from tama.art.canvas import Picture, Point
from tama.text.spans import Row, Span

_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
Cell = tuple[str, str, str]
"""A character, its ink and its background."""


def braille(picture: Picture, columns: int, rows: int) -> list[Row]:
    """Lit pixels as dots. Each cell takes the colour that most of its dots have."""
    bits: dict[Point, int] = {}
    inks: dict[Point, list[str]] = {}
    for (x, y), (colour, lit) in picture.items():
        if lit:
            place = (x >> 1, y >> 2)
            bits[place] = bits.get(place, 0) | _DOTS[y & 3][x & 1]
            inks.setdefault(place, []).append(colour)
    drawn = {
        place: (chr(0x2800 + bits[place]), max(colours, key=colours.count), "")
        for place, colours in inks.items()
    }
    return _rows(drawn, columns, rows, "")


def half_blocks(
    picture: Picture, columns: int, rows: int, *, paper: str = "", colour: bool = True
) -> list[Row]:
    """Solid pixels on `paper`, or on the terminal's own. Without colour, only the lit ones."""
    inks = {point: ink for point, (ink, lit) in picture.items() if colour or lit}
    drawn: dict[Point, Cell] = {}
    for x, row in {(x, y >> 1) for x, y in inks}:
        top, bottom = inks.get((x, 2 * row)), inks.get((x, 2 * row + 1))
        if top and bottom:
            drawn[x, row] = ("▀", top, bottom) if colour else ("█", top, paper)
        else:
            drawn[x, row] = ("▀", top, paper) if top else ("▄", bottom or "", paper)
    return _rows(drawn, columns, rows, paper)


def _rows(drawn: dict[Point, Cell], columns: int, rows: int, paper: str) -> list[Row]:
    grid = [[(" ", "", paper)] * columns for _ in range(rows)]
    for (x, y), cell in drawn.items():
        if 0 <= x < columns and 0 <= y < rows:
            grid[y][x] = cell
    return [
        [Span(char * len(list(run)), ink, bg) for (char, ink, bg), run in groupby(line)]
        for line in grid
    ]
