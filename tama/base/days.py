"""The keeper's calendar days, numbered from 1970-01-01."""

import time

_DAY = 86_400


def day_of(at: float) -> int:
    """The day of an instant, in the system's zone."""
    return (int(at) + time.localtime(at).tm_gmtoff) // _DAY


def iso(day: int) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(day * _DAY))
