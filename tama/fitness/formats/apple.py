"""Apple Health's export.xml: gigabytes of records with a few workouts among them.

It is searched for tags instead of parsed. That is many times faster, and survives the broken
DTD and the control characters that some versions of iOS write.
"""

import re
from collections.abc import Iterator

from tama.base.errors import TamaError
from tama.fitness.formats.markup import refuse_entities, root_of
from tama.fitness.sports import training_named
from tama.fitness.values import moment, number
from tama.fitness.workout import Findings
from tama.text.words import tr

_TAG = re.compile(rb"<Workout(Statistics)?(\s[^<]*)")
_ATTRIBUTE = re.compile(r"""\s(\w+)\s?=\s?(["'])(.*?)\2""")
_EXPORT_DATE = re.compile(rb"""<ExportDate\s+value\s?=\s?["']([^"']*)""")
_LONGEST_TAG = 1 << 16
_SECONDS = {"s": 1, "sec": 1, "min": 60, "h": 3600, "hr": 3600}


def recognises(head: bytes) -> bool:
    return root_of(head) == b"HealthData"


def read(chunks: Iterator[bytes]) -> Findings:
    found, whole = Findings(), False
    workout: dict[str, str] | None = None
    exported = None
    for index, block in enumerate(_blocks(chunks)):
        if index < 2 and (date := _EXPORT_DATE.search(block)):  # The date is near the top.
            exported = moment(date[1].decode(errors="replace"))
        whole = whole or b"</HealthData" in block[-4096:]
        for tag in _TAG.finditer(block):
            text = tag[2].decode(errors="replace")
            attributes = {name: value for name, _, value in _ATTRIBUTE.findall(text)}
            if not tag[1]:
                _add(found, workout)
                workout = attributes
            elif workout and attributes.get("type") == "HKQuantityTypeIdentifierHeartRate":
                # Each part of a workout has a heart rate too. The whole workout's comes last.
                workout["heartRate"] = attributes.get("average", "")
    _add(found, workout)
    if not whole:
        found.skip(tr("an Apple Health export that is cut short; export it again"))
    elif workout is None:
        raise TamaError(tr("an Apple Health export with no workouts in it"))
    found.cover_account(exported)
    return found


def _blocks(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The file in pieces that never end inside a tag."""
    rest = next(chunks)
    if b"<!ENTITY" in rest:
        refuse_entities()
    for chunk in chunks:
        data = rest + chunk
        cut = max(data.rfind(b"<"), len(data) - _LONGEST_TAG, 0)
        yield data[:cut]
        rest = data[cut:]
    yield rest


def _add(found: Findings, workout: dict[str, str] | None) -> None:
    if workout is None:
        return
    start, end = moment(workout.get("startDate")), moment(workout.get("endDate"))
    unit = _SECONDS.get(workout.get("durationUnit", "min"), 0)
    seconds = (number(workout.get("duration")) or 0) * unit
    elapsed = (end - start).total_seconds() if start and end and start.tzinfo and end.tzinfo else 0
    sport = training_named(workout.get("workoutActivityType", "").partition("ActivityType")[2])
    heart_rate = number(workout.get("heartRate"))
    found.add("apple", start, seconds or elapsed, sport, heart_rate, elapsed=elapsed)
