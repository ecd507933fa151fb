"""FIT, the binary format of watches and bike computers.

Only the file's type and its session summaries matter. Stepping over the thousands of samples
between them, without decoding any, is what makes a whole account quick to import.

That is why this is not fitdecode, which cannot skip a message. For 2,000 activities of the size
that watches write, it needs 210 s, or 29 s with its private methods overridden. This needs 0.7 s.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

from tama.base.errors import TamaError
from tama.fitness.workout import Findings, Sport
from tama.text.words import later, tr

_FILE_ID, _SESSION = 0, 18
_TYPE, _ACTIVITY = 0, 4
_START, _SPORT, _SUB_SPORT, _ELAPSED, _TIMER, _HEART_RATE = 2, 5, 6, 7, 8, 16
_STRESS_SCORE, _LOAD, _TIMESTAMP = 35, 168, 253
_SIZES = {_TYPE: 1, _SPORT: 1, _SUB_SPORT: 1, _HEART_RATE: 1, _STRESS_SCORE: 2}

_COMPRESSED_TIME, _DEFINITION, _DEVELOPER_FIELDS = 0x80, 0x40, 0x20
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

Fields = dict[int, int]


class _Layout(Struct):
    """How the data messages of one slot are laid out."""

    message: int
    order: Literal["little", "big"]
    fields: bytes
    """Three bytes a field: its number, its size and its type."""
    size: int


def recognises(head: bytes) -> bool:
    return head[8:12] == b".FIT" and head[0] >= 12


def read(chunks: Iterator[bytes]) -> Findings:
    data, found = b"".join(chunks), Findings()
    at, why_none = 0, later("a FIT file with no workout in it")
    while recognises(data[at : at + 12]):  # Several files may be joined end to end.
        first = at + data[at]
        # A device that lost power never came back to write the length.
        end = first + (int.from_bytes(data[at + 4 : at + 8], "little") or len(data))
        load_so_far = 0
        try:
            for message, fields in _messages(data, first, end):
                if message == _SESSION:
                    _add(found, fields, load_so_far)
                    load_so_far = fields.get(_LOAD, load_so_far)
                elif fields.get(_TYPE) == _ACTIVITY:
                    why_none = _UNFINISHED
                elif fields.get(_TYPE) in _OTHER_FILES:
                    why_none = _OTHER_FILES[fields[_TYPE]]
                    break
        except LookupError:
            why_none = later("an incomplete or damaged FIT file; download it again")
        at = end + 2
    if not found.workouts and not found.skipped:
        raise TamaError(tr(why_none))
    return found


def _messages(data: bytes, at: int, end: int) -> Iterator[tuple[int, Fields]]:
    """The messages that matter. A LookupError means that the file is cut or damaged there."""
    layouts: dict[int, _Layout] = {}
    strides = [0] * 256
    while at < end:
        while stride := strides[data[at]]:
            at += stride
            if at >= end:
                return
        header = data[at]
        if header & (_COMPRESSED_TIME | _DEFINITION) == _DEFINITION:
            slot = header & 0x0F
            layouts[slot], at = _define(data, at)
            wanted = layouts[slot].message in (_FILE_ID, _SESSION)
            strides[slot] = 0 if wanted else 1 + layouts[slot].size
            continue
        layout = layouts[header >> 5 & 3 if header & _COMPRESSED_TIME else header & 0x0F]
        if at + layout.size >= len(data):
            raise IndexError(at)
        if layout.message in (_FILE_ID, _SESSION):
            yield layout.message, _decode(data, at + 1, layout)
        at += 1 + layout.size


def _define(data: bytes, at: int) -> tuple[_Layout, int]:
    order: Literal["little", "big"] = "big" if data[at + 2] else "little"
    end = at + 6 + 3 * data[at + 5]
    fields = data[at + 6 : end]
    size = sum(fields[1::3])
    if data[at] & _DEVELOPER_FIELDS:
        extra, end = end + 1, end + 1 + 3 * data[end]
        size += sum(data[extra + 1 : end : 3])
    return _Layout(int.from_bytes(data[at + 3 : at + 5], order), order, fields, size), end


def _decode(data: bytes, at: int, layout: _Layout) -> Fields:
    values = {}
    for field, declared in zip(layout.fields[::3], layout.fields[1::3], strict=False):
        size = min(declared, _SIZES.get(field, 4))
        value = int.from_bytes(data[at : at + size], layout.order)
        missing = 0x7FFFFFFF if field == _LOAD else (1 << 8 * size) - 1
        if value < missing:
            values[field] = value
        at += declared
    return values


def _add(found: Findings, session: Fields, load_so_far: int) -> None:
    kind = session.get(_SPORT, 0)
    if kind == _TRANSITION:
        return
    sport = _SPORTS.get(kind) or _SUB_SPORTS.get(session.get(_SUB_SPORT, 0), "other")
    elapsed = session.get(_ELAPSED, 0) / 1000
    began = session.get(_START) or session.get(_TIMESTAMP, 0) - elapsed
    if began < _FIRST_DATE:
        found.skip(tr("a FIT file with no date, from a device whose clock was not set"))
        return
    start = datetime.fromtimestamp(began + _EPOCH, UTC)
    # In a race of several legs the load is a running total.
    load = max(0, session.get(_LOAD, 0) - load_so_far) / 65536 or session.get(_STRESS_SCORE, 0) / 10
    seconds = session.get(_TIMER, 0) / 1000 or elapsed
    found.add("fit", start, seconds, sport, session.get(_HEART_RATE), load)
