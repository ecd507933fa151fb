"""Backups, numbered in sequence so that a wrong date can never reorder or expire them."""

import os
import sqlite3
from contextlib import closing

from tama.base.files import discard, names_in, write_whole
from tama.base.home import Home
from tama.store import database, save, workouts
from tama.store.database import DamageError, connect, format_of
from tama.store.locks import lock_folder, release

DAILY_KEPT = 7
OTHERS_KEPT = 10
"""For each other reason, such as a reset. Daily backups never push those out."""

_TROUBLE_OUTSIDE = (
    *("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR"),
    *("SQLITE_CANTOPEN", "SQLITE_PERM", "SQLITE_NOMEM", "SQLITE_PROTOCOL"),
)


def existing(home: Home) -> list[str]:
    """Oldest first."""
    names = [n for n in names_in(home.backups) if n[:6].isdigit() and n.endswith(".db")]
    return [os.path.join(home.backups, name) for name in names]


def take(home: Home, reason: str) -> None:
    lock = lock_folder(home)
    try:
        copy(home, reason)
    finally:
        release(lock)


def copy(home: Home, reason: str) -> None:
    """Back up while the folder is already locked. A damaged save is never backed up."""
    earlier = existing(home)
    number = int(os.path.basename(earlier[-1])[:6]) + 1 if earlier else 1
    path = os.path.join(home.folder(home.backups), f"{number:06}-{reason}.db")
    if not is_sound(home.save):
        raise DamageError
    clone(home.save, path)
    same = [old for old in earlier if old.endswith(f"-{reason}.db")]
    for old in same[: 1 - (DAILY_KEPT if reason == "daily" else OTHERS_KEPT)]:
        discard(old)


def clone(source: str, target: str) -> None:
    """Copy a database, so that the target appears whole or not at all."""
    draft = f"{target}.{os.getpid()}.part"
    write_whole(draft, b"", durable=False)
    try:
        with closing(connect(source)) as db, closing(sqlite3.connect(draft)) as duplicate:
            db.backup(duplicate)
        os.replace(draft, target)
    finally:
        discard(draft)


def is_outside_trouble(error: Exception) -> bool:
    """Busy, full or read-only: the save itself may be perfectly well."""
    return getattr(error, "sqlite_errorname", "").startswith(_TROUBLE_OUTSIDE)


def is_sound(path: str) -> bool:
    """Whether the whole file reads correctly. A lock or a full disk raises: it is no damage."""
    try:
        with closing(connect(path)) as db:
            version = format_of(db)
            if version > database.FORMAT:
                return True
            db.execute("BEGIN")
            if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return False
            if version == database.FORMAT:
                return _is_readable(db)
            from tama.store import schema

            with closing(save.in_memory(db)) as upgraded:
                schema.migrate(upgraded)
                return _is_readable(upgraded)
    except (DamageError, UnicodeError):
        return False
    except sqlite3.DatabaseError as error:
        if is_outside_trouble(error):
            raise
        return False


def _is_readable(db: sqlite3.Connection) -> bool:
    save.read_world(db, "snapshot")
    save.read_world(db, "checkpoint")
    save.read_settings(db)
    save.read_log(db)
    db.execute("SELECT day FROM covered").fetchall()
    db.execute("SELECT * FROM events").fetchall()
    return workouts.are_whole(db)
