"""One source's record of a workout, and what reading a file or a service found."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tama.base.days import day_of
from tama.base.tags import digest
from tama.fitness.limits import check_days, check_workouts
from tama.sim.state import DAY, HOUR, MINUTE
from tama.text.words import tr

Sport = Literal["run", "cycle", "swim", "walk", "hike", "row", "strength", "yoga", "other"]

Span = tuple[str, int, int]
"""The source, start and seconds of a record: what stays when it is read or typed another way."""

MANUAL = "manual"
"""The source of what `tama fit log` adds."""

EARLIEST = 631_152_000
"""1990. A logger that has lost its clock writes 1901, 1970 or 1989."""
LATEST = 4_102_444_800
LONGEST_DAYS = 7
HIGHEST_LOAD = 5000
SHORTEST_STOP, LONGEST_STOP = 15 * MINUTE, 12 * HOUR


class Workout(Struct, frozen=True, order=True, omit_defaults=True):
    """What is kept of a workout: no title, place or file name.

    Its id is a digest of its JSON, so a new field goes last and has a default, which is left out.
    """

    start: Annotated[int, Meta(ge=EARLIEST, le=LATEST)]
    seconds: Annotated[int, Meta(ge=1, le=LONGEST_DAYS * DAY)]
    sport: Sport
    source: Annotated[str, Meta(max_length=16)]
    heart_rate: Annotated[int, Meta(ge=0, le=250)] = 0
    load: Annotated[int, Meta(ge=0, le=HIGHEST_LOAD * 10)] = 0
    """In tenths, and only what the source itself states."""
    zoneless: bool = False
    """`start` is what the wall clock showed, written as if it were UTC."""
    garmin_id: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 0
    stopped: Annotated[int, Meta(ge=0, le=LONGEST_STOP)] = 0
    """Seconds between its start and its end that `seconds` leaves out, if they are many."""
    timeless: bool = False
    """Only its day is known."""

    @property
    def id(self) -> str:
        return digest(msgspec.json.encode(self))

    @property
    def span(self) -> Span:
        return self.source, self.start, self.seconds

    @property
    def instant(self) -> int:
        """The start, with a zoneless one read in the user's zone."""
        return instant_of(self.start) if self.zoneless else self.start


def instant_of(wall_clock: int) -> int:
    return int(datetime.fromtimestamp(wall_clock, UTC).replace(tzinfo=None).timestamp())


class Skip(Struct, frozen=True):
    """A file or an entry that gave no workout."""

    reason: str
    place: str = ""
    may_pass: bool = False
    """The system would not hand the file over, as while it is still in the cloud."""


class Findings(Struct):
    workouts: list[Workout] = []
    skipped: list[Skip] = []
    covered: set[int] = set()
    """Days of which every workout is known."""
    perhaps_covered: set[int] = set()
    """Days that a list covers only if it was not filtered by sport, which only the keeper knows."""
    current: bool = False
    """The source was asked just now, and had nothing newer."""
    gaps: set[int | None] = set()
    """Days with an entry that was skipped; None when even its day is unknown."""
    written: dict[Workout, int] = {}
    """When the newest file with each workout was written, in milliseconds."""
    is_live: bool = False
    """They come from a service, which has the last word on its records."""
    withdrawn: dict[str, int] = {}
    """The day of each record, by its id, that a service sent before, and no longer has."""
    ruled_out: dict[Span, int] = {}
    """Entries that are not training but may be stored as such, and when each was written."""
    repeats: dict[Workout, int] = {}

    def add(
        self,
        source: str,
        start: datetime | None,
        seconds: float | None,
        sport: Sport | None,
        heart_rate: float | None = None,
        load: float | None = None,
        *,
        elapsed: float | None = None,
        garmin_id: float | None = None,
        timeless: bool = False,
        place: str = "",
    ) -> None:
        """Keep a workout that could have happened, and note why any other was skipped.

        Without a sport it is known not to be training, so its day can still be covered.
        """
        check_workouts(len(self.workouts) + len(self.skipped) + 1)
        at = _plausible(start)
        if sport is None:
            self.skipped.append(Skip(tr("rest and pastimes, such as a sauna, are not training")))
            self.rule_out(source, None if timeless else start, seconds)
        elif start is None:
            self.skip(tr("no date and time that reads like 2026-01-31 18:30"), place=place)
        elif at is None:
            self.skip(tr("dated before 1990 or in the future"), place=place)
        elif seconds is None or seconds < 1:
            self.skip(tr("no readable duration"), start, place)
        elif seconds > LONGEST_DAYS * DAY:
            self.skip(tr("longer than {days} days", days=LONGEST_DAYS), start, place)
        else:
            beats, tenths = _within(heart_rate, 30, 250), _within(load, 0, HIGHEST_LOAD, 10)
            zoneless, number = start.tzinfo is None, _within(garmin_id, 0, 2**53)
            stopped = _within((elapsed or 0) - seconds, SHORTEST_STOP, LONGEST_STOP)
            figures = beats, tenths, zoneless, number, stopped, timeless
            workout = Workout(at, round(seconds), sport, source, *figures)
            if timeless:
                # Two like walks on one day are two, so they must not get one id.
                repeats = self.repeats[workout] = self.repeats.get(workout, -1) + 1
                workout = replace(workout, start=at + repeats % HOUR)
            self.workouts.append(workout)

    def add_each(
        self, entries: list[Any], add: Callable[["Findings", dict[str, Any]], bool]
    ) -> None:
        """Read a list that should hold nothing but one service's activities."""
        for entry in entries:
            if not isinstance(entry, dict) or not add(self, entry):
                self.skip(tr("an entry that is not an activity"))

    def skip(self, reason: str, start: datetime | None = None, place: str = "") -> None:
        """Pass over something that may have been a workout, so that its day stays unknown."""
        check_workouts(len(self.skipped) + 1)
        self.gaps.add(day_of(start.timestamp()) if start and _plausible(start) else None)
        self.skipped.append(Skip(reason, place))

    def rule_out(self, source: str, start: datetime | None, seconds: float | None) -> None:
        """Note that this is no workout, in case it was once stored as one."""
        if (at := _plausible(start)) and (length := _within(seconds, 1, LONGEST_DAYS * DAY)):
            self.ruled_out[source, at, length] = 0

    def cover(self, first: int, last: int) -> None:
        """Claim that no workout of these days is missing. Today is not over, so it stays open."""
        today = day_of(time.time())
        if None not in self.gaps:
            days = range(max(first, EARLIEST // DAY), min(last + 1, today))
            self.covered.update(day for day in days if day not in self.gaps)
            self.current = first < today <= last

    def cover_account(self, exported: datetime | None = None) -> None:
        """An export of a whole account reaches from its first workout to the eve of its making.

        If it does not say when it was made, it reaches to its last workout.
        """
        if days := [day_of(workout.instant) for workout in self.workouts]:
            made = _plausible(exported)
            self.cover(min(days), max(*days, day_of(made) - 1 if made else 0))
            self.current = False

    def absorb(self, other: "Findings", place: str = "", written: int = 0) -> None:
        check_workouts(len(self.workouts) + len(other.workouts))
        check_days(workout.start // DAY for workout in set(other.workouts))
        self.workouts += other.workouts
        for workout in other.workouts:
            self.written[workout] = max(written, self.written.get(workout, 0))
        for span in other.ruled_out:
            self.ruled_out[span] = max(written, self.ruled_out.get(span, 0))
        self.covered |= other.covered
        self.perhaps_covered |= other.perhaps_covered
        self.current |= other.current
        self.skipped += [
            Skip(skip.reason, ", ".join(filter(None, (place, skip.place))))
            for skip in other.skipped
        ]


def _plausible(start: datetime | None) -> int | None:
    if start is None:
        return None
    at = start.replace(tzinfo=start.tzinfo or UTC).timestamp()
    return int(at) if EARLIEST <= at <= min(time.time() + DAY, LATEST) else None


def _within(value: float | None, low: int, high: int, scale: int = 1) -> int:
    return round(value * scale) if value is not None and low <= value <= high else 0
