"""Numbers, durations and dates, as exports and the spreadsheets that saved them spell them."""

import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone

from tama.base.errors import TamaError
from tama.fitness.sports import plain_words
from tama.text.words import tr

_LONGEST_VALUE = 64
_MONTHS = (
    "jan|ene|gen|sty|янв",
    "feb|fev|lut|фев",
    "mar|maa|mrt|mrz|мар",
    "apr|avr|abr|kwi|апр",
    "may|mai|mei|maj|mag|ма[яи]",
    "jun|juin|giu|cze|июн",
    "jul|juil|lug|lip|июл",
    "aug|aou|ago|sie|авг",
    "sep|set|wrz|сен",
    "oct|okt|ott|out|paz|окт",
    "nov|lis|ноя",
    "dec|dez|dic|des|gru|дек",
)
_MONTH = re.compile("|".join(f"({names})" for names in _MONTHS))
_CLOCK = re.compile(
    r"(?P<before>上午|下午|午前|午後|오전|오후)? ?(?<!\d)(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,]\d+)?)? ?(?:(?P<after>[ap])\.? ?m\b\.?)? ?"
    r"(?P<utc>z\b|utc|gmt)? ?(?:(?P<sign>[-+])(?P<east>\d\d?):?(?P<part>\d\d)?)?"
)
_SPELLED = re.compile(
    r"(?:(\d{1,3}(?:[.,]\d+)?) ?(?:h|hrs?|hours?|std|小时)\.? ?)?"
    r"(?:(\d{1,5}(?:[.,]\d+)?) ?(?:m|mins?|minutes?|分钟)\.? ?)?"
    r"(?:(\d{1,7}(?:[.,]\d+)?) ?(?:s|secs?|seconds?|sek|秒)\.?)?"
)
_BRACKETED_ZONE = re.compile(r"\(([a-z]{3,4}|[-+]\d+)\)")
_ZONES = {
    "hst": "-10",
    "akst": "-9",
    "akdt": "-8",
    "pst": "-8",
    "pdt": "-7",
    "mst": "-7",
    "mdt": "-6",
    "cst": "-6",
    "cdt": "-5",
    "est": "-5",
    "edt": "-4",
    "ast": "-4",
    "adt": "-3",
    "bst": "+1",
    "cet": "+1",
    "cest": "+2",
    "awst": "+8",
    "aest": "+10",
    "aedt": "+11",
}
"""What Peloton means by the names that it puts in brackets. Elsewhere some mean other zones."""
_YEAR_LAST = re.compile(r"\s*(\d\d?)([-/.]) ?(\d\d?)[-/.] ?\d\d")


def number(value: object, *, grouped: bool = False) -> float | None:
    """`1,234.5`, `1.234,5` or `1 234,5`. In a `grouped` column, `1.234` is over a thousand."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    if isinstance(value, str):
        value = re.sub(r"[\s'’]", "", unicodedata.normalize("NFKC", value))
        if re.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+", value) and grouped:
            value = re.sub("[.,]", "", value)
        elif value.rfind(",") > value.rfind("."):
            value = value.replace(".", "").replace(",", ".")
        else:
            value = value.replace(",", "")
    try:
        return float(value) if math.isfinite(float(value)) else None
    except (ValueError, OverflowError):
        return None


def clock_seconds(text: str) -> float | None:
    """`1:07:41`, `00:08:51,6` or, without hours, `8:51`."""
    found = re.fullmatch(r"(?:(\d{1,3}):)?(\d{1,3}):(\d\d(?:[.,]\d{1,9})?)", text)
    if not found:
        return None
    return int(found[1] or 0) * 3600 + int(found[2]) * 60 + float(found[3].replace(",", "."))


def duration(value: object, unit: float = 1) -> float | None:
    """The seconds in `1:07:41`, in `1h 5m`, or in a bare number of that `unit` of seconds."""
    # 1.800 seconds are half an hour, but 450.125 are not five days.
    grouped = unit <= 1 and not re.fullmatch(r"\d{3}\.\d{3}", str(value)[:9])
    if (bare := number(value, grouped=grouped)) is not None:
        return bare * unit
    if not isinstance(value, str) or not (spelled := _SPELLED.fullmatch(value.lower())):
        return clock_seconds(value) if isinstance(value, str) else None
    hours, minutes, seconds = (number(part) or 0 for part in spelled.groups())
    return hours * 3600 + minutes * 60 + seconds


def utc_moment(value: object) -> datetime | None:
    """A date and time from a source that means UTC where it names no zone."""
    found = moment(value)
    return found and found.replace(tzinfo=found.tzinfo or UTC)


def moment(value: object, *, day_first: bool | None = None) -> datetime | None:
    """A date with its time of day. It has a zone only if the text names one.

    Where day and month could be swapped and `day_first` does not say, there is none.
    """
    if not isinstance(value, str) or ":" not in value or len(value.strip()) > _LONGEST_VALUE:
        return None
    try:
        return datetime.fromisoformat(value.strip())
    except ValueError:
        pass
    text = " ".join(unicodedata.normalize("NFKC", value).lower().split())
    text = _BRACKETED_ZONE.sub(lambda zone: _ZONES.get(zone[1], zone[1]), text)
    if not (clock := _CLOCK.search(text)):
        return None
    try:
        date = f"{text[: clock.start()]} {text[clock.end() :]}"
        year, month, day = _date(date, is_day_first([date]) if day_first is None else day_first)
        minute, second = int(clock["minute"]), int(clock["second"] or 0)
        year += 2000 if year < 100 else 0
        return datetime(year, month, day, _hour(clock), minute, second, tzinfo=_zone(clock))
    except (ValueError, OverflowError, TamaError):
        return None


def is_day_first(dates: Iterable[str]) -> bool:
    """Whether a column's `03/04/2026` is in April. Its other dates tell, or nobody can."""
    found = [match for date in dates if (match := _YEAR_LAST.match(date))]
    day_first = any(int(match[1]) > 12 for match in found)
    month_first = any(int(match[3]) > 12 for match in found)
    if day_first != month_first:
        return day_first
    for match in found:
        if match[2] != "." and int(match[1]) != int(match[3]):
            raise TamaError(
                tr(
                    "the date {date} could have its day or its month first; write dates as "
                    "2026-01-31",
                    date=match.string[:_LONGEST_VALUE],
                )
            )
    return True


def _date(text: str, day_first: bool) -> tuple[int, int, int]:
    digits = re.findall(r"\d+", text)
    parts = [int(part) for part in digits]
    if len(parts) == 2:
        day, year = reversed(parts) if len(digits[0]) == 4 else parts
        return year, _month(text), day
    first, second, third = parts
    if len(digits[0]) == 4:
        return first, second, third
    return (third, second, first) if day_first else (third, first, second)


def _month(text: str) -> int:
    # Backwards, because a weekday comes first and `mar.` is also Tuesday.
    for word in reversed(plain_words(text).split()):
        if (found := _MONTH.match(word)) and found.lastindex:
            return found.lastindex
    raise ValueError(text)


def _hour(clock: re.Match[str]) -> int:
    hour, half = int(clock["hour"]), clock["after"] or clock["before"]
    return hour % 12 + 12 * (half in ("p", "下午", "午後", "오후")) if half else hour


def _zone(clock: re.Match[str]) -> timezone | None:
    if not clock["sign"]:
        return UTC if clock["utc"] else None
    east = timedelta(hours=int(clock["east"]), minutes=int(clock["part"] or 0))
    return timezone(east if clock["sign"] == "+" else -east)
