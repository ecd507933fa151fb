"""The save's contents as values: its two worlds, this machine's settings and the log."""

import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import closing
from typing import Literal, Self

import msgspec

from tama.base.home import Home
from tama.occasions import MILESTONES
from tama.sim.events import Event
from tama.sim.log import Entry
from tama.sim.state import DAY, HOUR, World
from tama.store.database import DamageError, Database, NewerFormatError

WorldName = Literal["checkpoint", "snapshot"]
"""The checkpoint holds the events that are gone. The snapshot adds the rest, and is a cache."""

CHATTER_KEPT = 2000
_ENTRY = "at, occasion, name, form, said, n, thing, session"
_UNSETTLED = "(origin, number) IN (SELECT origin, number FROM events WHERE number > 0)"


class Save(Database):
    def __enter__(self) -> Self:
        super().__enter__()
        return self


class Scratch(Save):
    """A copy in memory. With it, a save that cannot be written can still be folded and seen."""

    def __init__(self, home: Home) -> None:
        super().__init__(home, write=False)

    def _begin(self) -> None:
        from tama.store import schema

        with closing(self.db):
            self.db = in_memory(self.db)
        schema.migrate(self.db)
        super()._begin()


def in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:", isolation_level=None)
    db.backup(copy)
    return copy


def read_world(db: sqlite3.Connection, name: WorldName = "snapshot") -> World:
    row = db.execute("SELECT world, checksum FROM worlds WHERE name = ?", (name,)).fetchone()
    world, checksum = row or (None, 0)
    # SQLite notices a broken page, but not a changed digit inside a value.
    if not isinstance(world, bytes) or zlib.crc32(world) != checksum:
        raise DamageError
    try:
        return msgspec.json.decode(world, type=World)
    except msgspec.DecodeError:
        raise NewerFormatError("tama.db") from None  # Undamaged, so a newer tama's.


def write_world(db: sqlite3.Connection, world: World, name: WorldName = "snapshot") -> None:
    encoded = msgspec.json.encode(world)
    db.execute("REPLACE INTO worlds VALUES (?, ?, ?)", (name, encoded, zlib.crc32(encoded)))


def read_settings(db: sqlite3.Connection) -> dict[str, object]:
    """As they are stored, with any that only a newer tama knows."""
    row = db.execute("SELECT value FROM meta WHERE key = 'settings'").fetchone()
    try:
        return msgspec.json.decode(row[0], type=dict[str, object]) if row else {}
    except (msgspec.DecodeError, TypeError, UnicodeError) as error:
        raise DamageError from error


def write_settings(db: sqlite3.Connection, stored: dict[str, object]) -> None:
    db.execute("REPLACE INTO meta VALUES ('settings', ?)", (msgspec.json.encode(stored).decode(),))


def read_log(db: sqlite3.Connection, newest: int = -1) -> list[Entry]:
    """The newest so many entries, or all of them, oldest first."""
    rows = db.execute(f"SELECT {_ENTRY} FROM log ORDER BY seq DESC LIMIT ?", (newest,)).fetchall()
    if any(tuple(map(type, row)) != (int, str, str, str, str, int, str, str) for row in rows):
        raise DamageError
    return [Entry(*row) for row in reversed(rows)]


def count_back_a_day(db: sqlite3.Connection, newest: int) -> int:
    """How many entries there are from more than a day before the newest so many."""
    oldest = "SELECT min(at) FROM (SELECT at FROM log ORDER BY seq DESC LIMIT ?)"
    first = f"SELECT min(seq) FROM log WHERE at >= ({oldest}) - {DAY + HOUR}"
    count: int = db.execute(
        f"SELECT count(*) FROM log WHERE seq >= ({first})", (newest,)
    ).fetchone()[0]
    return count


def read_settled_log(db: sqlite3.Connection) -> list[Entry]:
    """The entries whose events are already in the checkpoint, and so will not be rewritten."""
    return [Entry(*row) for row in db.execute(f"SELECT {_ENTRY} FROM log WHERE NOT {_UNSETTLED}")]


def write_log(db: sqlite3.Connection, entries: Iterable[tuple[Entry, Event]]) -> None:
    """Store each entry with its event's origin and number, so that a replay can replace it."""
    query = f"INSERT INTO log ({_ENTRY}, origin, number) VALUES (?,?,?,?,?,?,?,?,?,?)"
    rows = ((*msgspec.structs.astuple(entry), e.origin, e.number) for entry, e in entries)
    db.executemany(query, rows)


def unwrite_log(db: sqlite3.Connection) -> None:
    """Take back what the events since the checkpoint have written."""
    db.execute(f"DELETE FROM log WHERE {_UNSETTLED}")


def merge_log(db: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    """Add another save's entries, each at its place in time."""
    rows = db.execute(f"SELECT {_ENTRY}, origin, number FROM log ORDER BY seq")
    ours = [(Entry(*row), Event(origin=origin, number=number)) for *row, origin, number in rows]
    known = {(entry.at, entry.occasion, entry.n, entry.thing) for entry, _ in ours}
    theirs = [(e, Event()) for e in entries if (e.at, e.occasion, e.n, e.thing) not in known]
    db.execute("DELETE FROM log")
    write_log(db, sorted([*theirs, *ours], key=lambda pair: pair[0].at))


def prune_log(db: sqlite3.Connection) -> None:
    """Drop old small talk, so that a year-old save is as small as ever."""
    db.execute(
        f"DELETE FROM log WHERE occasion NOT IN {tuple(map(str, MILESTONES))}"
        " AND seq <= (SELECT max(seq) FROM log) - ?",
        (CHATTER_KEPT,),
    )
