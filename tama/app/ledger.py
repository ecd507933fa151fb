"""The only load, fold and save. Whatever is asked of a `Ledger` is up to date when it answers."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import dropwhile
from typing import TypeVar

import msgspec
from msgspec import Struct

from tama import settings
from tama.app import eggs, hemisphere
from tama.app.folding import Folding, is_behind
from tama.app.overlays import LibraryWatch
from tama.base.days import day_of
from tama.base.errors import TamaError
from tama.base.home import Home, find_home
from tama.content.library import Library
from tama.settings import Choices, Settings
from tama.signals import utc_offset
from tama.sim import fold
from tama.sim.events import Choose, Event, Pause, PetEvent
from tama.sim.life import latest_pet
from tama.sim.log import Entry
from tama.sim.rules import Rules
from tama.sim.state import World
from tama.store import backups, journal, locks, recovery, sessions, spool
from tama.store import save as tables
from tama.store.database import DamageError, OlderFormatError, pulse
from tama.store.origin import origin_of
from tama.store.save import Save, Scratch
from tama.text.words import tr
from tama.view.voice import Voice

T = TypeVar("T")

RECENT_ENTRIES = 16
_SUSPECT = (DamageError, OlderFormatError, sqlite3.DatabaseError, UnicodeDecodeError)


class Stored(Struct, frozen=True):
    """The save at one moment."""

    world: World
    settings: Settings
    recent: list[Entry]
    origin: str
    meta: dict[str, str]
    has_news: bool


class Ledger:
    """It touches no file until it is asked something, and then lays the first egg if need be.

    `first` replaces the usual first egg. `may_restore` is off where nobody would be there to be
    told that a backup has come back.
    """

    def __init__(
        self,
        home: Home | None = None,
        *,
        first: Callable[[Library], Event] | None = None,
        may_restore: bool = True,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.home, self.clock, self.first = home or find_home(), clock, first
        self._may_restore = may_restore
        self._content = LibraryWatch(self.home)
        self._stored: Stored | None = None
        self._pulse, self._read_at, self._folded, self._busy = (0, 0), 0.0, False, False
        self._ahead: tuple[Stored, int, World, list[Entry]] | None = None
        self.told: list[Entry] = []
        """What the pet has made of the latest events that this ledger recorded."""
        self.began = False
        """This ledger made the save."""

    # Reading

    @property
    def is_open(self) -> bool:
        return self._folded

    @property
    def is_writable(self) -> bool:
        return os.access(self.home.data, os.W_OK)

    def peek(self) -> Stored | None:
        """The save, if it can be read without laying an egg or mending anything."""
        with suppress(*_SUSPECT, TamaError, OSError):
            return self._stored or self._load(patience=0.25)
        return None

    def peek_settings(self) -> Settings:
        return stored.settings if (stored := self.peek()) else Settings()

    def refresh(self) -> None:
        """Make sure that there is a save, and that it has everything so far."""
        if not self._busy and not (self._folded and self._is_current()):
            self._guarded(self._catch_up)

    @property
    def stored(self) -> Stored:
        """The same object for as long as nothing has changed."""
        self.refresh()
        assert self._stored
        return self._stored

    @property
    def world(self) -> World:
        """As of the last event."""
        return self.stored.world

    @property
    def settings(self) -> Settings:
        return self.stored.settings

    @property
    def library(self) -> Library:
        return self._content.library(self.settings.language, self.clock())

    @property
    def rules(self) -> Rules:
        return self.library.book.rules

    def present(self) -> World:
        """The world as of now. It is a copy: looking changes nothing that is saved."""
        return self.ahead()[0]

    def ahead(self) -> tuple[World, list[Entry]]:
        """The present world, and what has happened in it since the last event."""
        stored, now = self.stored, int(self.clock())
        source, at, world, entries = self._ahead or (None, 0, stored.world, [])
        if source is not stored or now < at:
            at, world, entries = 0, stored.world, []
        if now != at:
            library = self.library
            world, happenings = fold.look(world, self._now(stored.origin), library.book)
            entries = [*entries, *map(Voice(world, library).comment, happenings)]
            self._ahead = stored, now, world, entries
        return world, entries

    def log(self, newest: int = -1) -> list[Entry]:
        """Everything on record, and what has happened since the last event, oldest first.

        Given `newest`, it is the whole days that hold so many, so that their sums come out right.
        """

        def read(save: Save) -> list[Entry]:
            count = tables.count_back_a_day(save.db, newest) if newest > 0 else newest
            return tables.read_log(save.db, count)

        entries = [*self.read(read), *self.ahead()[1]]
        if not 0 < newest < len(entries):
            return entries
        first_day = day_of(entries[-newest].at)
        return list(dropwhile(lambda entry: day_of(entry.at) < first_day, entries))

    def read(self, query: Callable[[Save], T]) -> T:
        def attempt() -> T:
            with self._for_reading() as save:
                return query(save)

        self.refresh()
        return self._guarded(attempt)

    # Changing

    def record(self, *events: Event) -> list[Entry]:
        """Store and fold the events, and return what the pet made of them."""
        seen = latest_pet(self._stored.world if self._stored and self._folded else self.world)
        for event in events:
            if isinstance(event, PetEvent):
                event.pet = event.pet or seen.uid
        return self._guarded(lambda: self._write(events))

    def configure(self, key: str, text: str) -> None:
        value = getattr(settings.changed(self.settings, key, text), key)
        with self.change() as change:
            change.set({key: value})

    @contextmanager
    def change(self, patience: float = 5) -> Iterator["Change"]:
        """One write transaction. The events that it gathers are folded before it ends."""
        self.refresh()
        try:
            with self._changing(Save(self.home, write=True, patience=patience)) as change:
                yield change
        except _SUSPECT as error:
            self._mend(error)
            if not recovery.notice(self.home):
                raise
            raise TamaError(tr("Nothing was changed; run the command again")) from error

    def mend(self) -> None:
        """Read the whole save, and put it right if it is missing, damaged or of an older format."""
        self._folded = False
        recovery.mend(self.home, self._begin)

    # Loading and folding

    def _is_current(self) -> bool:
        return pulse(self.home) == self._pulse and self.clock() >= self._read_at

    def _catch_up(self) -> None:
        if not self._folded:
            locks.wait_for_hooks(self.home)
        # The spool both before and after: a hook may be moving its events into the save, or
        # adding one whose beat the load takes as heard.
        spooled = spool.waiting(self.home)
        stored = self._stored if self._stored and self._is_current() else self._load()
        library = self._content.library(stored.settings.language)
        behind = is_behind(self._now(stored.origin), stored.world, library)
        if stored.has_news or behind or spooled or spool.waiting(self.home):
            try:
                # Whoever stored the news has announced it already.
                save = Save(self.home, write=True, patience=0.25, announce=behind)
                with self._changing(save, wait=False):
                    pass
            except (sqlite3.DatabaseError, OlderFormatError) as error:
                if not backups.is_outside_trouble(error) and self.is_writable:
                    raise
                with self._changing(Scratch(self.home), wait=False):
                    pass
        self._folded = True

    def _write(self, events: Sequence[Event]) -> list[Entry]:
        with self._changing(Save(self.home, write=True)) as change:
            change.events += events
        return change.told

    @contextmanager
    def _changing(self, save: Save, *, wait: bool = True) -> Iterator["Change"]:
        if wait:
            locks.wait_for_hooks(self.home)
        beat_before, read_at = pulse(self.home), self.clock()
        spooled, self._busy = spool.waiting(self.home), True
        try:
            with save:
                spool.store(save, spooled)
                library = self._content.library(self.peek_settings().language)
                now = self._now(origin_of(save.db, self.home))
                change = Change(save, Folding(save.db, library, now, bool(save.get("place"))))
                yield change
                change.told = change.folding.take(change.events)
                stored = self._read(save, change.folding.world)
        finally:
            self._busy = False
        if change.outdates_sessions:
            sessions.wipe(self.home)
        if change.events:
            self.told = change.told
        if save.write:
            spool.clear(self.home, spooled)
        # One more byte in the pulse is our own. Any other is news that we have yet to read.
        beat_after = pulse(self.home)
        self._pulse = beat_after if beat_after[1] == beat_before[1] + save.beats else beat_before
        self._stored, self._read_at, self._folded = stored, read_at, True

    def _load(self, patience: float = 5) -> Stored:
        beat, read_at = pulse(self.home), self.clock()
        with self._for_reading(patience) as save:
            self._stored = self._read(save, tables.read_world(save.db))
        self._pulse, self._read_at = beat, read_at
        return self._stored

    def _read(self, save: Save, world: World) -> Stored:
        chosen = tables.read_settings(save.db) | msgspec.structs.asdict(world.choices)
        return Stored(
            world=world,
            settings=settings.known(chosen),
            recent=tables.read_log(save.db, RECENT_ENTRIES),
            origin=origin_of(save.db, self.home),
            meta=dict(save.db.execute("SELECT key, value FROM meta")),
            has_news=journal.has_news(save.db),
        )

    def _for_reading(self, patience: float = 5) -> Save:
        if self.is_writable:
            return Save(self.home, write=False, patience=patience)
        return Scratch(self.home)

    def _now(self, origin: str) -> Event:
        now = self.clock()
        return Event(at=int(now), offset=utc_offset(now), origin=origin)

    # Mending

    def _guarded(self, attempt: Callable[[], T]) -> T:
        try:
            return attempt()
        except _SUSPECT as error:
            self._mend(error)
        return attempt()

    def _mend(self, error: Exception) -> None:
        harmless = recovery.is_new(self.home) or isinstance(error, OlderFormatError)
        if backups.is_outside_trouble(error) or not (self._may_restore or harmless):
            raise error
        self._stored = None
        self.mend()

    def _begin(self, db: sqlite3.Connection) -> None:
        library = self._content.library(Settings().language)
        waiting = spool.waiting(self.home).values()
        if self.first:
            event = self.first(library)
        else:
            # The egg is laid before the work that has been waiting for it.
            event = eggs.egg(eggs.next_identity(library, None))
            _, event.at, event.offset, _ = min(
                waiting, key=lambda row: row[1], default=("", 0, 0, "")
            )
        first = [event, *hemisphere.news(World(), event.at, event.offset)]
        Folding(db, library, self._now(origin_of(db, self.home)), shared=False).take(first)
        self.began = True


class Change:
    """What one write transaction does."""

    def __init__(self, save: Save, folding: Folding) -> None:
        self.save, self.folding = save, folding
        self.events: list[Event] = []
        self.told: list[Entry] = []
        """Afterwards, what the pet made of the events."""
        self.outdates_sessions = False

    def set(self, values: dict[str, object]) -> None:
        """The pet's settings reach it as an event, like everything else."""
        pets = {key: value for key, value in values.items() if key in Choices.__struct_fields__}
        if pets:
            self.events.append(Choose(msgspec.convert(pets, Choices), list(pets)))
        # A pet that other machines share lives on when one of them is switched off.
        if "enabled" in values and not self.save.get("place"):
            self.events.append(Pause(not values["enabled"]))
        ours = {key: value for key, value in values.items() if key not in pets}
        if ours.keys() & {"labels", "enabled"}:
            # Now, in case of a crash, and again afterwards, for the hooks that run meanwhile.
            sessions.forget(self.save.home)
            self.outdates_sessions = True
        tables.write_settings(self.save.db, tables.read_settings(self.save.db) | ours)
