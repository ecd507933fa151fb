"""The demo's script: a whole life and a coding session, lived by a real pet in a borrowed home."""

import time
from collections.abc import Callable
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tama.app import eggs, intake, notes
from tama.app.ledger import Ledger
from tama.app.watcher import Watcher
from tama.base.home import Home
from tama.content.library import Library
from tama.settings import Settings
from tama.signals import Signal, utc_offset
from tama.sim.events import KINDS, Call, Event
from tama.sim.state import DAY, HOUR, MINUTE
from tama.store import journal
from tama.store.database import beat
from tama.text.words import later

PROJECT, BRANCH = "my-app", "main"
VISIT_EVERY = 4 * HOUR
_PET_ID = "a2" * 32
"""It rolls a rare fox."""
_DAILY_WORK = (["read"], ["edit"], ["search"], ["edit"], ["shell"], ["edit"])


class Stagehand:
    """Does to the pet what a keeper and an agent would, and skips the hours in between."""

    def __init__(self, home: Home, looks: Settings, days_ago: int = 0) -> None:
        # It begins at nine in the morning, so that nobody is told to go to bed.
        since_nine = (time.time() + time.localtime().tm_gmtoff - 9 * HOUR) % DAY
        self._skipped = -since_nine - days_ago * DAY
        self.ledger = Ledger(home, first=self._egg, clock=self.now)
        self.look = Watcher(self.ledger).look
        self._left = {"context": 96, "five_hour": 82, "seven_day": 91}
        with self.ledger.change() as change:
            change.set(msgspec.to_builtins(looks))

    def now(self) -> float:
        return time.time() + self._skipped

    def skip(self, seconds: float) -> None:
        self._skipped += seconds

    def care(self, kind: str) -> None:
        self.ledger.record(KINDS[kind]())

    def hears(self, kind: str, **details: Any) -> None:
        """One signal from the coding session, by the way that a hook's would come."""
        signal, now = Signal(kind, "demo", cwd=PROJECT, **details), self.now()
        notes.take_note(self.ledger.home, "claude", signal, now, "short")
        beat(self.ledger.home)
        if row := intake.to_row(signal, "agent", now):
            self.ledger.record(journal.to_event(row))

    def starts(self, action: str, label: str = "", spending: int = 4) -> None:
        self._left["context"] -= spending
        self._left["five_hour"] -= spending // 2
        now = int(self.now())
        resets = {"five_hour_resets": now + 266 * MINUTE, "seven_day_resets": now + 76 * HOUR}
        self.hears("gauges", gauges=self._left | resets)
        self.hears("call_start", call="call", action=action, label=label)

    def ends(self, mark: str) -> None:
        self.hears("call_end", call="call", action="shell", marks=(mark,))

    def subagents(self, kind: str, *names: str) -> None:
        for name in names:
            self.hears(kind, agent=name)

    def while_away(self, minutes: int) -> None:
        self.hears("interrupt")
        self.skip(minutes * MINUTE)

    def grow_up(self) -> None:
        """Live out the stage, well kept, and then make the one call that it still lacks."""
        goal = self.look().progress
        assert goal is not None
        self.hears("interrupt")
        calls = range(goal.calls_needed - goal.calls - 1)
        work = [_DAILY_WORK[index % len(_DAILY_WORK)] for index in calls]
        self.ledger.record(*map(Call, work))
        self.keep((goal.minutes_needed - goal.minutes + 1) * MINUTE)
        self.skip(MINUTE // 2)
        self.care("pat")
        self.skip(MINUTE // 2)
        self.ledger.record(Call(["edit"]))

    def keep(self, seconds: int) -> None:
        """Let time pass, looking in now and then."""
        for visit in range(0, seconds, VISIT_EVERY):
            self.skip(min(VISIT_EVERY, seconds - visit))
            self._tend()

    def live(self, days: int) -> None:
        """Mornings of a prompt and a pat, and nights away. The last is this moment."""
        self.skip(days * DAY)
        now = int(self.now())
        mornings = range(now - (days - 1) * DAY, now + 1, DAY)
        kinds = ("prompt", "feed", "snack", "clean", "pat", "session_end")
        offset = utc_offset(now)
        self.ledger.record(
            *(KINDS[kind](at=at, offset=offset) for at in mornings for kind in kinds)
        )
        self.skip(MINUTE)
        self._tend()
        self.skip(MINUTE // 2)

    def until_a_guest(self) -> None:
        while not self.look().status.visitor:
            self.live(1)

    def _tend(self) -> None:
        while need := self.look().need:
            self.care("snack" if need.command == "play" else need.command)
        status = self.look().status
        kinds = ["feed"] * (status.food < 75) + ["snack"] * (status.fun < 70) + ["clean"]
        self.ledger.record(*(KINDS[kind]() for kind in kinds))

    def _egg(self, library: Library) -> Event:
        rolled = eggs.roll_identity(library, _PET_ID)
        pixel = replace(rolled, name="Pixel", personality="earnest", hat="", colour="")
        return eggs.egg(pixel)


class Beat(Struct, frozen=True):
    """One step of the script, how long it stays, and any new words of the narrator's."""

    seconds: float
    step: Callable[[Stagehand], object]
    words: str = ""
    shows: Literal["band", "postcard", "room"] = "band"


SCRIPT = (
    Beat(1.5, lambda _: None, later("It starts with an egg.")),
    *[Beat(0.4, lambda hand: hand.care("pat"))] * 4,
    Beat(4.5, lambda hand: hand.care("pat"), later("A few pats, and it hatches.")),
    Beat(0, lambda hand: hand.while_away(19)),
    Beat(2.5, lambda hand: hand.care("feed"), later("Feed it, play with it, clean up after it.")),
    Beat(5, Stagehand.grow_up, later("It grows on your coding agent's work.")),
    Beat(1.5, lambda hand: hand.hears("prompt"), later("It acts out what the agent does.")),
    Beat(2, lambda hand: hand.starts("read", "app.ts")),
    Beat(2, lambda hand: hand.starts("shell", "npm test"), later("A failing test lets out a bug.")),
    Beat(2.5, lambda hand: hand.ends("test_fail")),
    Beat(2, lambda hand: hand.starts("edit", "parser.ts"), later("A passing one squashes it.")),
    Beat(1, lambda hand: hand.starts("shell", "npm test")),
    Beat(2.5, lambda hand: hand.ends("test_pass")),
    Beat(5, Stagehand.grow_up, later("A day later, it is a teen.")),
    Beat(0, lambda hand: hand.hears("prompt")),
    Beat(0, lambda hand: hand.starts("web", "example.com", spending=12)),
    Beat(
        3.5,
        lambda hand: hand.subagents("agent_start", "a", "b", "c"),
        later("Each subagent is a mini, and the bars are context and quota."),
    ),
    Beat(1.5, lambda hand: hand.subagents("agent_end", "a", "b", "c")),
    Beat(0, lambda hand: hand.starts("shell", "git commit", spending=16)),
    Beat(3.5, lambda hand: hand.hears("needs_you"), later("It waves when the agent needs you.")),
    Beat(3.5, lambda hand: hand.ends("commit"), later("A commit is a party.")),
    Beat(6, Stagehand.grow_up, later("The adult that it becomes depends on how you work.")),
    Beat(0, lambda hand: hand.hears("session_end")),
    Beat(3, lambda hand: hand.skip(DAY), later("While you are away, it goes on a trip.")),
    Beat(3, lambda hand: hand.hears("prompt"), later("It is home when you are, with a story.")),
    Beat(3.5, lambda hand: hand.hears("interrupt"), later("And with a postcard."), "postcard"),
    Beat(3, lambda hand: hand.live(25), later("What it finds goes in its room."), "room"),
    Beat(0, lambda hand: hand.live(150), shows="room"),
    Beat(4.5, Stagehand.until_a_guest, later("The seasons turn, and guests drop by."), "room"),
)
