"""The save's contents as values: events, the snapshot, settings and the log."""

import sqlite3
import zlib
from collections.abc import Iterable
from typing import Any, Self

import msgspec

from tama.settings import Settings
from tama.signals import Event
from tama.sim.log import MILESTONES, Entry
from tama.sim.state import DAY, World
from tama.store.database import DamageError, Database, EventRow

EVENT_DAYS = 8
CHATTER_KEPT = 2000
_ENTRY = "at, occasion, name, form, said, n, thing, session"


def to_event(row: EventRow) -> Event:
    kind, at, offset, data = row
    if not isinstance(at, int) or not isinstance(offset, int):
        raise DamageError
    return Event(kind, at, offset, _decode(data, dict))


def read_world(db: sqlite3.Connection) -> tuple[World, int]:
    """The snapshot and the number of the last event in it."""
    row = db.execute("SELECT world, seq, checksum FROM snapshot").fetchone()
    world, seq, checksum = row or (None, 0, 0)
    # SQLite notices a broken page, but not a changed digit inside a value.
    if not isinstance(world, bytes) or _checksum(world, seq) != checksum:
        raise DamageError
    return _decode(world, World), seq


def write_world(db: sqlite3.Connection, world: World, seq: int) -> None:
    encoded = msgspec.json.encode(world)
    query = "INSERT OR REPLACE INTO snapshot VALUES (1, ?, ?, ?)"
    db.execute(query, (seq, encoded, _checksum(encoded, seq)))


def read_events(db: sqlite3.Connection, after: int) -> list[tuple[int, Event]]:
    query = "SELECT seq, kind, at, utc_offset, data FROM events WHERE seq > ? ORDER BY seq"
    return [(row[0], to_event(row[1:])) for row in db.execute(query, (after,))]


def read_settings(db: sqlite3.Connection) -> Settings:
    row = db.execute("SELECT value FROM meta WHERE key = 'settings'").fetchone()
    settings: Settings = _decode(row[0], Settings) if row else Settings()
    return settings


def read_log(db: sqlite3.Connection, newest: int = -1) -> list[Entry]:
    """The newest so many entries, or all of them, oldest first."""
    rows = db.execute(f"SELECT {_ENTRY} FROM log ORDER BY seq DESC LIMIT ?", (newest,)).fetchall()
    if any(tuple(map(type, row)) != (int, str, str, str, str, int, str, str) for row in rows):
        raise DamageError
    return [Entry(*row) for row in reversed(rows)]


def write_log(db: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    query = f"INSERT INTO log ({_ENTRY}) VALUES (?,?,?,?,?,?,?,?)"
    db.executemany(query, map(msgspec.structs.astuple, entries))


class Save(Database):
    def __enter__(self) -> Self:
        super().__enter__()
        return self

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            data = msgspec.json.encode(event.data).decode()
            self.insert((event.kind, event.at, event.offset, data))

    def put_settings(self, settings: Settings) -> None:
        self.put("settings", msgspec.json.encode(settings).decode())
        self.changed = True

    def replace_log(self, entries: Iterable[Entry]) -> None:
        self.db.execute("DELETE FROM log")
        write_log(self.db, entries)

    def prune(self, now: int) -> None:
        """Drop folded events and old small talk, so that a year-old save is as small as ever."""
        self.db.execute(
            "DELETE FROM events WHERE seq <= (SELECT seq FROM snapshot) AND abs(at - ?) > ?",
            (now, EVENT_DAYS * DAY),
        )
        self.db.execute(
            f"DELETE FROM log WHERE occasion NOT IN {MILESTONES}"
            " AND seq <= (SELECT max(seq) FROM log) - ?",
            (CHATTER_KEPT,),
        )


def _checksum(world: bytes, seq: object) -> int:
    return zlib.crc32(world, zlib.crc32(str(seq).encode()))


def _decode(raw: bytes | str, kind: type) -> Any:
    try:
        return msgspec.json.decode(raw, type=kind)
    except (msgspec.DecodeError, TypeError, UnicodeError) as error:
        raise DamageError from error
