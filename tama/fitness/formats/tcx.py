"""TCX, Garmin's XML: activities made of laps."""

from collections.abc import Iterator

from msgspec import Struct

from tama.base.errors import TamaError
from tama.fitness.formats.markup import elements, root_of
from tama.fitness.sports import sport_named
from tama.fitness.values import number, utc_moment
from tama.fitness.workout import Findings
from tama.text.words import tr


class _Lap(Struct):
    start: str = ""
    seconds: float = 0
    heart_rate: float = 0


def recognises(head: bytes) -> bool:
    return root_of(head) == b"TrainingCenterDatabase"


def read(chunks: Iterator[bytes]) -> Findings:
    found, lap = Findings(), _Lap()
    laps: list[_Lap] = []
    names = {"Activity", "Lap", "TotalTimeSeconds", "Value"}
    for parent, name, text, attributes in elements(chunks, names):
        if name == "TotalTimeSeconds":
            lap.seconds = number(text) or 0
        elif parent == "AverageHeartRateBpm":
            lap.heart_rate = number(text) or 0
        elif name == "Lap":
            lap.start = attributes.get("StartTime", "")
            laps += [lap] if parent == "Activity" else []
            lap = _Lap()
        elif name == "Activity":
            _add(found, attributes.get("Sport"), laps or [_Lap()])
            laps = []
    if not found.workouts and not found.skipped:
        raise TamaError(tr("a TCX file with a course or a plan, and no finished activity"))
    return found


def _add(found: Findings, sport: str | None, laps: list[_Lap]) -> None:
    measured = sum(lap.seconds for lap in laps if lap.heart_rate)
    heart_rate = sum(lap.heart_rate * lap.seconds for lap in laps) / (measured or 1)
    seconds = sum(lap.seconds for lap in laps)
    found.add("tcx", utc_moment(laps[0].start), seconds, sport_named(sport), heart_rate)
