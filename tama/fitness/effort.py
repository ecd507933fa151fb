"""An effort is one real workout. Several sources' records of it are called its twins."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from operator import attrgetter

from msgspec import Struct

from tama.fitness.workout import Sport, Workout

START = attrgetter("start")


class Effort(Struct):
    """The best of the records that describe a workout."""

    id: str
    record: Workout
    start: int
    end: int
    """Where it would end without its stops."""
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

    def is_as_long(self, other: "Effort", percent: int) -> bool:
        """Whether the shorter is at least this share of the longer."""
        return 100 * min(self.seconds, other.seconds) >= percent * max(self.seconds, other.seconds)

    def may_be(self, other: "Effort") -> bool:
        """Whether the sports agree, as far as they are known."""
        return self.sport == other.sport or "other" in (self.sport, other.sport)

    def resembles(self, other: "Effort") -> bool:
        """Stricter than overlapping: a timer left on all day does not resemble the noon run."""
        if self.sport == other.sport and self.is_as_long(other, 25):
            return True
        if self.record.timeless or other.record.timeless:
            return self.fits_day_of(other)
        return 2 * self.shared(other.start, other.end) > max(self.seconds, other.seconds)

    def fits_day_of(self, other: "Effort") -> bool:
        """Whether two workouts of one day may be the same, when one has no time of day.

        The lengths need only be alike, because people round them and include their stops.
        """
        return self.may_be(other) and self.is_as_long(other, 60)

    def includes(self, part: "Effort") -> bool:
        """Whether another source recorded, as a workout of its own, what came after a stop."""
        record = self.record
        within = part.overlaps(self.start, self.end + record.stopped) and self.may_be(part)
        return within and part.record.source != record.source and part.seconds < self.seconds


def crowds(efforts: Iterable[Effort]) -> Iterator[list[Effort]]:
    """The groups of two or more whose times touch. Most efforts need comparing with no other."""
    crowd, end = list[Effort](), 0
    for effort in sorted(efforts, key=START):
        if effort.start >= end:
            if len(crowd) > 1:
                yield crowd
            crowd = []
        crowd.append(effort)
        end = max(end, effort.end)
    if len(crowd) > 1:
        yield crowd


class Timeline:
    """Efforts sorted by start. None lies within another, so they are sorted by end as well."""

    def __init__(self) -> None:
        self.efforts: list[Effort] = []

    def overlapping(self, effort: Effort) -> Iterator[Effort]:
        index = bisect_left(self.efforts, effort.end, key=START)
        while index and (earlier := self.efforts[index - 1]).end > effort.start:
            if earlier.overlaps(effort.start, effort.end):
                yield earlier
            index -= 1

    def offer(self, effort: Effort) -> Effort | None:
        """Add the effort if its time is free. Otherwise, return what is there."""
        there = next(self.overlapping(effort), None)
        if there is None:
            insort(self.efforts, effort, key=START)
        return there
