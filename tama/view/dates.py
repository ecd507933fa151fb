"""Dates and times as the keeper's own calendar and clock have them."""

import time

from tama.base.days import day_of, iso
from tama.sim.state import weekday
from tama.text.words import later, tr

WEEKDAYS = (
    *(later("Mon"), later("Tue"), later("Wed"), later("Thu")),
    *(later("Fri"), later("Sat"), later("Sun")),
)


def date_of(at: int) -> str:
    return iso(day_of(at))


def time_of(at: int) -> str:
    return time.strftime("%H:%M", time.localtime(at))


def weekday_name(day: int) -> str:
    return tr(WEEKDAYS[weekday(day)])
