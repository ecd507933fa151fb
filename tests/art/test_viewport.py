"""One picture, in each medium that a terminal may have."""

import zlib

import pytest

from tama.art.canvas import Backdrop
from tama.art.cells import QUADRANTS, octants
from tama.art.painting import Painting
from tama.art.viewport import viewport
from tama.content.painted import PaintedFrame
from tama.text.ansi import Palette
from tama.text.spans import plain, width
from tests.pixels import CLEAR, image_of

RED, BLUE, WHITE, EYE = ("#ff0000", True), ("#0000ff", True), ("#ffffff", True), ("#101010", False)
PIXELS = Palette(cell=(9, 18))
# From the names in Unicode's code charts: BLOCK OCTANT-3, -23, -1357 is the left half, and so on.
CHARTED = {"3": "\U0001cd00", "23": "\U0001cd01", "123": "\U0001cd02", "4": "\U0001cd03"}
CHARTED |= {"5": "\U0001cd09", "6": "\U0001cd18", "2345678": "\U0001cde5", "1357": "▌", "78": "▂"}


def cell_of(numbers, pixel=RED):
    return {((int(n) - 1) % 2, (int(n) - 1) // 2): pixel for n in numbers}


def bitmap_of(rows):
    return rows[0][0].patch.bitmap


@pytest.mark.parametrize(("numbers", "char"), CHARTED.items())
def test_an_octant_is_the_character_that_unicode_names(numbers, char):
    assert plain(octants(cell_of(numbers), 1, 1)[0]) == char


def test_every_pattern_has_its_own_octant_but_the_six_that_terminals_lack():
    patterns = ([n + 1 for n in range(8) if bits >> n & 1] for bits in range(1, 255))
    rows = [octants(cell_of(numbers), 1, 1)[0] for numbers in patterns]

    assert len(set(map(plain, rows))) == 254 - 6
    assert {width(row) for row in rows} == {1}
    assert set(QUADRANTS[1:-1]) < set(map(plain, rows))


def test_in_a_cell_of_three_colours_the_eye_stays():
    ((span,),) = octants(cell_of("1234", RED) | cell_of("56", BLUE) | cell_of("78", EYE), 1, 1)

    assert {span.fg, span.bg} == {RED[0], EYE[0]}


@pytest.mark.parametrize(
    ("palette", "rows", "medium", "size"),
    [
        (Palette(), 4, "braille", (80, 16)),
        (Palette(octants=True), 4, "octants", (80, 16)),
        (Palette(octants=True), 8, "blocks", (40, 16)),
        (Palette(), 17, "blocks", (20, 17)),
        (PIXELS, 4, "pixels", (90, 18)),
        (Palette(cell=(17, 37)), 4, "pixels", (75, 16)),
    ],
)
def test_the_largest_pixels_that_hold_the_pet_are_chosen(palette, rows, medium, size):
    port = viewport(palette, 40, rows, (16, 16))

    assert (port.medium, port.size) == (medium, size)
    assert [width(row) for row in port.show({(0, 0): RED})] == [40] * rows
    assert port.cells_of((0, size[1] - 1, size[0], 1))[1] + 1 in (rows - 1, rows)


def test_a_white_pet_gets_a_keyline_on_light_paper_only():
    def colours(paper):
        port = viewport(Palette(paper=paper, cell=(8, 16)), 2, 1, (4, 4))
        image = image_of(bitmap_of(port.show({(3, 1): WHITE, (0, 3): RED})))
        return sorted(count for count, colour in image.getcolors() if colour != CLEAR)

    assert colours("dark") == [16, 16]
    assert colours("light") == [12, 16, 16]  # Three sides: the fourth is the picture's edge.


@pytest.fixture
def layers():
    """A painting of stripes that are finer than the grid, between a wall and a prop."""
    stripes = PaintedFrame(0, 4, 4, b"\1" * 16, zlib.compress(b"\1\0" * 128))
    wall = {(x, y): BLUE for x in range(6) for y in range(4)}
    return wall, Painting(stripes, ("#00ff00",), (1, 0, 4, 4)), {(4, 3): RED}


def test_a_painting_keeps_its_fine_lines_between_other_layers(layers):
    image = image_of(bitmap_of(viewport(Palette(cell=(8, 16)), 4, 1, (8, 4)).show(*layers)))

    green, blue, red = (0, 255, 0, 255), (0, 0, 255, 255), (255, 0, 0, 255)
    line = [image.getpixel((x, 15)) for x in range(32)]
    assert line == [blue] * 4 + [green, blue] * 6 + [red] * 4 + [blue] * 4 + [CLEAR] * 8


def test_in_cells_a_painting_is_as_coarse_as_the_grid(layers):
    row = viewport(Palette(), 8, 2, (8, 4)).show(*layers)[1]

    assert [(len(span.text), span.bg) for span in row][:3] == [
        (1, BLUE[0]),
        (3, "#00ff00"),
        (1, RED[0]),
    ]


@pytest.mark.parametrize("palette", [PIXELS, Palette(octants=True), Palette()], ids=str)
def test_what_moves_over_a_backdrop_leaves_no_trace_on_it(palette):
    def seen(*layers):
        rows = port.show(*layers)
        return image_of(bitmap_of(rows)).tobytes() if palette.cell else rows

    port = viewport(palette, 10, 8, (20, 16))
    wall = {(x, y): BLUE if x % 3 else WHITE for x in range(8) for y in range(12)}
    backdrop = Backdrop(wall)

    for x in range(10):
        ball = {(x, 2): RED, (x, 3): EYE}
        assert seen(backdrop, ball) == seen(wall | ball)
