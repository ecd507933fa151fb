"""The save's tables. A released step is never edited: a change of format is a new step."""

import sqlite3
from collections.abc import Callable

from tama.store import format1

_FIRST_TABLES = """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE events (
        seq INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL, at INTEGER NOT NULL, utc_offset INTEGER NOT NULL,
        data TEXT NOT NULL, once TEXT
    );
    CREATE UNIQUE INDEX events_once ON events (once) WHERE once IS NOT NULL;
    CREATE TABLE snapshot (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        seq INTEGER NOT NULL, world BLOB NOT NULL, checksum INTEGER NOT NULL
    );
    CREATE TABLE log (
        seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, occasion TEXT NOT NULL, name TEXT NOT NULL,
        form TEXT NOT NULL, said TEXT NOT NULL, n INTEGER NOT NULL, thing TEXT NOT NULL,
        session TEXT NOT NULL
    );
    CREATE TABLE workouts (
        id TEXT PRIMARY KEY, record TEXT NOT NULL, removed INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE covered (day INTEGER PRIMARY KEY);
"""


def _create_tables(db: sqlite3.Connection) -> None:
    for statement in _FIRST_TABLES.split(";"):
        db.execute(statement)


MIGRATIONS: list[Callable[[sqlite3.Connection], object]] = [_create_tables, format1.upgrade_save]


def migrate(db: sqlite3.Connection) -> None:
    """Take each missing step, and its version number, in one transaction."""
    version = db.execute("PRAGMA user_version").fetchone()[0]
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        with db:
            db.execute("BEGIN IMMEDIATE")
            step(db)
            db.execute(f"PRAGMA user_version = {number}")
