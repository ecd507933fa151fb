"""The game as a surface holds it: waiting, running, paused or over, and what each key does."""

import math
from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from tama.live.effects import Effect, GoToAgent, RecordEvent
from tama.live.hop.course import Run
from tama.live.schedule import FRAME_SECONDS
from tama.live.surface import Key, Message, Resized, Ticked
from tama.sim.events import Hopped
from tama.view.activity import URGENCY, Agent
from tama.view.model import View

OPENS = "h"
HOPS = ("space", "up", "enter", OPENS)
LEAVES = ("escape", "q")
DEAF_SECONDS = 0.7
"""After a crash or a call, a hand that was about to hop must not wipe the news off the screen."""
COUNT_FROM, TICKS_A_COUNT = 3, 5
LIVELY_TICKS = 60
FORGOTTEN_SECONDS = 600
"""A game that nobody has touched for so long gives the screen back to the pet."""
STALL_SECONDS = 2
"""No frame for so long means that the program was suspended, or the machine asleep."""

Phase = Literal["ready", "running", "paused", "counting", "over"]


class Hop(Struct, frozen=True):
    run: Run
    to_beat: int
    known: frozenset[tuple[str, float]]
    """The agents' news that the player has seen."""
    tick_seconds: float
    clock: int
    """The tick of the wall clock that was last shown."""
    touched_at: float
    phase: Phase = "ready"
    age: int = 0
    """Ticks in this phase."""

    @classmethod
    def opened(cls, view: View, tick_seconds: float = FRAME_SECONDS) -> Self:
        run, clock = Run(round(view.now * 1000)), int(view.now / tick_seconds)
        return cls(run, view.best_hop, _news(view), tick_seconds, clock, view.now)

    @property
    def is_record(self) -> bool:
        return self.run.score > self.to_beat

    @property
    def count(self) -> int:
        """3, 2, 1 before a paused run goes on."""
        return COUNT_FROM - self.age // TICKS_A_COUNT

    def lasts(self, view: View) -> float:
        """Seconds until the next frame. A game that is left standing comes to rest."""
        resting = self.age > LIVELY_TICKS and self.phase != "running"
        return math.inf if resting else self.tick_seconds - view.now % self.tick_seconds

    def update(self, message: Message, view: View) -> tuple[Self | None, Sequence[Effect]]:
        """None once the player has left. Whenever a run stops, a new best is recorded."""
        after: Self | None = self
        match message:
            case Ticked() if view.now - self.touched_at > FORGOTTEN_SECONDS:
                after = None
            case Ticked():
                after = self._ticked(view)
            case Resized():
                after = self._paused()
            case Key("g"):
                return self._paused(), [*self._kept(view), GoToAgent()]
            case Key(name) if name in LEAVES:
                after = None
            case Key(name) if name in HOPS:
                after = replace(self._pressed(view), touched_at=view.now)
            case Key("p"):
                after = self._paused()
        stopped = self.phase == "running" and not (after and after.phase == "running")
        return after, self._kept(view) if stopped else ()

    def _kept(self, view: View) -> list[Effect]:
        return [RecordEvent(Hopped(self.run.score))] if self.run.score > view.best_hop else []

    def _ticked(self, view: View) -> Self:
        """At most one tick a frame: on a slow terminal the game slows, and skips nothing."""
        clock, news = int(view.now / self.tick_seconds), _news(view)
        stalled = self.age and abs(clock - self.clock) * self.tick_seconds > STALL_SECONDS
        game = replace(self, clock=clock, known=news)
        if (stalled or news - self.known) and self.phase in ("running", "counting"):
            return game._paused()
        if clock == self.clock:
            return game
        game = replace(game, age=self.age + 1)
        if game.phase == "counting" and not game.count:
            return game._in("running")
        if game.phase == "running":
            game = replace(game, run=game.run.stepped())
            return game._in("over") if game.run.hit else game
        return game

    def _pressed(self, view: View) -> Self:
        if self.phase == "running":
            return replace(self, run=self.run.pressed())
        if self.phase == "ready":
            return self._in("running")
        if self.phase == "counting" or self.age * self.tick_seconds < DEAF_SECONDS:
            return self
        if self.phase == "paused":
            return self._in("counting")
        return self.opened(view, self.tick_seconds)._in("running")

    def _paused(self) -> Self:
        return self._in("paused") if self.phase in ("running", "counting") else self

    def _in(self, phase: Phase) -> Self:
        return replace(self, phase=phase, age=0)


def may_open(key: str, view: View) -> bool:
    return key == OPENS and view.status.state != "departed"


def calling_home(view: View) -> list[Effect]:
    """A pet that is out comes home to play."""
    return [RecordEvent(Hopped(0))] if view.status.trip else []


def wanting(view: View) -> list[Agent]:
    """The agents that wait, have failed or are done, the most urgent first."""
    return [agent for agent in view.agents if agent.state in URGENCY]


def _news(view: View) -> frozenset[tuple[str, float]]:
    return frozenset((agent.session, agent.state_since) for agent in wanting(view))
