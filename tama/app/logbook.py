"""From the workouts in the save to a reading, without going through ten years of them each time.

What the older days add up to is kept as a tally, one a year and the latest. They are only a cache:
one is dropped when a change reaches back to its days, and all when the rules, the settings or the
time zone are other ones.
"""

import time
from bisect import bisect_left
from operator import attrgetter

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
_YEAR = 365
_DAY_OF = attrgetter("day")


class _Cache(Struct):
    basis: str
    tallies: list[Tally]


class Logbook:
    """The workouts from the day `since` on, and some before. By default, all of them."""

    def __init__(self, ledger: Ledger, save: Save, since: int = 0) -> None:
        settings, self._rules = ledger.settings, ledger.rules.fitness
        self._save, self._now, self._goal = save, int(ledger.clock()), settings.goal
        self._scale = Scale(self._rules, settings.resting_hr, settings.max_hr)
        self._basis = tag(repr((self._scale, self._goal, time.tzname, time.timezone)))
        self._tallies = self._cached(min(since, day_of(self._now)))

    @property
    def _past(self) -> Tally | None:
        return self._tallies[-1] if self._tallies else None

    def efforts(self) -> list[Effort]:
        """Those that count, oldest first."""
        first = self._past.day - WEEK if self._past else 0
        rows = tables.read_records(self._save.db, Workout, max(0, first - _REACH_DAYS) * DAY)
        records = {key: record for key, record, _, _ in rows}
        standings = {key: Standing(removed, listed) for key, _, removed, listed in rows}
        return merge(records, standings, self._scale)

    def tallied_and_rest(self) -> tuple[int, list[Effort]]:
        """How many workouts the older days have, and those that came after."""
        if not (past := self._past):
            return 0, self.efforts()
        return past.workouts, [each for each in self.efforts() if day_of(each.start) >= past.day]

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
            self._tallies.pop()  # The newest were taken away, and the chart needs older ones.
            return self.reading(self.efforts())
        if not (self._past or workouts):
            self._save.put(_CACHE, "")
            return None
        past = self._tally_up(min(newest, day_of(self._now)) - _OPEN_DAYS, workouts, covered)
        reach = [int(self._save.get(CHECKED) or 0), *(each.end for each in efforts[-1:])]
        reach += [instant_of((max(covered) + 1) * DAY)] if covered else []
        whole = self._replay(past, newest + 1, workouts, covered)
        return vitality.reading_of(whole, workouts, min(self._now, max(reach)))

    def _tally_up(self, settled: int, workouts: list[Exercise], covered: set[int]) -> Tally:
        tallies = [*self._tallies] or [vitality.begin(workouts, self._rules)]
        for until in (*range((tallies[-1].day // _YEAR + 1) * _YEAR, settled, _YEAR), settled):
            tallies.append(self._replay(tallies[-1], until, workouts, covered))
        latest = tallies[-1]
        yearly = {each.day: each for each in tallies if not each.day % _YEAR}
        kept = [each for each in (yearly | {latest.day: latest}).values() if each.workouts]
        self._save.put(_CACHE, msgspec.json.encode(_Cache(self._basis, kept)).decode())
        return latest

    def _replay(
        self, past: Tally, until: int, workouts: list[Exercise], covered: set[int]
    ) -> Tally:
        first, end = (bisect_left(workouts, day, key=_DAY_OF) for day in (past.day - WEEK, until))
        return vitality.replay(past, until, workouts[first:end], covered, self._goal, self._rules)

    def _training(self, effort: Effort) -> Exercise:
        day, points = day_of(effort.start), self._scale.points(effort)
        return Exercise(effort.end, day, effort.seconds, effort.sport, effort.load, points)

    def _cached(self, since: int) -> list[Tally]:
        try:
            cache = msgspec.json.decode(self._save.get(_CACHE) or "", type=_Cache)
        except msgspec.DecodeError:
            return []
        tallies = cache.tallies if cache.basis == self._basis else []
        return [tally for tally in tallies if since >= tally.day + _REACH_DAYS]


def forget_tally(save: Save) -> None:
    save.put(_CACHE, "")
