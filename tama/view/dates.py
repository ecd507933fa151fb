"""Dates and times as the keeper's own calendar and clock have them."""

import time

from tama.signals import utc_offset
from tama.sim.state import DAY, local_day, weekday
from tama.text.words import later, tr

WEEKDAYS = (
    *(later("Mon"), later("Tue"), later("Wed"), later("Thu")),
    *(later("Fri"), later("Sat"), later("Sun")),
)


def day_of(at: int) -> int:
    return local_day(at, utc_offset(at))


def iso(day: int) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(day * DAY))


def date_of(at: int) -> str:
    return iso(day_of(at))


def time_of(at: int) -> str:
    return time.strftime("%H:%M", time.localtime(at))


def weekday_name(day: int) -> str:
    return tr(WEEKDAYS[weekday(day)])
