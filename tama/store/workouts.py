"""Every source's record of every workout, and the covered days.

A record never changes. What is said of it later is a signed time in milliseconds, in `removed` and
`listed`, of which the larger in size wins: so saves can be merged in any order.
"""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

import msgspec

from tama.base.tags import digest
from tama.store.database import DamageError

Record = TypeVar("Record")
Mark = Literal["removed", "listed"]

_START = "CAST(substr(record, 10) AS INTEGER)"
"""A record begins with `{"start":`, and the save has an index on this."""


def read_records(
    db: sqlite3.Connection, kind: type[Record], since: int = 0
) -> list[tuple[str, Record, int, int]]:
    """The id, the record and both marks, of those that start at `since` or later."""
    query = f"SELECT id, record, removed, listed FROM workouts WHERE {_START} >= ?"
    decode = msgspec.json.Decoder(kind).decode
    try:
        return [
            (key, decode(record), int(removed), int(listed))
            for key, record, removed, listed in db.execute(query, (since,))
        ]
    except (ValueError, TypeError) as error:
        raise DamageError from error


def earliest_start(db: sqlite3.Connection, prefix: str) -> int | None:
    """Of the records whose ids begin with this."""
    query = f"SELECT min({_START}) FROM workouts WHERE substr(id, 1, ?) = ?"
    start: int | None = db.execute(query, (len(prefix), prefix)).fetchone()[0]
    return start


def are_whole(db: sqlite3.Connection) -> bool:
    """A record's id is its digest, so it shows a single changed digit too."""
    rows = db.execute("SELECT id, CAST(record AS BLOB), removed FROM workouts")
    return all(digest(raw or b"") == key for key, raw, _ in rows)


def add_records(db: sqlite3.Connection, records: Mapping[str, object]) -> set[str]:
    """Return the ids of those that were new."""
    query = "INSERT OR IGNORE INTO workouts (id, record) VALUES (?, ?)"
    return {
        key
        for key, record in records.items()
        if db.execute(query, (key, msgspec.json.encode(record).decode())).rowcount
    }


def merge_marks(db: sqlite3.Connection, mark: Mark, times: Mapping[str, int]) -> None:
    """Take each time that is later than the stored one, whatever its sign. In a tie, plus wins."""
    later = f"(abs(:at), :at) > (abs({mark}), {mark})"
    db.executemany(
        f"UPDATE workouts SET {mark} = :at WHERE id = :id AND {later}",
        ({"id": key, "at": at} for key, at in times.items()),
    )


def set_marks(db: sqlite3.Connection, mark: Mark, ids: Iterable[str], on: bool, now: float) -> None:
    """Set a mark so that it wins any merge, even if the stored time came from a fast clock."""
    query = f"UPDATE workouts SET {mark} = ? * max(?, abs({mark}) + 1) WHERE id = ?"
    db.executemany(query, ((1 if on else -1, int(now * 1000), key) for key in ids))


def read_covered(db: sqlite3.Connection, since: int = 0) -> set[int]:
    return {day for (day,) in db.execute("SELECT day FROM covered WHERE day >= ?", (since,))}


def add_covered(db: sqlite3.Connection, days: Iterable[int]) -> None:
    db.executemany("INSERT OR IGNORE INTO covered VALUES (?)", ((day,) for day in days))


def fingerprint(db: sqlite3.Connection) -> tuple[float, ...]:
    """Changes with any record, mark or covered day."""
    marks = "total(removed % 1000003), total(listed % 1000003), (SELECT count(*) FROM covered)"
    return tuple(db.execute(f"SELECT count(*), {marks} FROM workouts").fetchone())
