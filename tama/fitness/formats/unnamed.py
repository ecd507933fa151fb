"""Lists whose header is in an unknown language, or missing: their columns are known by place."""

import re

from tama.fitness.values import clock_seconds, duration, moment

_HEART_RATE = re.compile(
    r"\b(hr|hf|hs|fc|sf|tf|kh|pulso?)\b|puls|pulz|heart|herz|hart|cardi|syke|tetno|\btep|nab[iı]z"
    r"|пульс|чсс|心率|心拍|심박"
)
_MOVING_TO_HEART_RATE = 15

Places = dict[int, str]
"""The English name of the column at each place."""


def strava(names: list[str], below: list[str]) -> Places:
    if min(len(names), len(below)) < 11 or not below[0].isdigit() or not _is_date(below[1]):
        return {}
    # The first columns keep their places. The others move from year to year, but in one block
    # that begins with a second copy of the elapsed time.
    elapsed = [index for index, name in enumerate(names) if name == names[5]]
    if len(elapsed) != 2:
        return {}
    moving = elapsed[1] + 1
    places = {1: "activity date", 3: "activity type", moving: "moving time"}
    places[moving + _MOVING_TO_HEART_RATE] = "average heart rate"
    return places | dict.fromkeys(elapsed, "elapsed time")


def garmin(names: list[str], below: list[str]) -> Places:
    is_header = len(names) > 6 and not any(map(str.isdigit, names[1]))
    if not is_header or len(below) < 7 or not _is_date(below[1]) or below[0][:1].isdigit():
        return {}
    if clock_seconds(below[6]) is None:
        return {}
    places = {0: "activity type", 1: "date", 6: "time"}
    # Garmin leaves out empty columns, so the next one may be the cadence instead.
    return places | ({7: "avg hr"} if _HEART_RATE.search("".join(names[7:8])) else {})


def is_plain_row(cells: list[str]) -> bool:
    """Whether it is `date, minutes, sport`, as a shortcut appends it to a file with no header."""
    if len(cells) != 3 or not (_is_date(cells[0]) or _is_date(f"{cells[0]} 12:00")):
        return False
    return bool(duration(cells[1])) and cells[2][:1].isalpha()


def _is_date(text: str) -> bool:
    """Accept the day or the month first. The whole column decides that later."""
    return any(moment(text, day_first=order) for order in (True, False))
