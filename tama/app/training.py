"""The keeper's workouts in the save, and how they reach the pet.

Every change stores a fresh reading in the same transaction, so nothing else reads a workout.
"""

from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tama.app import background
from tama.app.ledger import Change, Ledger
from tama.app.logbook import CHECKED, Logbook, forget_tally
from tama.base.days import day_of
from tama.base.errors import TamaError
from tama.fitness import connections
from tama.fitness.effort import Effort
from tama.fitness.workout import EARLIEST, LATEST, MANUAL, Findings, Workout
from tama.sim.events import Fitness
from tama.sim.state import DAY, HOUR
from tama.store import workouts as tables
from tama.store.save import Save
from tama.text.words import tr

SHORTEST_ID = 4
Times = dict[str, Annotated[int, Meta(ge=-(2**62), le=2**62)]]


class History(Struct):
    """Everything about training that moves to another machine. Any order of merging will do."""

    workouts: list[Workout] = []
    removed: list[Workout] = []
    covered: list[Annotated[int, Meta(ge=EARLIEST // DAY, le=LATEST // DAY)]] = []
    removed_at: Times = {}
    listed_at: Times = {}
    """By id, the two times of each record's `Standing`."""


class Outcome(Struct):
    new: int
    known: int
    removed: int
    """How many of the records describe a workout that was removed or corrected."""
    ruled_out: int
    """How many stored records turned out not to be training."""


def efforts(ledger: Ledger, save: Save) -> list[Effort]:
    """The workouts that count, oldest first."""
    return Logbook(ledger, save).efforts()


def newest(ledger: Ledger, save: Save, count: int) -> tuple[list[Effort], int]:
    """The last so many of the workouts that count, and how many count in all."""
    earlier, recent = Logbook(ledger, save, day_of(ledger.clock())).tallied_and_rest()
    if earlier and len(recent) < count:
        earlier, recent = 0, efforts(ledger, save)
    return recent[-count:], earlier + len(recent)


def refresh(ledger: Ledger) -> None:
    """Work vitality out again, after a change to the settings or the save."""
    with ledger.change() as change:
        refresh_in(ledger, change)


def refresh_in(ledger: Ledger, change: Change) -> None:
    _send_reading(change, Logbook(ledger, change.save, day_of(ledger.clock())))


def take_in(ledger: Ledger, found: Findings, notes: dict[str, str] | None = None) -> Outcome:
    """Store what was found, and in the same transaction the `notes` of where it came from."""
    arrived, now = {workout.id: workout for workout in found.workouts}, ledger.clock()
    days = [each.start // DAY for each in arrived.values()]
    with ledger.change() as change:
        save = change.save
        mistaken = ruled_out(save, found)
        days += [each.start // DAY for each in mistaken.values()]
        since = min((day_of(now), *days, *found.covered, *found.withdrawn.values()))
        added = tables.add_records(save.db, arrived)
        tables.add_covered(save.db, found.covered)
        written = {key: found.written.get(each, 0) for key, each in arrived.items()}
        denied = {key: -found.ruled_out[each.span] for key, each in mistaken.items()}
        tables.merge_marks(save.db, "listed", written | denied)
        tables.set_marks(save.db, "listed", mistaken if found.is_live else (), False, now)
        tables.set_marks(save.db, "listed", arrived if found.is_live else (), True, now)
        tables.set_marks(save.db, "listed", found.withdrawn, False, now)
        for key, value in (notes or {}).items():
            save.put(key, value)
        if found.current:
            save.put(CHECKED, str(int(now)))
        merged = _send_reading(change, Logbook(ledger, save, since))
    keys = set(arrived)
    touched = [ids for effort in merged if (ids := effort.ids) & keys]
    new = sum(ids <= added for ids in touched)
    return Outcome(new, len(touched) - new, len(keys.difference(*touched)), len(mistaken))


def ruled_out(save: Save, found: Findings) -> dict[str, Workout]:
    """The stored records that their source now shows not to be training, by id."""
    if not found.ruled_out:
        return {}
    rows = tables.read_records(save.db, Workout, min(start for _, start, _ in found.ruled_out))
    arrived = set(found.workouts)
    return {
        key: record
        for key, record, _, listed in rows
        if record.span in found.ruled_out
        and record not in arrived
        and listed >= 0
        and (found.is_live or listed < found.ruled_out[record.span])
    }


def log(ledger: Ledger, workout: Workout, *, movable: bool = False) -> tuple[Effort, bool]:
    """Add a workout, and say if it is new. One that is already there stays as it is.

    A `movable` one was given no start, so it goes before the others that were just logged.
    """
    with ledger.change() as change:
        db = change.save.db
        for other in reversed(Logbook(ledger, change.save, day_of(workout.start)).efforts()):
            typed = other.record.source == MANUAL and not other.record.timeless
            if (
                movable
                and typed
                and other.shared(workout.start, workout.start + workout.seconds) > 0
            ):
                workout = replace(workout, start=other.start - workout.seconds)
            elif _is_there(workout, other):
                return other, False
        key = workout.id
        if not tables.add_records(db, {key: workout}):
            tables.set_marks(db, "removed", [key], False, ledger.clock())
        merged = _send_reading(change, Logbook(ledger, change.save, day_of(workout.start)))
    effort = next(effort for effort in merged if key in effort.ids)
    return effort, effort.id == key


def _is_there(workout: Workout, other: Effort) -> bool:
    if workout.timeless:
        is_same = (other.sport, other.seconds) == (workout.sport, workout.seconds)
        return is_same and day_of(other.start) == day_of(workout.start)
    span = workout.start, workout.start + workout.seconds
    return not other.record.timeless and other.overlaps(*span)


def rest(ledger: Ledger) -> range:
    """Cover the days from the newest data to today, and return them."""
    with ledger.change() as change:
        today, reading = day_of(ledger.clock()), ledger.world.reading
        if not reading:
            return range(0)
        days = range(min(reading.day, today), today + 1)
        tables.add_covered(change.save.db, days)
        _send_reading(change, Logbook(ledger, change.save, days[0]))
    return days


def remove(ledger: Ledger, typed: str) -> Effort:
    """Take away the workout whose id, from any of its sources, starts with this."""
    prefix = typed.strip().lower()
    with ledger.change() as change:
        is_id = len(prefix) >= SHORTEST_ID and prefix.isascii()
        start = tables.earliest_start(change.save.db, prefix) if is_id else None
        near = Logbook(ledger, change.save, start // DAY - 1).efforts() if start else []
        chosen = [each for each in near if any(key.startswith(prefix) for key in each.ids)]
        if not chosen:
            raise TamaError(tr("No workout has the id '{id}'; see tama fit list", id=typed[:40]))
        if len(chosen) > 1:
            raise TamaError(tr("Several ids start with '{id}'; type more of it", id=typed))
        effort = chosen[0]
        twins = [twin.id for twin in effort.twins if effort.resembles(twin)]
        tables.set_marks(change.save.db, "removed", [effort.id, *twins], True, ledger.clock())
        _send_reading(change, Logbook(ledger, change.save, day_of(effort.start) - 1))
    return effort


def read_history(save: Save) -> History:
    rows = sorted(tables.read_records(save.db, Workout), key=lambda row: row[1])
    return History(
        [record for _, record, removed, _ in rows if removed <= 0],
        [record for _, record, removed, _ in rows if removed > 0],
        sorted(tables.read_covered(save.db)),
        {key: removed for key, _, removed, _ in rows if removed},
        {key: listed for key, _, _, listed in rows if listed},
    )


def merge_history(save: Save, history: History) -> None:
    """Add another save's training. The later word on each record wins. Then `refresh`."""
    changes = save.db.total_changes
    tables.add_records(save.db, {each.id: each for each in history.workouts + history.removed})
    undated = {each.id: 1 for each in history.removed}  # As 1.0.0 exported them.
    tables.merge_marks(save.db, "removed", undated | history.removed_at)
    tables.merge_marks(save.db, "listed", history.listed_at)
    tables.add_covered(save.db, history.covered)
    if save.db.total_changes != changes:
        forget_tally(save)


def sync_in_background(ledger: Ledger) -> None:
    """For open views: start a detached `tama fit sync` if one is due."""
    now, reading = ledger.clock(), ledger.world.reading
    fresh = reading and now - reading.data_at <= ledger.rules.fitness.aged_hours * HOUR
    if fresh or not ledger.settings.enabled:
        return
    with suppress(OSError):  # A view has no better use for the error than to try again later.
        if connections.names(ledger.home) and connections.claim_attempt(ledger.home, now):
            background.start(ledger.home, "fit", "sync")


def _send_reading(change: Change, logbook: Logbook) -> list[Effort]:
    merged = logbook.efforts()
    change.events.append(Fitness(logbook.reading(merged)))
    return merged
