"""The only load, fold and save. Commands and live views all go through an `App`."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from tama import settings
from tama.app import eggs
from tama.app.watching import Ears, LibraryWatch, ThemeWatch, read_notes
from tama.base.errors import TamaError
from tama.base.home import Home, find_home
from tama.content.library import Library
from tama.content.theme import Theme
from tama.settings import Settings
from tama.signals import Event, stamped, utc_offset
from tama.sim import fold
from tama.sim.life import Happening
from tama.sim.log import Entry
from tama.sim.rules import Rules
from tama.sim.state import World
from tama.store import backups, locks, recovery, sessions, spool
from tama.store import save as tables
from tama.store.database import DamageError, OlderFormatError, pulse
from tama.store.save import Save
from tama.text.words import tr
from tama.view.build import Sources, build
from tama.view.model import Remark, View
from tama.view.voice import Voice

T = TypeVar("T")

RECENT_ENTRIES = 16
LARGE_FOLD = 1000
_SUSPECT = (DamageError, OlderFormatError, sqlite3.DatabaseError, UnicodeDecodeError)


class App:
    """Opening one lays the first egg if need be, and folds whatever the hooks have stored.

    `first_egg` replaces the usual one. An app opened by a hook never restores a backup, since
    nobody would be there to be told.
    """

    def __init__(
        self,
        home: Home | None = None,
        *,
        first_egg: Callable[[Library], Event] | None = None,
        in_hook: bool = False,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.home, self.clock = home or find_home(), clock
        self._first_egg, self._in_hook = first_egg, in_hook
        self.is_new = False
        """This app laid the first egg."""
        self.settings = peek_settings(self.home)
        self._content = LibraryWatch(self.home)
        self.library = self._content.update(self.settings.language)
        self._ears, self._theme = Ears(), ThemeWatch()
        self._looked_at = 0
        self._unsaved: list[Entry] = []
        self.fold()
        sessions.sweep(self.home, self.clock())

    # Looking

    @property
    def rules(self) -> Rules:
        return self.library.book.rules

    @property
    def theme(self) -> Theme:
        return self._theme.theme

    def look(self, session: str | None = None) -> View:
        """The view of this moment. Given a session's tag, it leaves the other sessions out."""
        now = self.clock()
        world, notes = self.present(), self._notes
        remarks = [*self._ears.remarks, *map(self._ears.remark, self._unsaved)]
        if session is not None:
            notes = {tag: each for tag, each in notes.items() if tag == session}
            remarks = [remark for remark in remarks if remark.session in ("", session)]
        notes = {tag: n for tag, n in notes.items() if now - n[-1].at < sessions.IDLE_SECONDS}
        notice = self._notice or self._theme.problem
        sources = Sources(world, self.library, self.settings, self.theme, remarks, notes, notice)
        return build(sources, now)

    def present(self) -> World:
        """The world as of now. It is a copy: looking changes nothing that is saved."""
        now = int(self.clock())
        if now < self._looked_at:
            self._present, self._unsaved = self.world, []
        if now != self._looked_at:
            world, happenings = fold.look(self._present, now, utc_offset(now), self.library.book)
            self._present, self._looked_at = world, now
            self._unsaved += self.comment_on(world, happenings)
        return self._present

    def log(self, newest: int = -1) -> list[Entry]:
        """Everything on record, and what has happened since the last event, oldest first."""
        self.present()
        return [*self._guarded(lambda: self._read_log(newest)), *self._unsaved]

    def refresh(self) -> bool:
        """For live views: take in what other processes have done, and say if there was any."""
        same_rules = self._content.is_current(self.settings.language, self.clock())
        if pulse(self.home) != self._pulse or not same_rules:
            self.fold(wait=False)
            return True
        return self._theme.update(self.home, self.settings.theme)

    # Changing

    def act(self, kind: str, **data: object) -> list[Remark]:
        """Store one event, and return what the pet said from then on."""
        return self.fold([stamped(kind, self.clock(), **data)])

    def configure(self, key: str, text: str) -> None:
        with self.save() as save:
            self.put_settings(save, settings.changed(tables.read_settings(save.db), key, text))
        if key in ("labels", "enabled"):
            sessions.forget(self.home)
        self.fold()

    def put_settings(self, save: Save, new: Settings) -> None:
        """What steers the simulation reaches it as an event, like everything else."""
        if _steering(new) != _steering(tables.read_settings(save.db)):
            save.add([stamped("steer", self.clock(), **_steering(new))])
        save.put_settings(new)

    @contextmanager
    def save(self) -> Iterator[Save]:
        """One write transaction. Call `fold` afterwards to take in the events that it added."""
        try:
            with Save(self.home, write=True) as save:
                yield save
        except _SUSPECT as error:
            self._mend(error)
            if not recovery.notice(self.home):
                raise
            raise TamaError(tr("Nothing was changed; run the command again")) from error

    def backup(self, reason: str) -> None:
        self._guarded(lambda: backups.take(self.home, reason))

    def check(self) -> str:
        """Read the whole save, mend it if it is damaged, and describe it."""
        recovery.mend(self.home, self._genesis)
        size, count = os.path.getsize(self.home.save) // 1000, len(backups.existing(self.home))
        return tr(
            "{path}: {size} kB, backups: {count}", path=self.home.save, size=size, count=count
        )

    # Folding

    def fold(self, events: Sequence[Event] = (), *, wait: bool = True) -> list[Remark]:
        """Store the events, fold all that are new, and return what the given ones brought about."""
        if wait and not self._in_hook:
            locks.wait_for_hooks(self.home)
        self._pulse = pulse(self.home)
        said, upkeep_due = self._guarded(lambda: self._fold(events))
        if upkeep_due:
            self._keep_up()
        self._present, self._looked_at, self._unsaved = self.world, 0, []
        self._notes = read_notes(self.home)
        self._notice = recovery.notice(self.home)
        self._theme.update(self.home, self.settings.theme)
        return [self._ears.remark(entry) for entry in said]

    def _fold(self, events: Sequence[Event]) -> tuple[list[Entry], bool]:
        spooled = spool.waiting(self.home)
        if events:
            return self._fold_and_save(events, spooled, patience=5)
        with Save(self.home, write=False) as save:
            seq = self._load(save)
            pending = [event for _, event in tables.read_events(save.db, seq)]
            recent, upkeep_due = tables.read_log(save.db, RECENT_ENTRIES), _upkeep_due(save)
        if pending or spooled:
            try:
                return self._fold_and_save((), spooled, patience=0.25)
            except sqlite3.DatabaseError as error:
                if not backups.is_outside_trouble(error):
                    raise
            # A save that is locked or on a full disk can still be looked at.
            recent += self._live_through([*pending, *map(tables.to_event, spooled.values())])
            upkeep_due = False
        self._ears.hear(recent, self.clock())
        return [], upkeep_due

    def _fold_and_save(
        self, events: Sequence[Event], spooled: spool.Waiting, patience: float
    ) -> tuple[list[Entry], bool]:
        with Save(self.home, write=True, patience=patience) as save:
            seq = self._load(save)
            for key, row in spooled.items():
                save.insert(row, once=key)
            save.add(events)
            pending = tables.read_events(save.db, seq)
            others = [event for _, event in pending[: len(pending) - len(events)]]
            meanwhile = self._live_through(others, until=events[0] if events else None)
            said = self._live_through(events)
            tables.write_world(save.db, self.world, pending[-1][0] if pending else seq)
            tables.write_log(save.db, meanwhile + said)
            if len(pending) > LARGE_FOLD:
                save.prune(int(self.clock()))
            recent, upkeep_due = tables.read_log(save.db, RECENT_ENTRIES), _upkeep_due(save)
        spool.clear(self.home, spooled)
        self._ears.hear(recent, self.clock())
        return said if events else meanwhile, upkeep_due

    def _load(self, save: Save) -> int:
        self.world, seq = tables.read_world(save.db)
        self.settings = tables.read_settings(save.db)
        self.library = self._content.update(self.settings.language)
        return seq

    def _live_through(self, events: Sequence[Event], until: Event | None = None) -> list[Entry]:
        """Fold events, and then the minutes up to another, so that its own effect stands apart."""
        book, happenings = self.library.book, list[Happening]()
        if events:
            self.world, happenings = fold.fold(self.world, events, book)
        if until:
            self.world, more = fold.approach(self.world, until, book)
            happenings += more
        return self.comment_on(self.world, happenings)

    def comment_on(self, world: World, happenings: list[Happening]) -> list[Entry]:
        return list(map(Voice(world, self.library, self.settings).comment, happenings))

    # Keeping the save well

    def _keep_up(self) -> None:
        """Prune and back up, once a day. Trouble here must not fail the command that met it."""
        with suppress(sqlite3.OperationalError, OSError):
            with Save(self.home, write=True, patience=0.25) as save:
                if not _upkeep_due(save):
                    return
                save.put("upkeep_day", time.strftime("%Y-%m-%d"))
                save.prune(int(self.clock()))
            os.truncate(self.home.pulse, 0)
            self.backup("daily")

    def _guarded(self, attempt: Callable[[], T]) -> T:
        try:
            return attempt()
        except _SUSPECT as error:
            self._mend(error)
        return attempt()

    def _mend(self, error: Exception) -> None:
        if backups.is_outside_trouble(error) or (self._in_hook and not recovery.is_new(self.home)):
            raise error
        recovery.mend(self.home, self._genesis)

    def _genesis(self) -> tuple[World, list[Entry]]:
        self.is_new = True
        if self._first_egg:
            egg = self._first_egg(self.library)
        else:
            waiting = (at for _, at, _, _ in spool.waiting(self.home).values())
            egg = eggs.egg(eggs.next_identity(self.library, None), min((self.clock(), *waiting)))
        world, happenings = fold.begin(egg, self.library.book)
        return world, self.comment_on(world, happenings)

    def _read_log(self, newest: int) -> list[Entry]:
        with Save(self.home, write=False) as save:
            return tables.read_log(save.db, newest)


def peek_settings(home: Home) -> Settings:
    """The settings, or their defaults, without laying an egg or mending anything."""
    with suppress(*_SUSPECT, TamaError), Save(home, write=False, patience=0.25) as save:
        return tables.read_settings(save.db)
    return Settings()


def _steering(chosen: Settings) -> dict[str, object]:
    return {"gentle": chosen.mode == "gentle", "paused": not chosen.enabled, "nag": chosen.nag}


def _upkeep_due(save: Save) -> bool:
    return save.get("upkeep_day") != time.strftime("%Y-%m-%d")
