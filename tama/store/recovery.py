"""Bringing the save into being, up to date, or back from a backup. One process at a time."""

import os
import re
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import get_args

from tama.base.files import discard, names_in, write_whole
from tama.base.home import Home
from tama.sim.state import World
from tama.store import backups, database, origin, save, spool
from tama.store.database import beat, connect, format_of
from tama.store.locks import lock_folder, release
from tama.text.words import tr

Genesis = Callable[[sqlite3.Connection], object]
"""Stores the first event in a blank save."""

_CONFLICT_COPY = r"tama(\.sync-conflict-.*| \(.*conflict.*\)| \d+| \(\d+\)|-[A-Z][A-Z0-9-]+)\.db"
"""As Syncthing, Dropbox, iCloud, Google Drive and OneDrive name them."""


def is_new(home: Home) -> bool:
    return not os.path.exists(home.save) and not backups.existing(home)


def mend(home: Home, genesis: Genesis) -> None:
    """Leave a sound save of today's format. One that is sound already is not touched."""
    from tama.store import schema  # Slow to import, and seldom needed.

    home.folder(home.markers)
    home.folder(home.spool)
    lock = lock_folder(home, alone=True)
    try:
        if is_new(home):
            _create(home, genesis)
        elif not backups.is_sound(home.save):
            _restore(home, genesis)
        with closing(connect(home.save)) as db:
            if format_of(db) < database.FORMAT:
                backups.copy(home, "migration")
                _upgrade_spool(home)
                schema.migrate(db)
            if not db.execute("SELECT 1 FROM meta WHERE key = 'salt'").fetchone():
                origin.renew(db)
    finally:
        release(lock)
    beat(home)


def _create(home: Home, genesis: Genesis) -> None:
    """The file appears with its first egg in it, so a save without a pet is always damage."""
    from tama.store import schema

    draft = f"{home.save}.new"
    _remove_with_journal(draft)
    write_whole(draft, b"", durable=False)
    with closing(sqlite3.connect(draft, isolation_level=None)) as db:
        db.execute("PRAGMA auto_vacuum = FULL")
        schema.migrate(db)
        origin.renew(db)
        for name in get_args(save.WorldName):
            save.write_world(db, World(), name)
        genesis(db)
        db.execute("PRAGMA journal_mode = WAL")
    _remove_with_journal(home.save)
    os.replace(draft, home.save)
    backups.copy(home, "first-egg")


def _restore(home: Home, genesis: Genesis) -> None:
    good = next(filter(backups.is_sound, reversed(backups.existing(home))), None)
    aside = os.path.join(home.data, f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}")
    if good:
        # Copied first: if the disk is full, the damaged save stays where it is.
        backups.clone(good, f"{home.save}.new")
        with closing(connect(f"{home.save}.new")) as db:
            origin.renew(db)
        taken = time.strftime("%Y-%m-%d %H:%M", time.localtime(os.path.getmtime(good)))
        notice = tr("The save was damaged. Your pet is back from the backup of {time}.", time=taken)
    else:
        notice = tr("The save was damaged and no backup could be read, so this is a new egg.")
    if os.path.exists(home.save):
        notice += " " + tr("The damaged file is in {folder}.", folder=aside)
    write_whole(home.notice, notice.encode())
    for suffix in ("", "-wal", "-shm"):
        if os.path.exists(home.save + suffix):
            target = os.path.join(home.folder(aside), f"tama.db{suffix}")
            os.replace(home.save + suffix, target)
    if good:
        os.replace(f"{home.save}.new", home.save)
    else:
        _create(home, genesis)


def _upgrade_spool(home: Home) -> None:
    for name in spool.waiting(home):
        path = os.path.join(home.spool, name)
        os.replace(path, path.replace(",'late'=true", "").replace("'late'=true", ""))


def _remove_with_journal(path: str) -> None:
    for suffix in ("", "-journal", "-wal", "-shm"):
        discard(path + suffix)


def conflict(home: Home) -> str:
    """A sync tool leaves a copy when two machines have written the save. tama never touches it."""
    others = [name for name in names_in(home.data) if name.endswith(".db") and name != "tama.db"]
    if not (copies := [name for name in others if re.fullmatch(_CONFLICT_COPY, name)]):
        return ""
    return tr(
        "A sync tool is copying tama's folder, which loses work. Use tama sync instead. "
        "It left {name}, which is kept.",
        name=copies[0],
    )


def notice(home: Home) -> str:
    """What the user has yet to be told about a recovery."""
    with suppress(OSError), open(home.notice, encoding="utf-8") as file:
        return file.read()
    return ""
