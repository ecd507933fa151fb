"""From the workouts in the save to a reading, without going through ten years of them each time.

What the older days add up to is kept as a tally. It is only a cache: it is dropped when a change
reaches back to those days, or when the rules, the settings or the time zone are other ones.
"""

import time

import msgspec
from msgspec import Struct

from tama.app.ledger import Ledger
from tama.base.days import day_of
from tama.base.tags import tag
from tama.fitness.effort import Effort
from tama.fitness.load import Scale
from tama.fitness.merge import merge
from tama.fitness.versions import Standing
from tama.fitness.workout import LONGEST_DAYS, Workout, instant_of
from tama.sim import vitality
from tama.sim.state import DAY, Reading
from tama.sim.vitality import CHART_DAYS, WEEK, Exercise, Tally
from tama.store import workouts as tables
from tama.store.save import Save

CHECKED = "fitness_checked_at"
"""When a service last had nothing newer."""
_CACHE = "fitness_tally"
_OPEN_DAYS = 45
"""These stay out of the tally, since a sync goes over them again."""
_REACH_DAYS = LONGEST_DAYS + 2
"""How far from itself a record can change which others count."""


class _Cache(Struct):
    basis: str
    tally: Tally


class Logbook:
    """The workouts from the day `since` on, and some before. By default, all of them."""

    def __init__(self, ledger: Ledger, save: Save, since: int = 0) -> None:
        settings, self._rules = ledger.settings, ledger.rules.fitness
        self._save, self._now, self._goal = save, int(ledger.clock()), settings.goal
        self._scale = Scale(self._rules, settings.resting_hr, settings.max_hr)
        self._basis = tag(repr((self._scale, self._goal, time.tzname, time.timezone)))
        self._past = self._cached(min(since, day_of(self._now)))

    def efforts(self) -> list[Effort]:
        """Those that count, oldest first."""
        first = self._past.day - WEEK if self._past else 0
        rows = tables.read_records(self._save.db, Workout, max(0, first - _REACH_DAYS) * DAY)
        records = {key: record for key, record, _, _ in rows}
        standings = {key: Standing(removed, listed) for key, _, removed, listed in rows}
        return merge(records, standings, self._scale)

    def covered(self) -> set[int]:
        """A clock that was once wrong may have covered days that have not come yet."""
        days = tables.read_covered(self._save.db, self._past.day if self._past else 0)
        today = day_of(self._now)
        return {day for day in days if day <= today}

    def reading(self, efforts: list[Effort]) -> Reading | None:
        """None without a workout. The tally moves up, so this must follow every change."""
        workouts, covered = list(map(self._training, efforts)), self.covered()
        newest = max(covered.union(each.day for each in workouts), default=0)
        if self._past and newest < self._past.day + CHART_DAYS:
            self._past = None  # The newest were taken away, and the chart needs older ones.
            return self.reading(self.efforts())
        if not (self._past or workouts):
            self._save.put(_CACHE, "")
            return None
        given = workouts, covered, self._goal, self._rules
        settled = min(newest, day_of(self._now)) - _OPEN_DAYS
        past = self._past or vitality.begin(workouts, self._rules)
        past = vitality.replay(past, settled, *given)
        cache = msgspec.json.encode(_Cache(self._basis, past)).decode() if past.workouts else ""
        self._save.put(_CACHE, cache)
        reach = [int(self._save.get(CHECKED) or 0), *(each.end for each in efforts[-1:])]
        reach += [instant_of((max(covered) + 1) * DAY)] if covered else []
        whole = vitality.replay(past, newest + 1, *given)
        return vitality.reading_of(whole, workouts, min(self._now, max(reach)))

    def _training(self, effort: Effort) -> Exercise:
        day, points = day_of(effort.start), self._scale.points(effort)
        return Exercise(effort.end, day, effort.seconds, effort.sport, effort.load, points)

    def _cached(self, since: int) -> Tally | None:
        try:
            cache = msgspec.json.decode(self._save.get(_CACHE) or "", type=_Cache)
        except msgspec.DecodeError:
            return None
        is_good = cache.basis == self._basis and since >= cache.tally.day + _REACH_DAYS
        return cache.tally if is_good else None


def forget_tally(save: Save) -> None:
    save.put(_CACHE, "")
