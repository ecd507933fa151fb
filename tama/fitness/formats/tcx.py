"""TCX, Garmin's XML: activities made of laps. What a lap does not state, its points tell."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from tama.base.errors import TamaError
from tama.fitness.formats.markup import elements, root_of
from tama.fitness.formats.points import moving_seconds
from tama.fitness.limits import check_workouts
from tama.fitness.sports import training_named
from tama.fitness.values import number, utc_moment
from tama.fitness.workout import Findings
from tama.sim.state import MINUTE
from tama.text.words import tr

_NAMES = {"Activity", "Lap", "TotalTimeSeconds", "Value", "Time", "DistanceMeters"}


class _Lap(Struct):
    start: datetime | None = None
    seconds: float = 0
    heart_rate: float = 0
    times: list[str] = []
    pulses: list[str] = []
    first_distances: list[float | None] = []
    lead_in: bool = False


def recognises(head: bytes) -> bool:
    return root_of(head) == b"TrainingCenterDatabase"


def read(chunks: Iterator[bytes]) -> Findings:
    activities = list(_activities(chunks))
    if not activities:
        raise TamaError(tr("a TCX file with a course or a plan, and no finished activity"))
    found = Findings()
    for (sport, laps), following in zip(activities, [*activities[1:], None], strict=True):
        if following and following[0] == sport and _only_leads_to(laps, following[1][0]):
            found.rule_out("tcx", laps[0].start, laps[0].seconds)
        else:
            _add(found, sport, laps)
    return found


def _activities(chunks: Iterator[bytes]) -> Iterator[tuple[str, list[_Lap]]]:
    lap, laps, count = _Lap(), list[_Lap](), 0
    for parent, name, text, attributes in elements(chunks, _NAMES):
        if name == "Time":
            lap.times.append(text)
        elif parent == "HeartRateBpm":
            lap.pulses.append(text)
        elif name == "DistanceMeters" and parent == "Trackpoint" and len(lap.times) <= 2:
            lap.first_distances.append(number(text))
        elif name == "TotalTimeSeconds":
            lap.seconds = number(text) or 0
        elif parent == "AverageHeartRateBpm":
            lap.heart_rate = number(text) or 0
        elif name == "Lap":
            laps += [_finished(lap, attributes.get("StartTime"))] if parent == "Activity" else []
            lap = _Lap()
        elif name == "Activity":
            yield attributes.get("Sport", ""), laps or [_Lap()]
            check_workouts(count := count + 1)
            laps = []


def _finished(lap: _Lap, stated_start: str | None) -> _Lap:
    first, second = map(utc_moment, [*lap.times[:2], "", ""][:2])
    lap.start = utc_moment(stated_start) or first
    if not lap.seconds:
        lap.seconds = moving_seconds([at.timestamp() for at in map(utc_moment, lap.times) if at])
    if not lap.heart_rate and (pulses := [beats for beats in map(number, lap.pulses) if beats]):
        lap.heart_rate = sum(pulses) / len(pulses)
    if first and second and not any(lap.first_distances):
        lap.lead_in = 2 * (second - first).total_seconds() > lap.seconds
    lap.times, lap.pulses = [], []
    return lap


def _only_leads_to(laps: list[_Lap], following: _Lap) -> bool:
    """Whether these laps are only the filler that Google Fit writes before the real activity."""
    lap = laps[0]
    if len(laps) > 1 or not (lap.lead_in and lap.start and following.start):
        return False
    return 0 < (following.start - lap.start).total_seconds() <= lap.seconds + MINUTE


def _add(found: Findings, sport: str, laps: list[_Lap]) -> None:
    measured = sum(lap.seconds for lap in laps if lap.heart_rate)
    heart_rate = sum(lap.heart_rate * lap.seconds for lap in laps) / (measured or 1)
    seconds, start, last = sum(lap.seconds for lap in laps), laps[0].start, laps[-1]
    elapsed = (last.start - start).total_seconds() + last.seconds if start and last.start else 0
    found.add("tcx", start, seconds, training_named(sport), heart_rate, elapsed=elapsed)
