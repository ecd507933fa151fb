"""The record of a life."""

from msgspec import Struct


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
