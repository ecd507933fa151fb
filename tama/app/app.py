"""Going away: use `Ledger` to read and change the pet, and `Watcher` or `look` to see it."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from tama import signals
from tama.app import upkeep
from tama.app.ledger import Ledger
from tama.app.watcher import Watcher, remark_of
from tama.base.home import Home
from tama.content.theme import Theme
from tama.settings import Settings
from tama.sim import events
from tama.view.model import Remark, View


class App(Ledger):
    def __init__(
        self,
        home: Home | None = None,
        *,
        in_hook: bool = False,
        clock: Callable[[], float] = time.time,
        first_egg: Any = None,
    ) -> None:
        super().__init__(home, first=first_egg, may_restore=not in_hook, clock=clock)
        self.watcher = Watcher(self)
        self.watcher.stirred()
        upkeep.tend(self)

    @property
    def theme(self) -> Theme:
        return self.look().theme

    def look(self, session: str | None = None) -> View:
        return self.watcher.look(session)

    def refresh(self) -> bool:
        return self.watcher.stirred()

    def act(self, kind: str, **data: object) -> list[Remark]:
        return self.fold([signals.stamped(kind, self.clock(), **data)])

    def fold(self, stream: Sequence[Any] = ()) -> list[Remark]:
        typed = [
            e
            if isinstance(e, events.Event)
            else msgspec.convert(e.data | {"at": e.at, "offset": e.offset}, events.KINDS[e.kind])
            for e in stream
        ]
        return [remark_of(entry) for entry in self.record(*typed)]

    def check(self) -> str:
        return upkeep.check(self)


def peek_settings(home: Home) -> Settings:
    return Ledger(home).peek_settings()
