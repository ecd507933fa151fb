"""The keeper's workouts in the save, and how they reach the pet.

Every change stores a fresh reading in the same transaction, so nothing else reads a workout.
"""

import os
import sys
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tama.app.ledger import Change, Ledger
from tama.base.errors import TamaError
from tama.fitness import connections
from tama.fitness.load import Scale
from tama.fitness.merge import Effort, merge
from tama.fitness.workout import (
    EARLIEST,
    LATEST,
    MANUAL,
    Findings,
    Sport,
    Workout,
    day_of,
    instant_of,
)
from tama.sim import vitality
from tama.sim.events import Fitness
from tama.sim.state import DAY, HOUR, MINUTE
from tama.store import workouts as tables
from tama.store.save import Save
from tama.text.words import tr

SHORTEST_ID = 4
_CHECKED = "fitness_checked_at"


class History(Struct):
    """Everything about training that moves to another machine."""

    workouts: list[Workout] = []
    removed: list[Workout] = []
    covered: list[Annotated[int, Meta(ge=EARLIEST // DAY, le=LATEST // DAY)]] = []


class Outcome(Struct):
    new: int
    known: int
    removed: int
    """How many of the records describe a workout that was removed."""


def efforts(ledger: Ledger, save: Save) -> list[Effort]:
    """The workouts that count, oldest first."""
    scale = Scale(ledger.rules.fitness, ledger.settings.resting_hr, ledger.settings.max_hr)
    return merge(*tables.read_records(save.db, Workout), scale)


def refresh(ledger: Ledger) -> None:
    """Work vitality out again, after a change to the settings or the save."""
    with ledger.change() as change:
        _send_reading(ledger, change, efforts(ledger, change.save))


def take_in(ledger: Ledger, found: Findings) -> Outcome:
    """Store what was found."""
    arrived = {workout.id: workout for workout in found.workouts}
    with ledger.change() as change:
        save = change.save
        before = set(tables.read_records(save.db, Workout)[0])
        tables.add_records(save.db, arrived)
        tables.add_covered(save.db, found.covered)
        if found.current:
            save.put(_CHECKED, str(int(ledger.clock())))
        merged = efforts(ledger, save)
        _send_reading(ledger, change, merged)
    keys = set(arrived)
    touched = [ids for effort in merged if (ids := effort.ids) & keys]
    new = sum(before.isdisjoint(ids) for ids in touched)
    return Outcome(new, len(touched) - new, len(keys.difference(*touched)))


def log(ledger: Ledger, minutes: int, sport: Sport, start: int | None) -> tuple[Effort, bool]:
    """Add a workout, and say if it is new. One that is already there stays as it is.

    Without a start it has just ended, or it came before the others that were just logged.
    """
    seconds = minutes * MINUTE
    workout = Workout(start or int(ledger.clock()) - seconds, seconds, sport, MANUAL)
    with ledger.change() as change:
        save = change.save
        for other in reversed(efforts(ledger, save)):
            span = workout.start, workout.start + seconds
            if start is None and other.record.source == MANUAL and other.shared(*span) > 0:
                workout = replace(workout, start=other.start - seconds)
            elif other.overlaps(*span):
                return other, False
        tables.add_records(save.db, {workout.id: workout})
        tables.mark_removed(save.db, [workout.id], removed=False)
        merged = efforts(ledger, save)
        _send_reading(ledger, change, merged)
    key = workout.id
    return next(effort for effort in merged if key in effort.ids), True


def rest(ledger: Ledger) -> range:
    """Cover the days from the newest data to today, and return them."""
    with ledger.change() as change:
        save = change.save
        merged, today = efforts(ledger, save), day_of(ledger.clock())
        if not merged:
            return range(0)
        newest = max(day_of(merged[-1].start), *tables.read_covered(save.db), 0)
        days = range(min(newest, today), today + 1)
        tables.add_covered(save.db, days)
        _send_reading(ledger, change, merged)
    return days


def remove(ledger: Ledger, typed: str) -> Effort:
    """Take away the workout whose id, from any of its sources, starts with this."""
    prefix = typed.strip().lower()
    with ledger.change() as change:
        save = change.save
        chosen = [
            effort
            for effort in efforts(ledger, save)
            if len(prefix) >= SHORTEST_ID and any(key.startswith(prefix) for key in effort.ids)
        ]
        if not chosen:
            raise TamaError(tr("No workout has the id '{id}'; see tama fit list", id=typed[:40]))
        if len(chosen) > 1:
            raise TamaError(tr("Several ids start with '{id}'; type more of it", id=typed))
        effort = chosen[0]
        twins = [twin.id for twin in effort.twins if effort.resembles(twin)]
        tables.mark_removed(save.db, [effort.id, *twins])
        _send_reading(ledger, change, efforts(ledger, save))
    return effort


def read_history(save: Save) -> History:
    records, removed = tables.read_records(save.db, Workout)
    return History(
        sorted(record for key, record in records.items() if key not in removed),
        sorted(records[key] for key in removed),
        sorted(tables.read_covered(save.db)),
    )


def merge_history(save: Save, history: History) -> None:
    """Add another save's training. A workout removed in either stays removed. Then `refresh`."""
    tables.add_records(save.db, {each.id: each for each in history.workouts + history.removed})
    tables.mark_removed(save.db, [each.id for each in history.removed])
    tables.add_covered(save.db, history.covered)


def sync_in_background(ledger: Ledger) -> None:
    """For open views: start a detached `tama fit sync` if one is due."""
    now, reading = ledger.clock(), ledger.world.reading
    fresh = reading and now - reading.data_at <= ledger.rules.fitness.aged_hours * HOUR
    if fresh or not ledger.settings.enabled:
        return
    with suppress(OSError):  # A view has no better use for the error than to try again later.
        if connections.names(ledger.home) and connections.claim_attempt(ledger.home, now):
            _start_sync(ledger)


def _start_sync(ledger: Ledger) -> None:
    import subprocess
    import threading

    home = {"TAMA_HOME": ledger.home.data} if ledger.home.data == ledger.home.config else {}
    child = subprocess.Popen(
        # -P, or a folder named tama where the view was opened would be run instead.
        [sys.executable, "-P", "-m", "tama", "fit", "sync"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | home,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    threading.Thread(target=child.wait, daemon=True).start()


def _send_reading(ledger: Ledger, change: Change, merged: list[Effort]) -> None:
    now, save = int(ledger.clock()), change.save
    # A clock that was once wrong may have covered days that have not come yet.
    today = day_of(now)
    covered = {day for day in tables.read_covered(save.db) if day <= today}
    workouts = [
        vitality.Training(each.end, day_of(each.start), each.seconds, each.sport, each.load)
        for each in merged
    ]
    reach = [int(save.get(_CHECKED) or 0), *(each.end for each in merged[-1:])]
    if covered:
        reach.append(instant_of((max(covered) + 1) * DAY))
    goal, data_at = ledger.settings.goal, min(now, max(reach))
    reading = vitality.read(workouts, covered, goal, ledger.rules.fitness, data_at)
    change.events.append(Fitness(reading))
