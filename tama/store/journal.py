"""The stored events since the checkpoint.

A hook stores an event without an origin or a number. The ledger adds both when it folds it.
"""

import sqlite3
from collections.abc import Iterable
from functools import cache

import msgspec
from msgspec.structs import replace

from tama.sim.events import KINDS, Event
from tama.sim.state import DAY, World
from tama.store.database import EventRow

NEW, FOLDED, SET_ASIDE = range(3)
_COLUMNS = "seq, origin, number, kind, at, utc_offset, data"


def to_event(row: EventRow, origin: str = "", number: int = 0) -> Event:
    """Raises ValueError if it is not an event that this tama knows."""
    kind, at, offset, data = row
    if kind not in KINDS or tuple(map(type, (at, offset, data, number))) != (int, int, str, int):
        raise ValueError(kind)
    event = _decoder(kind).decode(data)
    event.at, event.offset, event.origin, event.number = at, offset, origin, number
    return event


def has_news(db: sqlite3.Connection) -> bool:
    return bool(db.execute(f"SELECT 1 FROM events WHERE state = {NEW}").fetchone())


def take_news(db: sqlite3.Connection) -> dict[int, Event]:
    """The events not yet folded, by row id. An unreadable one is set aside, and blocks nothing."""
    news = {}
    rows = db.execute(f"SELECT {_COLUMNS} FROM events WHERE state = {NEW} ORDER BY seq").fetchall()
    for seq, origin, number, *row in rows:
        try:
            news[seq] = to_event(tuple(row), origin, number)
        except ValueError:
            db.execute(f"UPDATE events SET state = {SET_ASIDE} WHERE seq = ?", (seq,))
    return news


def mark_folded(db: sqlite3.Connection, news: dict[int, Event]) -> None:
    query = f"UPDATE events SET state = {FOLDED}, origin = ?, number = ?, at = ? WHERE seq = ?"
    db.executemany(query, ((e.origin, e.number, e.at, seq) for seq, e in news.items()))


def folded(db: sqlite3.Connection) -> list[Event]:
    return _read(db, "1")


def between(db: sqlite3.Connection, origin: str, after: int, last: int) -> list[Event]:
    """That origin's events with numbers above `after`, up to `last`."""
    return _read(db, "origin = ? AND number > ? AND number <= ?", origin, after, last)


def reach(db: sqlite3.Connection) -> dict[str, int]:
    """The number of each origin's latest."""
    return dict(db.execute("SELECT origin, max(number) FROM events WHERE number GROUP BY 1"))


def days(db: sqlite3.Connection, until: int) -> list[int]:
    """The UTC days that have folded events. Dates past `until` came from a wrong clock."""
    query = f"SELECT DISTINCT at / {DAY} FROM events WHERE state = {FOLDED} AND at <= ? ORDER BY 1"
    return [day for (day,) in db.execute(query, (until,))]


def unnumber(db: sqlite3.Connection, origin: str, after: int) -> None:
    query = f"UPDATE events SET state = {NEW}, origin = '', number = 0"
    db.execute(f"{query} WHERE origin = ? AND number > ?", (origin, after))


def _read(db: sqlite3.Connection, condition: str, *values: object) -> list[Event]:
    events = []
    query = f"SELECT {_COLUMNS} FROM events WHERE state = {FOLDED} AND {condition} ORDER BY seq"
    for _, origin, number, *row in db.execute(query, values):
        try:
            events.append(to_event(tuple(row), origin, number))
        except ValueError:
            continue  # Damaged since it was folded. Losing it is better than losing the rest.
    return events


def add(db: sqlite3.Connection, events: Iterable[Event], state: int) -> None:
    query = "INSERT INTO events (origin, number, kind, at, utc_offset, data, state)"
    rows = ((e.origin, e.number, e.kind, e.at, e.offset, _data(e), state) for e in events)
    db.executemany(f"{query} VALUES (?,?,?,?,?,?,?)", rows)


def drop_settled(db: sqlite3.Connection, checkpoint: World) -> None:
    """An event is deleted only once a checkpoint holds it."""
    reached = [(origin, share.number) for origin, share in checkpoint.shares.items() if origin]
    db.executemany("DELETE FROM events WHERE origin = ? AND number <= ?", reached)


def count_set_aside(db: sqlite3.Connection) -> int:
    count: int = db.execute(f"SELECT count(*) FROM events WHERE state = {SET_ASIDE}").fetchone()[0]
    return count


def _data(event: Event) -> str:
    """The event as JSON, without the fields that have columns of their own."""
    return msgspec.json.encode(replace(event, at=0, offset=0, origin="", number=0)).decode()


@cache
def _decoder(kind: str) -> "msgspec.json.Decoder[Event]":
    return msgspec.json.Decoder(KINDS[kind])
