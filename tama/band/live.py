"""The band as a live view: its keys, and when its next frame is due."""

import math
from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tama.band import arcade, face, pieces
from tama.band.strip import HEIGHTS, Setup, band_rows, shape_of, stage_columns
from tama.live.effects import Effect, GoToAgent, Guess, Quit, giving
from tama.live.game import GUESS_KEYS, Game
from tama.live.hop.player import Hop, calling_home, may_open
from tama.live.surface import Display, Frame, Hotspot, Key, Message, Played
from tama.view.model import View
from tama.view.wording import CARE_KEYS


class Band(Struct, frozen=True):
    setup: Setup
    game: Game | None = None
    hop: Hop | None = None

    def update(self, message: Message, view: View) -> tuple[Self, Sequence[Effect]]:
        if self.hop:
            hop, effects = self.hop.update(message, view)
            return replace(self, hop=hop), [*effects, *[Quit()] * (message == Key("q"))]
        if isinstance(message, Played):
            return self._playing(message.game), []
        if not isinstance(message, Key):
            return self, []
        key = message.name
        if self.game and key in GUESS_KEYS:
            return self, [Guess(self.game, GUESS_KEYS[key])]
        if key in ("escape", "p") and self.game:
            return self._playing(None), []
        if may_open(key, view):
            return replace(self._playing(None), hop=Hop.opened(view)), calling_home(view)
        if key == "i":
            return replace(self, setup=replace(self.setup, stats=not self.setup.stats)), []
        if key in CARE_KEYS:
            return self._playing(None), [giving(CARE_KEYS[key].command)]
        effect = {"q": Quit(), "escape": Quit(), "g": GoToAgent()}.get(key)
        return self, [effect] if effect else []

    def render(self, view: View, display: Display) -> Frame:
        if self.hop:
            return arcade.render(self.hop, view, display)
        size = display.columns, display.rows
        rows = band_rows(view, display.stage, size, display.palette, self.setup)
        shape = shape_of(view, size, self.setup)
        moving = shape in ("big", "on")
        lasts = display.stage.next_change(view.scene, view.now) if moving else math.inf
        across = stage_columns(display.columns, shape == "big") if moving else face.CELLS
        pet = Hotspot("space", 0, 0, across, HEIGHTS[shape])
        return Frame(rows, min(lasts, pieces.clocks_tick_in(view)), [pet])

    def _playing(self, game: Game | None) -> Self:
        game = game if game and not game.ended_at else None
        return replace(self, setup=replace(self.setup, playing=bool(game)), game=game)
