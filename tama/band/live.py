"""The band as a live view: its keys, and when its next frame is due."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tama.app.app import App
from tama.band import pieces
from tama.band.strip import HEIGHTS, Setup, band_rows, shape_of, stage_columns
from tama.live.going import go_or_complain
from tama.live.surface import (
    CARE_KEYS,
    GUESS_KEYS,
    Act,
    Call,
    Display,
    Effect,
    Frame,
    Hotspot,
    Key,
    Message,
    Quit,
)
from tama.sim.care import will_play
from tama.view.model import View

FACE_CELLS = 5


class Playing(Message, frozen=True):
    on: bool


class Band(Struct, frozen=True):
    setup: Setup

    def update(self, message: Message, view: View) -> tuple[Self, Sequence[Effect]]:
        if isinstance(message, Playing):
            return self._playing(message.on), []
        if not isinstance(message, Key):
            return self, []
        key = message.name
        if self.setup.playing and key in GUESS_KEYS:
            return self, [Call(partial(_guess, GUESS_KEYS[key]))]
        if key in ("escape", "p") and self.setup.playing:
            return self._playing(False), []
        if key in ("q", "escape"):
            return self, [Quit()]
        if key == "p":
            return self, [Call(_invite)]
        if key == "i":
            return replace(self, setup=replace(self.setup, stats=not self.setup.stats)), []
        if key in CARE_KEYS:
            return self._playing(False), [Act(CARE_KEYS[key])]
        if key == "g":
            return self, [Call(go_or_complain)]
        return self, []

    def render(self, view: View, display: Display) -> Frame:
        size = display.columns, display.rows
        rows = band_rows(view, display.stage, size, display.palette, self.setup)
        shape = shape_of(view, size, self.setup)
        moving = shape in ("big", "on")
        lasts = display.stage.next_change(view.scene, view.now) if moving else math.inf
        across = stage_columns(display.columns, shape == "big") if moving else FACE_CELLS
        pet = Hotspot("space", 0, 0, across, HEIGHTS[shape])
        return Frame(rows, min(lasts, pieces.clocks_tick_in(view)), [pet])

    def _playing(self, on: bool) -> Self:
        return replace(self, setup=replace(self.setup, playing=on))


def _invite(app: App) -> Playing:
    """A pet that cannot play is asked all the same, so that it says why."""
    return Playing(True) if will_play(app.present()) else _guess("", app)


def _guess(side: str, app: App) -> Playing:
    app.act("play", guess=side)
    pet = app.present().pet
    return Playing(bool(pet and pet.game))
