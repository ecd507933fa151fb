"""GPX, a track of timed points. It has no timer, so stops within a segment count."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from tama.base.errors import TamaError
from tama.fitness.formats.markup import elements, root_of
from tama.fitness.limits import check_workouts
from tama.fitness.sports import sport_named
from tama.fitness.values import number, utc_moment
from tama.fitness.workout import Findings
from tama.sim.state import HOUR
from tama.text.words import tr

_STRAVA_TYPES = {"1": "ride", "4": "hike", "9": "run", "10": "walk"}
_NEW_OUTING = 6 * HOUR
"""A logger's archive holds many outings in one file, and a pause this long divides them."""


class _Outing(Struct):
    start: datetime
    last: datetime
    kind: str
    seconds: float = 0
    beats: float = 0
    readings: int = 0


def recognises(head: bytes) -> bool:
    return root_of(head) == b"gpx"


def read(chunks: Iterator[bytes]) -> Findings:
    outings: list[_Outing] = []
    kind, in_segment = "", False
    for parent, name, text, _ in elements(chunks, {"time", "hr", "heartrate", "type", "trkseg"}):
        if name == "time" and parent == "trkpt" and (at := utc_moment(text)):
            if not outings or abs((at - outings[-1].last).total_seconds()) > _NEW_OUTING:
                outings.append(_Outing(at, at, kind))
                check_workouts(len(outings))
            outing = outings[-1]
            outing.seconds += (at - outing.last).total_seconds() if in_segment else 0
            outing.last, in_segment = at, True
        elif name == "trkseg":
            in_segment = False
        elif name == "type" and parent == "trk":
            kind = _STRAVA_TYPES.get(text.strip(), text)
        elif name in ("hr", "heartrate") and outings and (beats := number(text)):
            outings[-1].beats += beats
            outings[-1].readings += 1
    if not outings:
        raise TamaError(tr("a GPX route without times, so it has no start or duration"))
    found = Findings()
    for outing in outings:
        sport, heart_rate = sport_named(outing.kind or kind), outing.beats / (outing.readings or 1)
        found.add("gpx", outing.start, outing.seconds, sport, heart_rate)
    return found
