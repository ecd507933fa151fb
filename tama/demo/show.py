"""Showing the demo's script: live in a terminal, or as a short story."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tama.art.stage import load_stage
from tama.band.line import in_words, one_line
from tama.band.live import Band
from tama.band.squeeze import SPACE, apart
from tama.band.strip import Setup
from tama.content.theme import Theme
from tama.demo.script import BRANCH, PROJECT, SCRIPT, Beat, Stagehand
from tama.live.effects import Effect, Quit
from tama.live.surface import Display, Frame, Key, Message
from tama.pages import room
from tama.pages.blocks import Block, lay_out
from tama.pages.portrait import Easel
from tama.statusline.rows import status_row
from tama.text.ansi import Palette
from tama.text.spans import Row, Span, wrap
from tama.text.words import tr
from tama.view.collection import collected
from tama.view.model import View

WIDEST_PICTURE = 80
MARGIN_ROWS = 4
"""The narrator above the band and the status line below it, each with a blank row."""
Picturing = Callable[[View, Easel, int], list[Block]]
"""A page of at most so many rows."""
_STARTS = list(accumulate((beat.seconds for beat in SCRIPT), initial=0.0))


class Narrate(Message, frozen=True):
    words: str
    picture: Picturing | None = None
    """What takes the place of the band."""


class Demo(Struct, frozen=True):
    words: str = ""
    picture: Picturing | None = None

    def update(self, message: Message, view: View) -> tuple[Self, Sequence[Effect]]:
        if isinstance(message, Narrate):
            return replace(self, words=message.words, picture=message.picture), []
        return self, [Quit()] * (message in (Key("q"), Key("escape")))

    def render(self, view: View, display: Display) -> Frame:
        inner = replace(display, rows=max(1, display.rows - MARGIN_ROWS))
        band, columns = Band(Setup("big")).render(view, inner), display.columns - 2
        if self.picture:
            easel = Easel(display.stage, min(columns, WIDEST_PICTURE), display.palette)
            rows = lay_out(self.picture(view, easel, inner.rows), columns)[: inner.rows]
            band = Frame([[SPACE, *row] for row in rows])
        leave = [Span("q", "accent"), Span(" " + tr("quit"), "dim")]
        title = apart([Span(tr(self.words), bold=True)], [{1: leave}], columns)
        status = status_row(view, (PROJECT, BRANCH), columns, display.palette.unicode)
        return Frame([[SPACE, *title], [], *band.rows, [], [SPACE, *status]], band.lasts)


class Director:
    """Takes each step of the script when its time comes."""

    def __init__(self, hand: Stagehand) -> None:
        self._hand, self._taken = hand, 0

    def __call__(self, elapsed: float) -> Iterator[Message | Effect]:
        while self._taken < len(SCRIPT) and elapsed >= _STARTS[self._taken]:
            beat = SCRIPT[self._taken]
            self._taken += 1
            beat.step(self._hand)
            if beat.words:
                yield Narrate(beat.words, _picturing(beat, self._hand))
        if elapsed >= _STARTS[-1]:
            yield Quit()


def _picturing(beat: Beat, hand: Stagehand) -> Picturing | None:
    if beat.shows == "band":
        return None
    world, library = hand.ledger.present(), hand.ledger.library
    if beat.shows == "room":
        return lambda view, easel, rows: [
            room.room_drawing(view, library, easel, min(rows - 1, room.ROOM_ROWS)),
            *room.who_is_in(view, library)[:1],
        ]
    *_, name = collected(world, library)["postcards"]
    return lambda view, easel, rows: room.postcard_page(name, view, world, library, easel, rows - 2)


def told(hand: Stagehand, columns: int, plain: bool) -> Iterator[Row]:
    """The same script without waiting: the narrator's words, and the band's line under each."""
    for beat in SCRIPT:
        beat.step(hand)
        if beat.words:
            yield [Span(tr(beat.words), bold=True)]
        if beat.seconds >= 2 and (picture := _picturing(beat, hand)):
            easel = Easel(load_stage(hand.ledger.home, Theme()), columns, Palette())
            page = lay_out(picture(hand.look(), easel, room.ROOM_ROWS), columns, plain=True)
            yield from (
                [Span("  "), Span(line)] for row in page for line in wrap(row[0].text, columns - 2)
            )
        elif beat.seconds >= 2:
            view = hand.look()
            yield [Span("  "), *(in_words(view) if plain else one_line(view, columns - 2))]
        hand.skip(beat.seconds)
