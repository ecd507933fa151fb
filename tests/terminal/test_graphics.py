"""What kitty's and sixel's encoders write is decoded, and compared with the picture."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from tama.art.viewport import viewport
from tama.terminal.kitty import Kitty
from tama.terminal.painter import Painter
from tama.terminal.sixel import Sixel
from tama.text.ansi import Ink, Palette
from tama.text.spans import Span, overlaid
from tests.pixels import CLEAR, Screen, expected

CELL = (7, 16)
PIXELS = Palette(cell=CELL)
ENCODERS = {
    "kitty": lambda: Kitty(5, through_tmux=False),
    "kitty in tmux": lambda: Kitty(30_000, through_tmux=True),
    "sixel": lambda: Sixel(""),
}
each_encoder = pytest.mark.parametrize("encoder", ENCODERS.values(), ids=ENCODERS)


def confetti(seed, size, colours=12):
    chance = random.Random(seed)
    inks = [f"#{chance.randrange(1 << 24):06x}" for _ in range(colours)]
    points = ((x, y) for x in range(size[0]) for y in range(size[1]))
    return {point: (chance.choice(inks), True) for point in points if chance.random() < 0.7}


def alike(image, other):
    """Sixel counts its colours in hundredths."""
    assert image.size == other.size
    return max(most for _, most in ImageChops.difference(image, other).getextrema()) <= 1


@each_encoder
@pytest.mark.parametrize("columns", [8, 140])
def test_the_terminal_shows_the_picture_in_whole_squares(encoder, columns):
    port, screen = viewport(PIXELS, columns, 4, (1, 16)), Screen(150, 6, CELL)
    picture = confetti(1, port.size, colours=200)

    screen.feed(
        Painter(PIXELS, encoder()).paint([[], *([Span("ab"), *r] for r in port.show(picture))])
    )

    shown = screen.picture().crop((14, 16, 14 + 7 * columns, 80))
    assert port.scale == 4
    assert alike(shown, expected(picture, shown.size, 4))


def frame(seed, left, rows, words):
    port = viewport(PIXELS, 6, rows, (1, 8))
    art = [[Span(" " * left), *row] for row in port.show(confetti(seed, port.size))]
    art[0] = overlaid(art[0], left + 1, [Span(words)])
    return art if seed else []


frames = st.builds(
    frame,
    st.integers(0, 2),
    st.integers(0, 2),
    st.integers(1, 3),
    st.sampled_from(["", "hi", "  "]),
)


@each_encoder
@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(frames, min_size=2, max_size=4))
def test_nothing_is_left_of_earlier_frames(encoder, shown):
    def after(frames):
        screen, painter = Screen(10, 4, CELL), Painter(PIXELS, encoder())
        for rows in frames:
            screen.feed(painter.paint(rows))
        return screen.picture().tobytes(), screen.display, len(screen.images)

    assert after(shown) == after(shown[-1:])


@each_encoder
def test_text_on_a_picture_is_not_painted_over(encoder):
    screen = Screen(10, 4, CELL)
    screen.feed(Painter(PIXELS, encoder()).paint(frame(1, 0, 2, "hi")))

    assert screen.buffer[0][1].data + screen.buffer[0][2].data == "hi"
    assert screen.picture().crop((7, 0, 21, 16)).getcolors() == [(14 * 16, CLEAR)]
    assert screen.picture().crop((7, 16, 21, 32)).getbbox()


@each_encoder
def test_an_unchanged_frame_costs_nothing_and_leaving_frees_the_images(encoder):
    screen, painter = Screen(10, 4, CELL), Painter(PIXELS, encoder())
    screen.feed(painter.paint(frame(1, 0, 2, "hi")))

    assert painter.paint(frame(1, 0, 2, "hi")) == ""
    screen.feed(painter.forget())
    assert screen.images == {}


def test_a_sixel_covers_the_last_with_the_terminals_own_background():
    screen, painter = Screen(10, 4, CELL), Painter(PIXELS, Sixel("#336699"))
    port = viewport(PIXELS, 4, 2, (1, 8))
    screen.feed(painter.paint(port.show(confetti(1, port.size))))

    screen.feed(sent := painter.paint(port.show({})))

    assert "X" not in sent  # Erasing first would flicker.
    assert alike(screen.picture().crop((0, 0, 28, 32)), Image.new("RGBA", (28, 32), "#336699"))


@each_encoder
def test_a_printed_page_shows_each_picture_and_printing_it_again_holds_no_more(encoder):
    screen, port = Screen(20, 9, CELL), viewport(PIXELS, 8, 2, (1, 8))
    pictures = [confetti(seed, port.size) for seed in (1, 2)]
    page = [[*left, *right] for left, right in zip(*map(port.show, pictures), strict=True)]

    for _ in range(2):
        rows, first, after = encoder().page(page)
        lines = (f"{Ink(PIXELS).row(row)}\r\n{end}" for row, end in zip(rows, after, strict=True))
        screen.feed(first + "".join(lines))

    assert len(screen.images) in (0, 2)
    assert (screen.cursor.x, screen.cursor.y) == (0, 4)
    for left, picture in zip((0, 56), pictures, strict=True):
        assert alike(
            screen.picture().crop((left, 32, left + 56, 64)), expected(picture, (56, 32), 4)
        )


def test_a_sixel_is_painted_again_only_in_the_cells_that_have_changed():
    screen, painter = Screen(10, 6, CELL), Painter(PIXELS, Sixel(""))
    port = viewport(PIXELS, 8, 4, (1, 16))
    first = confetti(1, port.size)
    screen.feed(painter.paint(port.show(first)))

    # Black comes first among the colours, so all the others get new numbers.
    second = first | {(4, 5): ("#000000", True), (13, 15): ("#000000", True)}
    screen.feed(sent := painter.paint(port.show(second)))

    assert re.findall(r'\[(\d+;\d+)H\x1bP0;1q"1;1;(\d+;\d+)', sent) == [
        ("2;3", "7;16"),
        ("4;8", "7;16"),
    ]
    assert alike(screen.picture().crop((0, 0, 56, 64)), expected(second, (56, 64), 4))


specks = st.dictionaries(
    st.tuples(st.integers(0, 27), st.integers(0, 15)),
    st.sampled_from([("#000000", True), ("#ff0000", True), None]),
    max_size=4,
)


@pytest.mark.parametrize("colours", [3, 2000], ids=["a few colours", "a full palette"])
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(specks, min_size=2, max_size=3))
def test_small_changes_to_a_sixel_add_up_to_the_last_picture(colours, changes):
    port = viewport(PIXELS, 16, 4, (1, 16))

    def after(changes):
        screen, painter = Screen(20, 6, CELL), Painter(PIXELS, Sixel(""))
        for change in changes:
            picture = confetti(1, port.size, colours) | change
            screen.feed(painter.paint(port.show({at: ink for at, ink in picture.items() if ink})))
        return screen.picture().tobytes()

    assert after(changes) == after(changes[-1:])
