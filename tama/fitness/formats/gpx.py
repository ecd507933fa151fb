"""GPX, a track of timed points. It has no timer, so short stops count."""

import re
from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from tama.base.errors import TamaError
from tama.fitness.formats.markup import elements, root_of
from tama.fitness.formats.points import moving_seconds
from tama.fitness.limits import check_workouts
from tama.fitness.sports import sport_named, training_named
from tama.fitness.values import number, utc_moment
from tama.fitness.workout import Findings
from tama.sim.state import HOUR
from tama.text.words import tr

_STRAVA_TYPES = {
    "1": "ride",
    "4": "hike",
    "9": "run",
    "10": "walk",
    "16": "swim",
    "17": "virtual ride",
    "18": "e-bike ride",
}
_GIVEN_NAME = re.compile(r"(\D+) \d+[-/.]\d+[-/.]\d.*|(?:Morning|Lunch|Afternoon|Evening) (\w+)")
"""The names that Runkeeper and Strava give a track. One that its owner chose may mean anything."""
_NEW_OUTING = 6 * HOUR
"""A logger's archive holds many outings in one file, and a pause this long divides them."""
_NAMES = {"time", "hr", "heartrate", "type", "name", "trkseg"}


class _Outing(Struct):
    start: datetime
    kind: str
    last: float = 0
    segments: list[list[float]] = []
    """The times of the points in each."""
    beats: float = 0
    readings: int = 0


def recognises(head: bytes) -> bool:
    return root_of(head) == b"gpx"


def read(chunks: Iterator[bytes]) -> Findings:
    outings: list[_Outing] = []
    kind, in_segment = "", False
    for parent, name, text, _ in elements(chunks, _NAMES):
        if name == "time" and parent == "trkpt" and (at := utc_moment(text)):
            _add_point(outings, at, kind, in_segment)
            in_segment = True
        elif name == "trkseg":
            in_segment = False
        elif name == "type" and parent == "trk":
            kind = _STRAVA_TYPES.get(text.strip(), text)
        elif name == "name" and parent == "trk" and (given := _GIVEN_NAME.fullmatch(text[:80])):
            # The type follows the name, and replaces it. A "Morning Commute" is no pastime.
            kind = sport_named(given[1] or given[2])
        elif name in ("hr", "heartrate") and outings and (beats := number(text)):
            outings[-1].beats += beats
            outings[-1].readings += 1
    if not outings:
        raise TamaError(tr("a GPX route without times, so it has no start or duration"))
    found = Findings()
    for outing in outings:
        sport = training_named(outing.kind or kind)
        heart_rate = outing.beats / (outing.readings or 1)
        seconds = sum(map(moving_seconds, outing.segments))
        elapsed = outing.last - outing.start.timestamp()
        found.add("gpx", outing.start, seconds, sport, heart_rate, elapsed=elapsed)
    return found


def _add_point(outings: list[_Outing], at: datetime, kind: str, in_segment: bool) -> None:
    instant = at.timestamp()
    if not outings or abs(instant - outings[-1].last) > _NEW_OUTING:
        outings.append(_Outing(at, kind))
        check_workouts(len(outings))
    outing = outings[-1]
    if not (in_segment and outing.segments):
        outing.segments.append([])
    outing.segments[-1].append(instant)
    outing.last = instant
