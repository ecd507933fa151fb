"""The keeper's workouts in the save, and how they reach the pet.

Every change stores a fresh reading in the same transaction, so nothing else reads a workout.
"""

import os
import sys
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tama.app.app import App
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
from tama.signals import stamped
from tama.sim import vitality
from tama.sim.state import DAY, HOUR, MINUTE
from tama.store import workouts as tables
from tama.store.save import Save
from tama.text.words import tr
from tama.view.model import Remark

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


def efforts(app: App, save: Save) -> list[Effort]:
    """The workouts that count, oldest first."""
    scale = Scale(app.rules.fitness, app.settings.resting_hr, app.settings.max_hr)
    return merge(*tables.read_records(save.db, Workout), scale)


def refresh(app: App) -> list[Remark]:
    """Work vitality out again, after a change to the settings or the save."""
    with app.save() as save:
        _send_reading(app, save, efforts(app, save))
    return app.fold()


def take_in(app: App, found: Findings) -> Outcome:
    """Store what was found. `app.fold()` then tells the pet, as after the functions below."""
    arrived = {workout.id: workout for workout in found.workouts}
    with app.save() as save:
        before = set(tables.read_records(save.db, Workout)[0])
        tables.add_records(save.db, arrived)
        tables.add_covered(save.db, found.covered)
        if found.current:
            save.put(_CHECKED, str(int(app.clock())))
        merged = efforts(app, save)
        _send_reading(app, save, merged)
    keys = set(arrived)
    touched = [ids for effort in merged if (ids := effort.ids) & keys]
    new = sum(before.isdisjoint(ids) for ids in touched)
    return Outcome(new, len(touched) - new, len(keys.difference(*touched)))


def log(app: App, minutes: int, sport: Sport, start: int | None) -> tuple[Effort, bool]:
    """Add a workout, and say if it is new. One that is already there stays as it is.

    Without a start it has just ended, or it came before the others that were just logged.
    """
    seconds = minutes * MINUTE
    workout = Workout(start or int(app.clock()) - seconds, seconds, sport, MANUAL)
    with app.save() as save:
        for other in reversed(efforts(app, save)):
            span = workout.start, workout.start + seconds
            if start is None and other.record.source == MANUAL and other.shared(*span) > 0:
                workout = replace(workout, start=other.start - seconds)
            elif other.overlaps(*span):
                return other, False
        tables.add_records(save.db, {workout.id: workout})
        tables.mark_removed(save.db, [workout.id], removed=False)
        merged = efforts(app, save)
        _send_reading(app, save, merged)
    key = workout.id
    return next(effort for effort in merged if key in effort.ids), True


def rest(app: App) -> range:
    """Cover the days from the newest data to today, and return them."""
    with app.save() as save:
        merged, today = efforts(app, save), day_of(app.clock())
        if not merged:
            return range(0)
        newest = max(day_of(merged[-1].start), *tables.read_covered(save.db), 0)
        days = range(min(newest, today), today + 1)
        tables.add_covered(save.db, days)
        _send_reading(app, save, merged)
    return days


def remove(app: App, typed: str) -> Effort:
    """Take away the workout whose id, from any of its sources, starts with this."""
    prefix = typed.strip().lower()
    with app.save() as save:
        chosen = [
            effort
            for effort in efforts(app, save)
            if len(prefix) >= SHORTEST_ID and any(key.startswith(prefix) for key in effort.ids)
        ]
        if not chosen:
            raise TamaError(tr("No workout has the id '{id}'; see tama fit list", id=typed[:40]))
        if len(chosen) > 1:
            raise TamaError(tr("Several ids start with '{id}'; type more of it", id=typed))
        effort = chosen[0]
        twins = [twin.id for twin in effort.twins if effort.resembles(twin)]
        tables.mark_removed(save.db, [effort.id, *twins])
        _send_reading(app, save, efforts(app, save))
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


def sync_in_background(app: App) -> None:
    """For open views: start a detached `tama fit sync` if one is due."""
    now, reading = app.clock(), app.world.reading
    fresh = reading and now - reading.data_at <= app.rules.fitness.aged_hours * HOUR
    if fresh or not app.settings.enabled:
        return
    with suppress(OSError):  # A view has no better use for the error than to try again later.
        if connections.names(app.home) and connections.claim_attempt(app.home, now):
            _start_sync(app)


def _start_sync(app: App) -> None:
    import subprocess
    import threading

    home = {"TAMA_HOME": app.home.data} if app.home.data == app.home.config else {}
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


def _send_reading(app: App, save: Save, merged: list[Effort]) -> None:
    now = int(app.clock())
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
    goal, data_at = app.settings.goal, min(now, max(reach))
    reading = vitality.read(workouts, covered, goal, app.rules.fitness, data_at)
    save.add([stamped("fitness", now, **(msgspec.to_builtins(reading) or {}))])
