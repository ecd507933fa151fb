"""FIT, the binary format of watches and bike computers.

Mostly only the file's type and its session summaries matter. Stepping over the thousands of samples
between them, unless a summary lacks something, is what makes a whole account quick to import.

That is why this is not fitdecode, which cannot skip a message. For 2,000 activities of the size
that watches write, it needs 210 s, or 29 s with its private methods overridden. This needs 0.7 s.
"""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from tama.base.errors import TamaError
from tama.fitness.formats.fit_messages import Messages, walk
from tama.fitness.limits import check_workouts
from tama.fitness.workout import Findings, Sport
from tama.text.words import later, tr

_FILE_ID, _SESSION, _SAMPLE = 0, 18, 20
_TYPE, _CREATED, _ACTIVITY = 0, 4, 4
_PULSE = 3
_START, _SPORT, _SUB_SPORT, _ELAPSED, _TIMER, _HEART_RATE = 2, 5, 6, 7, 8, 16
_STRESS_SCORE, _LOAD, _TIMESTAMP = 35, 168, 253

_EPOCH = 631_065_600
_FIRST_DATE = 0x10000000
"""A time below this is seconds since the device was switched on."""
_TRANSITION = 3

_SPORTS: dict[int, Sport] = {
    1: "run",
    2: "cycle",
    5: "swim",
    11: "walk",
    15: "row",
    17: "hike",
    21: "cycle",
}
_SUB_SPORTS: dict[int, Sport] = {
    1: "run",
    5: "cycle",
    6: "cycle",
    14: "row",
    20: "strength",
    27: "walk",
    43: "yoga",
    45: "run",
}
_PASTIMES = (20, 22, 24, 63, 67)
"""Flying, motorcycling, driving, video gaming and meditation."""
_BREATHING = 62
_WELLNESS = later("a FIT file of all-day health data; workouts are in the Activity folder")
_UNFINISHED = later("an incomplete FIT file: the recording ended before its summary was written")
_OTHER_FILES = {
    2: later("a FIT file of device settings; workouts are in the Activity folder"),
    5: later("a FIT file with a planned workout; finished ones are in the Activity folder"),
    6: later("a FIT file with a course to follow; workouts are in the Activity folder"),
    9: later("a FIT file of body weight; workouts are in the Activity folder"),
    15: _WELLNESS,
    28: _WELLNESS,
    32: _WELLNESS,
}

_SIZES = {
    _START: 4,
    _SPORT: 1,
    _SUB_SPORT: 1,
    _ELAPSED: 4,
    _TIMER: 4,
    _HEART_RATE: 1,
    _STRESS_SCORE: 2,
    _LOAD: 4,
    _TIMESTAMP: 4,
}
_NO_LOAD = 0x7FFFFFFF

Fields = dict[int, int]


def recognises(head: bytes) -> bool:
    return head[8:12] == b".FIT" and head[0] >= 12


def read(chunks: Iterator[bytes]) -> Findings:
    data, found = b"".join(chunks), Findings()
    at, why_none = 0, later("a FIT file with no workout in it")
    while recognises(data[at : at + 12]):  # Several files may be joined end to end.
        first = at + data[at]
        # A device that lost power never came back to write the length.
        end = first + (int.from_bytes(data[at + 4 : at + 8], "little") or len(data))
        sessions, created = [], 0
        try:
            for run in walk(data, first, end, {_FILE_ID, _SESSION}):
                if run.kind == _SESSION:
                    sessions += [_session(run, index) for index in range(run.count)]
                    check_workouts(len(sessions))
                elif (kind := run.value(_TYPE, 1)) == _ACTIVITY:
                    why_none, created = _UNFINISHED, run.value(_CREATED, 4) or 0
                elif kind in _OTHER_FILES:
                    why_none = _OTHER_FILES[kind]
                    break
        except LookupError:
            why_none = later("an incomplete or damaged FIT file; download it again")
        _add_all(found, sessions, walk(data, first, end, {_SAMPLE}), created)
        at = end + 2
    if not found.workouts and not found.skipped:
        raise TamaError(tr(why_none))
    return found


def _session(run: Messages, index: int) -> Fields:
    values = {field: run.value(field, size, index) for field, size in _SIZES.items()}
    if (values[_LOAD] or 0) >= _NO_LOAD:  # The load is signed, so its "missing" value differs.
        del values[_LOAD]
    return {field: value for field, value in values.items() if value}


def _add_all(
    found: Findings, sessions: list[Fields], samples: Iterator[Messages], created: int
) -> None:
    """The samples are only read if a summary lacks its start, or anything to base a load on."""
    lacking = any(
        not each.keys() & {_START, _TIMESTAMP}
        or not each.keys() & {_HEART_RATE, _LOAD, _STRESS_SCORE}
        for each in sessions
    )
    times, pulses = _read_samples(samples) if lacking else ([], [])
    load_so_far, following = 0, next(filter(None, times), created)
    for session in sessions:
        elapsed = (session.get(_ELAPSED) or session.get(_TIMER, 0)) // 1000
        ended = session.get(_TIMESTAMP, following + elapsed)
        began = session.setdefault(_START, ended - elapsed)
        following = began + elapsed
        first, last = bisect_left(times, began), bisect_left(times, following)
        beats = b"".join(pulses if len(sessions) == 1 else pulses[first:last])
        if beats := beats.translate(None, b"\x00\xff"):
            session.setdefault(_HEART_RATE, round(sum(beats) / len(beats)))
        _add(found, session, load_so_far)
        load_so_far = session.get(_LOAD, load_so_far)


def _read_samples(samples: Iterator[Messages]) -> tuple[list[int], list[bytes]]:
    """When each run of samples begins, and its heart rates."""
    times, pulses, latest = [], [], 0
    with suppress(LookupError):  # What came before the damage still tells.
        for run in samples:
            times.append(latest := run.value(_TIMESTAMP, 4) or latest)
            pulses.append(run.column(_PULSE))
    return times, pulses


def _add(found: Findings, session: Fields, load_so_far: int) -> None:
    kind = session.get(_SPORT, 0)
    if kind == _TRANSITION:
        return
    if session[_START] < _FIRST_DATE:
        found.skip(tr("a FIT file with no date, from a device whose clock was not set"))
        return
    detail = session.get(_SUB_SPORT, 0)
    is_pastime = kind in _PASTIMES or detail == _BREATHING
    sport = None if is_pastime else _SPORTS.get(kind) or _SUB_SPORTS.get(detail, "other")
    start = datetime.fromtimestamp(session[_START] + _EPOCH, UTC)
    # In a race of several legs the load is a running total.
    load = max(0, session.get(_LOAD, 0) - load_so_far) / 65536 or session.get(_STRESS_SCORE, 0) / 10
    elapsed = session.get(_ELAPSED, 0) / 1000
    seconds = session.get(_TIMER, 0) / 1000 or elapsed
    found.add("fit", start, seconds, sport, session.get(_HEART_RATE), load, elapsed=elapsed)
