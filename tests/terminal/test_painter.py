"""Whatever was on the screen, the painter leaves exactly the new frame there."""

import pyte
from hypothesis import given
from hypothesis import strategies as st

from tama.terminal.painter import Painter
from tama.text.ansi import Palette
from tama.text.spans import Span, clip

COLUMNS, ROWS = 12, 3
spans = st.builds(
    Span, st.sampled_from(["a", "bb", "火", "▀▀", " ", ""]), *[st.sampled_from(["", "good"])] * 2
)
frames = st.lists(st.lists(spans, max_size=8).map(lambda row: clip(row, COLUMNS)), max_size=ROWS)


def cells_after(*shown):
    screen, painter = pyte.Screen(COLUMNS, ROWS), Painter(Palette())
    for rows in shown:
        pyte.Stream(screen).feed(painter.paint(rows))
    return [[screen.buffer[y][x] for x in range(COLUMNS)] for y in range(ROWS)]


@given(st.lists(frames, min_size=2, max_size=6))
def test_mending_frame_by_frame_equals_painting_the_last_afresh(shown):
    assert cells_after(*shown) == cells_after(shown[-1])


def test_only_what_changed_is_sent():
    painter = Painter(Palette())
    painter.paint([[Span("food "), Span("♥♥"), Span(" fun")], [Span("Pixel")]])
    hungrier = [[Span("food "), Span("♥♡"), Span(" fun")], [Span("Pixel")]]

    assert painter.paint(hungrier) == "\x1b[?2026h\x1b[1;6H♥♡\x1b[?2026l"
    assert painter.paint([list(row) for row in hungrier]) == ""
