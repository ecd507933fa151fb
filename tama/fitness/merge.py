"""Making one list of every source's records, the same in whatever order they came."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from operator import attrgetter

from tama.base.days import day_of
from tama.fitness.effort import START, Effort, Timeline, crowds
from tama.fitness.load import Scale
from tama.fitness.misread import misread
from tama.fitness.versions import Standing, outdated, still_standing
from tama.fitness.workout import MANUAL, Workout
from tama.sim.state import DAY, HOUR, MINUTE

_WIDEST_ZONE_GAP = 14 * HOUR
_ZONE_STEP = 15 * MINUTE
_WITHOUT_TIMER = ("gpx", "whoop")
"""Their durations include the stops."""


def merge(
    records: Mapping[str, Workout], standings: Mapping[str, Standing], scale: Scale
) -> list[Effort]:
    """The workouts that count, oldest first."""
    efforts = []
    for key in sorted(records.keys() - misread(records, standings)):
        record = records[key]
        start = record.instant
        end = start + record.seconds
        efforts.append(Effort(key, record, start, end, record.sport, *scale.load(record)))
    _correct_zones([effort for effort in efforts if not effort.record.timeless])
    newest = outdated(efforts, standings)
    standing = list(still_standing(efforts, standings, newest))
    races = _whole_races([effort for effort in standing if not effort.record.timeless])
    corrected = {
        newest[old.id].id
        for old in efforts
        if old.id in newest and _was_edited(old, newest[old.id])
    }

    def rank(effort: Effort) -> tuple[int, ...]:
        source, key = effort.record.source, effort.id
        rough = source in _WITHOUT_TIMER
        return (
            source == MANUAL,
            key in races,
            key not in corrected,
            effort.basis,
            rough,
            -effort.load,
        )

    timeline, timeless = Timeline(), []
    for effort in sorted(standing, key=rank):
        if effort.record.timeless:
            timeless.append(effort)
        elif better := timeline.offer(effort):
            _join(better, effort)
    return _with_timeless(_without_parts(timeline.efforts), timeless)


def _was_edited(old: Effort, new: Effort) -> bool:
    """What the keeper cropped or retyped in one place beats the untouched copies in others."""
    if new.record.source == "gpx":
        return False
    return not new.may_be(old) or (new.seconds < old.seconds and not new.is_as_long(old, 90))


def _join(better: Effort, twin: Effort) -> None:
    better.twins += [twin, *twin.twins]
    if better.sport == "other" and better.resembles(twin):
        better.sport = twin.sport


def _without_parts(efforts: list[Effort]) -> list[Effort]:
    """An outing with a long stop is one workout in one source, and may be two in another."""
    kept, unfinished = [], list[tuple[Effort, Effort]]()
    for effort in efforts:
        unfinished = [
            (whole, record)
            for whole, record in unfinished
            if record.end + record.record.stopped > effort.start
        ]
        if whole := next((whole for whole, record in unfinished if record.includes(effort)), None):
            _join(whole, effort)
            continue
        kept.append(effort)
        unfinished += [
            (effort, record)
            for record in (effort, *effort.twins)
            if record.record.stopped and record.is_as_long(effort, 80)
        ]
    return kept


def _with_timeless(efforts: list[Effort], timeless: list[Effort]) -> list[Effort]:
    """Add the workouts that have only a date, unless another source has a similar one that day."""
    if not timeless:
        return efforts
    by_day = defaultdict[int, list[Effort]](list)
    for effort in efforts:
        by_day[day_of(effort.start)].append(effort)
    for effort in timeless:
        day, source = by_day[day_of(effort.start)], effort.record.source
        likely = [
            other
            for other in day
            if other.fits_day_of(effort)
            and all(each.record.source != source for each in (other, *other.twins))
        ]
        if likely:
            _join(min(likely, key=lambda other: abs(other.seconds - effort.seconds)), effort)
        else:
            day.append(effort)
    return sorted((effort for day in by_day.values() for effort in day), key=START)


def _whole_races(efforts: list[Effort]) -> set[str]:
    """The ids of entries, such as a whole triathlon, whose legs are also listed one by one."""
    pieces, races = Timeline(), set()
    mixed = (crowd for crowd in crowds(efforts) if len({each.sport for each in crowd}) > 1)
    for effort in sorted(chain(*mixed), key=attrgetter("seconds", "id")):
        if effort.record.source != MANUAL and pieces.offer(effort):
            legs = list(pieces.overlapping(effort))
            filled = 2 * sum(effort.shared(leg.start, leg.end) for leg in legs) > effort.seconds
            if filled and len({leg.sport for leg in legs}) > 1:
                races.add(effort.id)
    return races


def _correct_zones(efforts: list[Effort]) -> None:
    """Move a zoneless record that was made on a journey to the time of its twin with a zone."""
    zoneless = [effort for effort in efforts if effort.record.zoneless]
    zoned = [each for each in efforts if not each.record.zoneless and each.record.source != MANUAL]
    zoned.sort(key=START)
    by_number = {each.record.garmin_id: each for each in zoned if each.record.garmin_id}
    in_place = {effort.start for effort in zoneless}
    for effort in zoneless:
        first = bisect_left(zoned, effort.start - _WIDEST_ZONE_GAP, key=START)
        last = bisect_right(zoned, effort.start + _WIDEST_ZONE_GAP, key=START)
        starts = [
            other.start
            for other in zoned[first:last]
            if _could_be_shifted(effort, other)
            and (other.start == effort.start or other.start not in in_place)
        ]
        twin = by_number.get(effort.record.garmin_id)
        if twin and abs(twin.start - effort.start) < DAY:
            starts = [twin.start]
        if starts:
            shift = min((start - effort.start for start in starts), key=abs)
            effort.start, effort.end = effort.start + shift, effort.end + shift


def _could_be_shifted(one: Effort, other: Effort) -> bool:
    """Whether two records may be one workout, read in different time zones.

    Zones differ by whole quarters of an hour, which two separate rides seldom do.
    """
    apart = (one.start - other.start) % _ZONE_STEP
    drift, difference = min(apart, _ZONE_STEP - apart), abs(one.seconds - other.seconds)
    # Moving time differs from the timer's, and a spreadsheet may have dropped the seconds.
    close = drift < MINUTE if difference <= 2 else drift == 0 and 10 * difference < one.seconds
    return close and one.sport == other.sport
