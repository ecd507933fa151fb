"""Reading files that people save, and writing files so that a kill cannot leave half of one."""

from __future__ import annotations

import os

from tama.base.errors import TamaError
from tama.text.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from typing import Any

MEGABYTE = 1 << 20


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
        file.write(content)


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
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except BaseException:
        lock.close()
        raise
    return lock


def names_in(folder: str) -> list[str]:
    """The folder's finished files, sorted; none when it does not exist yet."""
    try:
        return sorted(name for name in os.listdir(folder) if not name.endswith(".part"))
    except FileNotFoundError:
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
