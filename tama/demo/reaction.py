"""`tama react`: one quip and its animation, laid over the view and never stored."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tama.app.ledger import Ledger
from tama.band.live import Band
from tama.band.strip import Setup
from tama.base.errors import TamaError
from tama.content.mistakes import did_you_mean
from tama.live.effects import Effect, Quit
from tama.live.surface import Display, Frame, Key, Message
from tama.occasions import Act
from tama.sim.life import latest_pet, situation
from tama.text.words import tr
from tama.view.director import act_of
from tama.view.model import Remark, View
from tama.view.voice import Voice

SHORTEST, LONGEST = 2.5, 5
"""Seconds on the screen."""


def remark_on(ledger: Ledger, occasion: str) -> Remark:
    known, now = sorted(each for each in ledger.library.quips if " " not in each), ledger.clock()
    if occasion not in known:
        hint = did_you_mean(occasion, known) or tr("; try {all}", all=", ".join(known))
        raise TamaError(tr("There is no occasion '{typed}'", typed=occasion) + hint)
    world = ledger.present()
    facts = situation(world, ledger.library.book, n=3, thing=latest_pet(world).form)
    # It speaks as if this had happened, so nothing that it counts can be none.
    facts |= {key: 1 for key, value in facts.items() if value == 0}
    said = Voice(world, ledger.library).say(occasion, int(now), facts)
    return Remark(now, occasion, said, thing="left")


class Reaction(Struct, frozen=True):
    remark: Remark

    def script(self, elapsed: float) -> list[Effect]:
        return [Quit()] * (elapsed > max(SHORTEST, min(LONGEST, act_of(self.remark)[1])))

    def update(self, message: Message, view: View) -> tuple[Self, Sequence[Effect]]:
        return self, [Quit()] * isinstance(message, Key)

    def render(self, view: View, display: Display) -> Frame:
        act = act_of(self.remark)[0] or Act.IDLE
        scene = replace(view.scene, act=act, since=self.remark.at, face="", dark=False, away=False)
        return Band(Setup("big")).render(replace(view, scene=scene, speech=self.remark), display)
