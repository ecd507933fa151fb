"""Durations, dates and instants as people type them."""

import re
from datetime import UTC, date, datetime, time, timedelta

from tama.base.errors import TamaError
from tama.signals import utc_offset
from tama.sim.state import MINUTE, MINUTES_A_DAY
from tama.text.words import tr

LONGEST_SNOOZE = 7 * MINUTES_A_DAY
EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)
_NUMBER = r"(\d{1,6}(?:[.,]\d{1,2})?)"
_DURATION = rf"(?:{_NUMBER}(?:h|hrs?|hours?))?(?:{_NUMBER}(?:m|mins?|minutes?)?)?"


def minutes(text: str, most: int) -> int:
    """`30`, `45m`, `2h`, `1.5h` or `1h30m`, from one minute up to `most`."""
    found = re.fullmatch(_DURATION, re.sub(r"(?<!\d) | (?!\d)", "", text.strip().lower()))
    if not found or not any(found.groups()):
        raise TamaError(tr("'{text}' is not a duration such as 30, 45m or 2h", text=text[:40]))
    hours, rest = (float(part.replace(",", ".")) for part in found.groups("0"))
    total = round(hours * 60 + rest)
    if not 1 <= total <= most:
        raise TamaError(tr("'{text}' is not between 1 and {most} minutes", text=text, most=most))
    return total


def snooze_until(text: str, now: float) -> int:
    """When a snooze ends; 0 for `off`. `tomorrow` is the next local midnight."""
    if (typed := text.strip().lower()) == "off":
        return 0
    if typed == "tomorrow":
        return int(datetime.combine(_today(now) + timedelta(days=1), time()).timestamp())
    return int(now) + minutes(text, LONGEST_SNOOZE) * MINUTE


def future_day(text: str, now: float) -> int:
    """A date after today, year first, as days since 1970."""
    typed, today = text.strip().lower(), _today(now)
    found = re.fullmatch(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)", typed)
    try:
        if typed == "tomorrow":
            day = today + timedelta(days=1)
        else:
            day = date(*map(int, found.groups())) if found else date.fromisoformat(typed)
    except ValueError:
        example = today + timedelta(days=14)
        problem = tr("'{text}' is not a date such as {example}", text=text[:40], example=example)
        raise TamaError(problem) from None
    if day <= today:
        raise TamaError(tr("{date} is not after today", date=day))
    return (day - date(1970, 1, 1)).days


def instant(text: str, now: float) -> tuple[int, int]:
    """A past ISO 8601 time, and its UTC offset. UTC, or no zone, says nothing of where one is."""
    typed = text.strip().upper()
    try:
        moment = datetime.fromisoformat(typed)
        at = moment.timestamp()
    except (ValueError, OverflowError, OSError):
        problem = tr("'{text}' is not a time such as 2027-01-04T09:30:00+01:00", text=text[:40])
        raise TamaError(problem) from None
    if at > now + 1:
        raise TamaError(tr("{time} is in the future", time=text))
    if at < EARLIEST.timestamp():
        raise TamaError(tr("{time} is before the year 2000", time=text))
    offset = moment.utcoffset()
    return int(at), offset // timedelta(minutes=1) if offset else utc_offset(at)


def _today(now: float) -> date:
    return datetime.fromtimestamp(now, UTC).astimezone().date()
