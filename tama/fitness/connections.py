"""The connected sources: a private file each, outside the save, its backups and its exports."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import msgspec
from msgspec import Struct

from tama.base.errors import TamaError
from tama.base.files import discard, lock_file, names_in, write_whole
from tama.base.home import Home
from tama.sim.state import HOUR
from tama.text.words import tr

RETRY_SECONDS = HOUR
LOCK_PATIENCE = 60.0


class RefusedError(TamaError):
    def __init__(self) -> None:
        super().__init__(tr("the key or sign-in was not accepted"))


class Details(Struct):
    address: str = ""
    """The service's URL, or the watched folder."""
    secrets: dict[str, str] = {}
    expires_at: int = 0
    synced_at: int = 0
    files: set[str] = set()
    """A fingerprint of each file in a watched folder at the last sync."""
    known_from: int = 0
    """The account's first day with data. Before it, no workouts does not mean no training."""
    sent: dict[str, int] = {}
    """The day of each record that the service sent at the last sync."""
    problem: str = ""
    """Why the last sync failed. One in the background has nobody to tell."""


class Connection:
    def __init__(self, home: Home, name: str, details: Details | None = None) -> None:
        self.name, self._home = name, home
        self._path = os.path.join(home.sources, f"{name}.json")
        self.library_tokens = os.path.join(home.sources, f"{name}-tokens")
        """A folder for a library that keeps its own tokens."""
        self.details = details or self._read()

    def save(self) -> None:
        self._home.folder(self._home.sources)
        write_whole(self._path, msgspec.json.encode(self.details))

    def _read(self) -> Details:
        try:
            with open(self._path, "rb") as file:
                return msgspec.json.decode(file.read(), type=Details)
        except (msgspec.DecodeError, UnicodeError):
            raise self.lapsed() from None

    def lapsed(self) -> TamaError:
        return TamaError(
            tr("the sign-in is not valid; run tama fit connect {source}", source=self.name)
        )


def names(home: Home) -> list[str]:
    return [name[:-5] for name in names_in(home.sources) if name.endswith(".json")]


def forget(home: Home, name: str) -> None:
    tokens = Connection(home, name, Details()).library_tokens
    for file in names_in(tokens):
        os.unlink(os.path.join(tokens, file))
    os.unlink(os.path.join(home.sources, f"{name}.json"))


def claim_attempt(home: Home, now: float) -> bool:
    """Whether this caller should start a sync: one does each hour, however many views are open."""
    folder, stamp = home.sources, f"attempt-{int(now) // RETRY_SECONDS}"
    try:
        os.close(os.open(os.path.join(folder, stamp), os.O_CREAT | os.O_EXCL, 0o600))
    except FileExistsError:
        return False
    for name in names_in(folder):
        if name.startswith("attempt-") and name != stamp:
            discard(os.path.join(folder, name))
    return True


@contextmanager
def alone(home: Home) -> Iterator[None]:
    """One sync at a time, since a rotating token that is used twice is lost."""
    try:
        lock = lock_file(os.path.join(home.folder(home.sources), "lock"), LOCK_PATIENCE)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise TamaError(tr("Another sync is still running; try again later")) from None
    with closing(lock):
        yield
