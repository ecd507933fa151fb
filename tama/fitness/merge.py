"""Making one list of every source's records, the same in whatever order they came."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Mapping, Set
from operator import attrgetter

from msgspec import Struct

from tama.fitness.load import Scale
from tama.fitness.workout import MANUAL, Sport, Workout
from tama.sim.state import HOUR, MINUTE

_WIDEST_ZONE_GAP = 14 * HOUR
_ZONE_STEP = 15 * MINUTE
_WITHOUT_TIMER = ("gpx", "whoop")
"""Their durations include the stops."""
_START = attrgetter("start")


class Effort(Struct):
    """A workout as it counts: the best of the records that describe it."""

    id: str
    record: Workout
    start: int
    end: int
    sport: Sport
    load: int
    """In tenths."""
    basis: int
    twins: list["Effort"] = []

    @property
    def ids(self) -> set[str]:
        return {self.id, *(twin.id for twin in self.twins)}

    @property
    def seconds(self) -> int:
        return self.end - self.start

    def shared(self, start: int, end: int) -> int:
        return min(self.end, end) - max(self.start, start)

    def overlaps(self, start: int, end: int) -> bool:
        return 2 * self.shared(start, end) > min(self.seconds, end - start)

    def resembles(self, other: "Effort") -> bool:
        """Stricter than overlapping: a timer left on all day does not resemble the noon run."""
        longer = max(self.seconds, other.seconds)
        return self.sport == other.sport or 2 * self.shared(other.start, other.end) > longer


class _Timeline:
    """Efforts of which none lies within another, so they end in the order that they start."""

    def __init__(self) -> None:
        self.efforts: list[Effort] = []

    def overlapping(self, effort: Effort) -> Iterator[Effort]:
        index = bisect_left(self.efforts, effort.end, key=_START)
        while index and (earlier := self.efforts[index - 1]).end > effort.start:
            if earlier.overlaps(effort.start, effort.end):
                yield earlier
            index -= 1

    def offer(self, effort: Effort) -> Effort | None:
        """Add the effort if its time is free. Otherwise, return what is there."""
        there = next(self.overlapping(effort), None)
        if there is None:
            insort(self.efforts, effort, key=_START)
        return there


def merge(records: Mapping[str, Workout], removed: Set[str], scale: Scale) -> list[Effort]:
    """The workouts that count, oldest first."""
    efforts = []
    for key, record in sorted(records.items()):
        start = record.instant
        end = start + record.seconds
        efforts.append(Effort(key, record, start, end, record.sport, *scale.load(record)))
    _correct_zones(efforts)
    races = _whole_races(efforts)

    def rank(effort: Effort) -> tuple[int, ...]:
        source = effort.record.source
        rough = source in _WITHOUT_TIMER
        return source == MANUAL, effort.id in races, effort.basis, rough, -effort.load

    timeline = _Timeline()
    for effort in sorted(_without_removed(efforts, removed), key=rank):
        if better := timeline.offer(effort):
            better.twins.append(effort)
            if better.sport == "other" and better.resembles(effort):
                better.sport = effort.sport
    return timeline.efforts


def _without_removed(efforts: list[Effort], removed: Set[str]) -> Iterator[Effort]:
    """A removed workout stays away when another source brings it. One typed in never hides."""
    gone = _Timeline()
    for effort in efforts:
        if effort.id in removed and effort.record.source != MANUAL:
            gone.offer(effort)
    for effort in efforts:
        hidden = any(map(effort.resembles, gone.overlapping(effort)))
        if effort.id not in removed and (effort.record.source == MANUAL or not hidden):
            yield effort


def _whole_races(efforts: list[Effort]) -> set[str]:
    """The entries that are mostly filled by legs of different sports."""
    pieces, races = _Timeline(), set()
    for effort in sorted(efforts, key=attrgetter("seconds")):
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
    zoned.sort(key=_START)
    by_number = {each.record.garmin_id: each for each in zoned if each.record.garmin_id}
    in_place = {effort.start for effort in zoneless}
    for effort in zoneless:
        first = bisect_left(zoned, effort.start - _WIDEST_ZONE_GAP, key=_START)
        last = bisect_right(zoned, effort.start + _WIDEST_ZONE_GAP, key=_START)
        starts = [
            other.start
            for other in zoned[first:last]
            if _could_be_shifted(effort, other)
            and (other.start == effort.start or other.start not in in_place)
        ]
        if twin := by_number.get(effort.record.garmin_id):
            starts = [twin.start]
        if starts:
            shift = min((start - effort.start for start in starts), key=abs)
            effort.start, effort.end = effort.start + shift, effort.end + shift


def _could_be_shifted(one: Effort, other: Effort) -> bool:
    """Zones lie whole quarters of an hour apart, which tells a twin from the ride home."""
    apart = (one.start - other.start) % _ZONE_STEP
    drift, difference = min(apart, _ZONE_STEP - apart), abs(one.seconds - other.seconds)
    # Moving time differs from the timer's, and a spreadsheet may have dropped the seconds.
    close = drift < MINUTE if difference <= 2 else drift == 0 and 10 * difference < one.seconds
    return close and one.sport == other.sport
