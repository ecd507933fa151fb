"""Showing the demo's script: live in a terminal, or as a short story."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tama.band.line import in_words, one_line
from tama.band.live import Band
from tama.band.squeeze import SPACE, apart
from tama.band.strip import Setup
from tama.demo.script import BRANCH, PROJECT, SCRIPT, Stagehand
from tama.live.effects import Effect, Quit
from tama.live.surface import Display, Frame, Key, Message
from tama.statusline.rows import status_row
from tama.text.spans import Row, Span
from tama.text.words import tr
from tama.view.model import View

MARGIN_ROWS = 4
"""The narrator above the band and the status line below it, each with a blank row."""
_STARTS = list(accumulate((beat.seconds for beat in SCRIPT), initial=0.0))


class Narrate(Message, frozen=True):
    words: str


class Demo(Struct, frozen=True):
    words: str = ""

    def update(self, message: Message, view: View) -> tuple[Self, Sequence[Effect]]:
        if isinstance(message, Narrate):
            return replace(self, words=message.words), []
        return self, [Quit()] * (message in (Key("q"), Key("escape")))

    def render(self, view: View, display: Display) -> Frame:
        inner = replace(display, rows=max(1, display.rows - MARGIN_ROWS))
        band, columns = Band(Setup("big")).render(view, inner), display.columns - 2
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
                yield Narrate(beat.words)
        if elapsed >= _STARTS[-1]:
            yield Quit()


def told(hand: Stagehand, columns: int, plain: bool) -> Iterator[Row]:
    """The same script without waiting: the narrator's words, and the band's line under each."""
    for beat in SCRIPT:
        beat.step(hand)
        if beat.words:
            yield [Span(tr(beat.words), bold=True)]
        if beat.seconds >= 2:
            view = hand.look()
            yield [Span("  "), *(in_words(view) if plain else one_line(view, columns - 2))]
        hand.skip(beat.seconds)
