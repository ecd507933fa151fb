"""Who waits for whom. Windows has no `flock`: there, open files cannot be moved anyway, and the
hook finishes before it returns, so only those who replace the save must take turns."""

from __future__ import annotations

import os
import time

from tama.base.files import discard, lock_file, names_in
from tama.base.home import Home

try:
    import fcntl
except ImportError:
    HAS_FLOCK = False
else:
    HAS_FLOCK = True

LOCK_PATIENCE = 10.0

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    Lock = int | sqlite3.Connection | None


def lock_folder(home: Home, *, alone: bool = False) -> Lock:
    """Every connection shares this lock; replacing the save takes it alone."""
    if not HAS_FLOCK:
        return lock_file(home.mending, LOCK_PATIENCE) if alone else None
    folder = os.open(home.data, os.O_RDONLY)
    if not _acquire(folder, fcntl.LOCK_EX if alone else fcntl.LOCK_SH, LOCK_PATIENCE):
        os.close(folder)
        raise TimeoutError(f"{home.data} is locked by another program")
    return folder


def release(lock: Lock) -> None:
    if isinstance(lock, int):
        os.close(lock)
    elif lock:
        lock.close()


def wait_for_hooks(home: Home, before: str = "~", patience: float = LOCK_PATIENCE) -> None:
    """Wait until the hooks that have started have stored their events, or seem stuck.

    Each holds a lock on a marker file, named by its start time. A hook passes its own name, so
    that it waits only for earlier ones and events keep their order. On a busy machine a hook can
    take seconds, and its lock ends with it, so waiting long is safe.
    """
    for name in names_in(home.markers) if HAS_FLOCK else ():
        if name >= before:
            return
        path = os.path.join(home.markers, name)
        try:
            marker = os.open(path, os.O_RDONLY)
        except FileNotFoundError:
            continue
        finished = _acquire(marker, fcntl.LOCK_SH, patience, unless_deleted=True)
        abandoned = finished and abs(time.time() - os.fstat(marker).st_mtime) > LOCK_PATIENCE
        os.close(marker)
        if not finished:
            return
        if abandoned:
            discard(path)


def _acquire(file: int, mode: int, patience: float, *, unless_deleted: bool = False) -> bool:
    """`flock` has no time limit of its own, so try again at growing intervals."""
    deadline, pause = time.perf_counter() + patience, 0.001
    while True:
        try:
            fcntl.flock(file, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            # A hook deletes its marker once its event is stored, and may then go on to upkeep.
            if unless_deleted and not os.fstat(file).st_nlink:
                return True
            if time.perf_counter() > deadline:
                return False
            time.sleep(pause)
            pause = min(0.02, pause * 1.5)
        else:
            return True
