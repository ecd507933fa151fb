"""Every source's record of every workout, and the covered days."""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import TypeVar

import msgspec

from tama.base.tags import digest
from tama.store.database import DamageError

Record = TypeVar("Record")


def read_records(db: sqlite3.Connection, kind: type[Record]) -> tuple[dict[str, Record], set[str]]:
    """The records by id, and the ids of those that were removed."""
    rows = db.execute("SELECT id, record, removed FROM workouts").fetchall()
    decoder = msgspec.json.Decoder(kind)
    try:
        records = {key: decoder.decode(record) for key, record, _ in rows}
    except (msgspec.DecodeError, TypeError) as error:
        raise DamageError from error
    return records, {key for key, _, removed in rows if removed}


def are_whole(db: sqlite3.Connection) -> bool:
    """A record's id is its digest, so it shows a single changed digit too."""
    rows = db.execute("SELECT id, CAST(record AS BLOB), removed FROM workouts")
    return all(digest(raw or b"") == key for key, raw, _ in rows)


def add_records(db: sqlite3.Connection, records: Mapping[str, object]) -> None:
    rows = ((key, msgspec.json.encode(record).decode()) for key, record in records.items())
    db.executemany("INSERT OR IGNORE INTO workouts (id, record) VALUES (?, ?)", rows)


def mark_removed(db: sqlite3.Connection, ids: Iterable[str], removed: bool = True) -> None:
    db.executemany("UPDATE workouts SET removed = ? WHERE id = ?", ((removed, key) for key in ids))


def read_covered(db: sqlite3.Connection) -> set[int]:
    return {day for (day,) in db.execute("SELECT day FROM covered")}


def add_covered(db: sqlite3.Connection, days: Iterable[int]) -> None:
    db.executemany("INSERT OR IGNORE INTO covered VALUES (?)", ((day,) for day in days))
