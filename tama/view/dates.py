"""Dates and times as the keeper's own calendar and clock have them."""

import time

from tama.base.days import day_of, iso
from tama.sim.state import weekday
from tama.text.words import later, tr

WEEKDAYS = (
    *(later("Mon"), later("Tue"), later("Wed"), later("Thu")),
    *(later("Fri"), later("Sat"), later("Sun")),
)
_WEEKDAYS_IN_FULL = (
    *(later("Monday"), later("Tuesday"), later("Wednesday"), later("Thursday")),
    *(later("Friday"), later("Saturday"), later("Sunday")),
)


def date_of(at: int) -> str:
    return iso(day_of(at))


def time_of(at: int) -> str:
    return time.strftime("%H:%M", time.localtime(at))


def weekday_name(day: int) -> str:
    return tr(WEEKDAYS[weekday(day)])


def spoken_day(day: int, today: int) -> str:
    """As one would say it: the weekday, while that is enough."""
    return tr(_WEEKDAYS_IN_FULL[weekday(day)]) if 0 <= today - day < 7 else iso(day)
