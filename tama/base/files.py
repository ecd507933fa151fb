"""Reading files that people save, and writing files so that a kill cannot leave half of one."""

from __future__ import annotations

import os
import sys
import time

from tama.base.errors import TamaError
from tama.text.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from typing import Any

MEGABYTE = 1 << 20
_PAST_ANY_END = 1 << 30


def write_whole(path: str, content: bytes, mode: int = 0o600, *, durable: bool = True) -> None:
    """Replace the file in one step. A symlink stays a link; its target is what changes.

    A file that can be made again, such as a cache, need not wait for the disk: `durable=False`.
    """
    path = os.path.realpath(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise TamaError(tr("{path} is not an ordinary file", path=path))
    draft = f"{path}.{os.getpid()}.part"
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            keep_owner(draft, like=path)
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        discard(draft)
        raise OSError(error.errno, error.strerror, path) from None


def append(path: str, content: bytes) -> None:
    """Add to a private file in one write, so that lines from several processes stay whole."""
    with open(path, "ab", 0, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        keep_owner(path)
        if sys.platform == "win32":
            _wait_for_turn(file.fileno())
        file.write(content)


def make_folders(path: str, mode: int = 0o777) -> None:
    """Make the folder if it is missing. Those above it get the usual mode."""
    if os.path.isdir(path):
        return
    if (above := os.path.dirname(path)) not in ("", path):
        make_folders(above)
    os.makedirs(path, mode, exist_ok=True)
    keep_owner(path)


def keep_owner(path: str, like: str = "") -> None:
    """What root makes in a user's folder, as under `sudo -E`, is given to that user.

    A file that will replace another gets the owner of that one, `like`.
    """
    if sys.platform == "win32" or os.geteuid():
        return
    try:
        owner = os.stat(like if os.path.exists(like) else os.path.dirname(path))
        if owner.st_uid:
            os.lchown(path, owner.st_uid, owner.st_gid)
    except OSError:
        pass  # Some volumes have no owners to change.


def discard(path: str) -> None:
    """Remove a file that another process may have removed first."""
    try:  # noqa: SIM105 - contextlib is too slow an import for the hook
        os.unlink(path)
    except OSError:
        pass


def lock_file(path: str, patience: float) -> sqlite3.Connection:
    """SQLite's lock, which works on every system and ends with its process. Close to release."""
    import sqlite3

    lock = sqlite3.connect(path, timeout=patience, isolation_level=None)
    keep_owner(path)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except BaseException:
        lock.close()
        raise
    return lock


def names_in(folder: str) -> list[str]:
    """The folder's finished files, sorted; none when it does not exist yet, or root has made it."""
    try:
        return sorted(name for name in os.listdir(folder) if not name.endswith(".part"))
    except (FileNotFoundError, PermissionError):
        return []


def read_toml(path: str, limit_mb: int = 1) -> dict[str, Any]:
    """Parse a TOML file as editors save it. Anything wrong is a message that names the file."""
    import tomllib

    with open(path, "rb") as file:
        raw = file.read(limit_mb * MEGABYTE + 1)
    if len(raw) > limit_mb * MEGABYTE:
        raise TamaError(tr("{path} is over the limit of {size} MB", path=path, size=limit_mb))
    try:
        return tomllib.loads(raw.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise TamaError(tr("{path} is not UTF-8 text; save it as UTF-8", path=path)) from None
    except (ValueError, RecursionError) as error:
        raise TamaError(tr("{path} is not valid TOML: {why}", path=path, why=error)) from None


if sys.platform == "win32":

    def _wait_for_turn(file: int) -> None:
        """Windows appends by seeking and then writing, so writers take turns until they close.

        Its locks bar readers too, so the locked byte lies where nobody reads.
        """
        import msvcrt

        os.lseek(file, _PAST_ANY_END, os.SEEK_SET)
        for _ in range(1000):
            try:
                msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
                return
            except OSError:
                time.sleep(0.001)
