"""The record of a life."""

from msgspec import Struct

MILESTONES = (
    *("laid", "hatched", "grew", "adult", "adopted", "renamed", "birthday", "upgrade"),
    *("warning", "departed", "recalled", "vacation_on", "vacation_off", "first_work"),
    *("level_up", "streak_ended", "path", "prestige", "keepsake", "long_absence"),
)
"""The occasions that the log keeps for good."""


class Entry(Struct, frozen=True):
    """A line of the log: something that happened, and what the pet said about it."""

    at: int
    occasion: str
    name: str
    form: str
    said: str
    n: int = 0
    thing: str = ""
    session: str = ""
