"""A connection to the save, with the little that the hook needs. Standard library only."""

from __future__ import annotations

import os

from tama.base.errors import TamaError
from tama.base.files import append
from tama.base.home import Home
from tama.store.locks import lock_folder, release
from tama.text.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

FORMAT = 2
"""`PRAGMA user_version`: the number of steps in `schema.MIGRATIONS`."""
HIGHEST_PLAUSIBLE_FORMAT = 999

EventRow = tuple[str, int, int, str]
"""An event's kind, time, offset and JSON data."""


class DamageError(Exception):
    """The save is missing, or is not what tama wrote."""


class OlderFormatError(Exception):
    """The save needs a migration."""


class NewerFormatError(TamaError):
    """A newer tama wrote the save. That is not damage, so it must never be replaced."""

    def __init__(self, path: str) -> None:
        super().__init__(tr("{path} was saved by a newer tama; upgrade to open it", path=path))


def connect(path: str, patience: float = 5) -> sqlite3.Connection:
    """Open a database that exists. SQLite would take a missing or empty file for a new one."""
    import sqlite3  # Most hooks only beat the pulse.

    if not os.path.exists(path) or not os.path.getsize(path):
        raise DamageError
    if not os.access(os.path.dirname(path), os.W_OK) and not os.path.exists(f"{path}-wal"):
        from pathlib import Path

        # Even to read, SQLite makes files beside the save, unless told that nobody can write it.
        return sqlite3.connect(f"{Path(path).as_uri()}?immutable=1", uri=True, isolation_level=None)
    return sqlite3.connect(path, timeout=patience, isolation_level=None)


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if not 0 < version <= HIGHEST_PLAUSIBLE_FORMAT:
        raise DamageError
    return version


class Database:
    """One transaction, as a context manager: committed if the block ends well."""

    def __init__(
        self, home: Home, *, write: bool, patience: float = 5, announce: bool = True
    ) -> None:
        self.home = home
        self.write = write
        self.patience = patience
        self.announce = announce
        """Whether what it writes is news to open views."""
        self.beats = 0

    def __enter__(self) -> Database:
        if not os.path.isdir(self.home.data):
            raise DamageError
        self._lock = lock_folder(self.home)
        try:
            self.db = connect(self.home.save, self.patience)
        except BaseException:
            release(self._lock)
            raise
        try:
            self._begin()
        except BaseException:
            self._close()
            raise
        self.home.may_begin = False
        return self

    def _begin(self) -> None:
        version = format_of(self.db)
        if version > FORMAT:
            raise NewerFormatError(self.home.save)
        if version < FORMAT:
            raise OlderFormatError
        self.db.execute("PRAGMA synchronous = NORMAL")
        self.db.execute("BEGIN IMMEDIATE" if self.write else "BEGIN")

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure is None:
                self.db.execute("COMMIT")
                if self.db.total_changes and self.write and self.announce:
                    beat(self.home)
                    self.beats = 1
        finally:
            self._close()

    def _close(self) -> None:
        self.db.close()
        release(self._lock)

    def get(self, key: str) -> str:
        row = self.db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return str(row[0]) if row else ""

    def put(self, key: str, value: str) -> None:
        self.db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))

    def insert(self, row: EventRow, once: str | None = None) -> int:
        """Store an event and return its row. One with a `once` key is stored only once."""
        query = "INSERT OR IGNORE INTO events (kind, at, utc_offset, data, once) VALUES (?,?,?,?,?)"
        return self.db.execute(query, (*row, once)).lastrowid or 0


def beat(home: Home, mark: str = ".") -> None:
    """Touch the pulse file, which open views and the status line watch for changes.

    A dot may mean anything. An ordinary call leaves `SESSION ACTION FINISHED;` instead.
    """
    try:  # noqa: SIM105 - contextlib is too slow an import for the hook
        # It grows each time, because two changes can share one modification time.
        append(home.pulse, mark.encode())
    except OSError:
        pass


def pulse(home: Home) -> tuple[int, int]:
    try:
        status = os.stat(home.pulse)
    except FileNotFoundError:
        return 0, 0
    return status.st_mtime_ns, status.st_size
