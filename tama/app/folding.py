"""Bringing the snapshot up to date with the events, inside one transaction."""

import sqlite3
from collections.abc import Iterable, Sequence

from tama.content.library import Library
from tama.sim import fold, timeline
from tama.sim.events import Event, Keep, LeapUndone
from tama.sim.life import Happening
from tama.sim.log import Entry
from tama.sim.state import DAY, HOUR, Gifts, World
from tama.store import journal
from tama.store import save as tables
from tama.view.voice import Voice

DAYS_KEPT = 4
"""The checkpoint stays this many days with events behind, so that a wrong date can be undone."""


class Folding:
    """`now` is the present time, zone and origin. `shared` says that other machines fold too."""

    def __init__(self, db: sqlite3.Connection, library: Library, now: Event, shared: bool) -> None:
        self._db, self._library, self.now, self._shared = db, library, now, shared
        self.world = tables.read_world(db)

    def take(self, fresh: Sequence[Event] = ()) -> list[Entry]:
        """Fold whatever is new, and then these. Returns what came of these, or else of the rest."""
        if is_behind(self.now, self.world, self._library):
            self._correct_clock()
        news = journal.take_news(self._db)
        foreign = [event for event in news.values() if event.origin]
        if foreign:
            journal.mark_folded(self._db, {seq: e for seq, e in news.items() if e.origin})
            self._fold_in(foreign)
        hooked = {seq: event for seq, event in news.items() if not event.origin}
        ours = self._numbered([*hooked.values(), *fresh])
        journal.mark_folded(self._db, hooked)
        journal.add(self._db, fresh, journal.FOLDED)
        told = self._fold_in(ours) if ours else []
        if not fresh:
            return [entry for entry, _ in told]
        return [entry for entry, each in told if _came_of(each, fresh[0])]

    def settle(self, until: int | None = None) -> None:
        """Move the checkpoint on, at most to `until`, and delete the events that it then holds."""
        days = journal.days(self._db, self.world.at)
        if len(days) <= DAYS_KEPT:
            return
        end = min(days[-DAYS_KEPT], (self.world.at if until is None else until) // DAY)
        if days[0] < end:
            past = timeline.in_order(journal.folded(self._db))
            settled = [event for event in past if event.at < end * DAY]
            checkpoint = tables.read_world(self._db, "checkpoint")
            self._move_checkpoint(fold.fold(checkpoint, settled, self._library.book)[0])

    def restart_from(self, checkpoint: World) -> None:
        """Take another machine's checkpoint, and fold the events that it lacks."""
        self._move_checkpoint(checkpoint)
        self._replay_keeping_gifts()

    def restart_blank(self) -> None:
        self.world = World()
        tables.write_world(self._db, self.world)
        self._move_checkpoint(self.world)

    def unsay(self, origin: str, after: int) -> None:
        """Take back that origin's later events, so that the next fold numbers them afresh."""
        tables.unwrite_log(self._db)
        journal.unnumber(self._db, origin, after)
        self._replay()

    def _numbered(self, events: list[Event]) -> list[Event]:
        """Make them ours. The pet's time never runs backward, so an old one counts as of now."""
        now, (at, origin) = self.now, self._last_in_order()
        # Origins settle a tie, and ours must not come before an event that we have seen.
        latest = max(self.world.at, at + (origin > now.origin))
        farthest = now.at + self._library.book.rules.time.wrong_clock_hours * HOUR
        for number, event in enumerate(events, self.world.has(now.origin) + 1):
            if not 0 < event.at <= farthest:
                event.at, event.offset = now.at, now.offset
            event.at = latest = max(latest, event.at)
            event.origin, event.number = now.origin, number
        return events

    def _last_in_order(self) -> tuple[int, str]:
        return max(((share.at, name) for name, share in self.world.shares.items()), default=(0, ""))

    def _fold_in(self, events: list[Event]) -> list[tuple[Entry, Happening]]:
        events = timeline.in_order(events)
        is_late = (events[0].at, events[0].origin) < self._last_in_order()
        if is_late or any(type(event) is LeapUndone for event in events):
            return self._replay_keeping_gifts()
        return self._fold(self.world, events)

    def _fold(self, world: World, events: Iterable[Event]) -> list[tuple[Entry, Happening]]:
        self.world, happenings = fold.fold(world, events, self._library.book)
        voice = Voice(self.world, self._library)
        told = [(voice.comment(each), each) for each in happenings]
        tables.write_world(self._db, self.world)
        tables.write_log(self._db, ((entry, each.event) for entry, each in told))
        return told

    def _replay(self) -> list[tuple[Entry, Happening]]:
        tables.unwrite_log(self._db)
        checkpoint = tables.read_world(self._db, "checkpoint")
        return self._fold(checkpoint, timeline.in_order(journal.folded(self._db)))

    def _replay_keeping_gifts(self) -> list[tuple[Entry, Happening]]:
        """The past may now go differently, but a gift that the keeper has seen stays theirs."""
        before = self._gifts()
        told, after = self._replay(), self._gifts()
        lost = {
            kind: missing
            for kind, gifts in before.items()
            if (missing := {g: at for g, at in gifts.items() if g not in after.get(kind, ())})
        }
        if lost:
            journal.add(self._db, keep := self._numbered([Keep(lost)]), journal.FOLDED)
            self._fold_in(keep)
        return told

    def _gifts(self) -> Gifts:
        if not self.world.generation:
            return {}
        return fold.look(self.world, self.now, self._library.book)[0].keeper.gifts

    def _correct_clock(self) -> None:
        from tama.sim import wrong_clock

        past, now = timeline.in_order(journal.folded(self._db)), self.now
        event = wrong_clock.correction(tables.read_world(self._db, "checkpoint"), past, now)
        event.origin, event.number = now.origin, self.world.has(now.origin) + 1
        if isinstance(event, LeapUndone):
            journal.add(self._db, [event], journal.FOLDED)
            self._replay()
        elif not self._shared:  # One machine's wrong clock must not move the others' pet.
            self._move_checkpoint(self.world)
            journal.add(self._db, [event], journal.FOLDED)
            self._fold(self.world, [event])

    def _move_checkpoint(self, checkpoint: World) -> None:
        tables.write_world(self._db, checkpoint, "checkpoint")
        journal.drop_settled(self._db, checkpoint)


def is_behind(now: Event, world: World, library: Library) -> bool:
    """Whether the system's clock is so far behind the pet's that one of them was wrong."""
    return world.at - now.at > library.book.rules.time.wrong_clock_hours * HOUR


def _came_of(happening: Happening, first: Event) -> bool:
    """Of that event or a later one of its origin, and not of the minutes before it."""
    event = happening.event
    return event.origin == first.origin and event.number - happening.by_time >= first.number
