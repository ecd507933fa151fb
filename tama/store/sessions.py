"""The small files of each coding session: the only place where labels and project names live.

Every file of a session is named `<tag>.<what>`. All go when it is over.
"""

from __future__ import annotations

import os
import time

from tama.agents import processes
from tama.agents.record import Record, decode, encode
from tama.base.files import append, discard, names_in, write_whole
from tama.base.home import Home
from tama.store import locks

SUFFIX = ".json"
SCRIPT = "emit"
"""The host, and the session, of what `tama emit` sends."""

# How long a session may be silent: if its process is alive, if that is unknown, and if no hook has
# ever reported it.
WHILE_ALIVE = 7 * 24 * 3600
WHILE_UNSEEN = 6 * 3600
WHILE_UNHOOKED = 10 * 60
LONGEST_HOOK = 60


def read(home: Home, session_tag: str) -> Record | None:
    try:
        with open(os.path.join(home.sessions, session_tag + SUFFIX), "rb", 0) as file:
            return decode(file.read())
    except (OSError, ValueError):
        return None  # It has just ended, or root left it there.


def read_all(home: Home) -> dict[str, Record]:
    tags = (name.removesuffix(SUFFIX) for name in names_in(home.sessions) if name.endswith(SUFFIX))
    return {tag: record for tag in tags if (record := read(home, tag))}


def write(home: Home, session_tag: str, record: Record) -> None:
    write_whole(os.path.join(home.sessions, session_tag + SUFFIX), encode(record), durable=False)


def lock(home: Home) -> locks.Lock:
    """Hooks, status lines and views all change records, so they take turns."""
    return locks.lock_folder(Home(home.folder(home.sessions), home.config), alone=True)


def is_over(record: Record, now: float) -> bool:
    """A host that is killed says nothing, and some never say that a session has ended."""
    if record.host == SCRIPT or not record.heard:
        return abs(now - (record.heard or record.started)) > WHILE_UNHOOKED
    alive = processes.is_alive(record.process)
    return alive is False or abs(now - record.heard) > (WHILE_ALIVE if alive else WHILE_UNSEEN)


def forget(home: Home, session_tag: str = "") -> None:
    """Delete one session's files, or every session's."""
    for name in names_in(home.sessions):
        if not session_tag or name.startswith(f"{session_tag}."):
            discard(os.path.join(home.sessions, name))


def wipe(home: Home) -> None:
    """Forget every session, once new settings are saved. Writers then ask `wiped_since`."""
    held = lock(home)
    try:
        forget(home)
        append(home.wiped, b"")
        os.utime(home.wiped, (time.time(),) * 2)  # The file system's own clock lags.
    finally:
        locks.release(held)


def wiped_since(home: Home, start: float) -> bool:
    """Whether what began then may be going by settings that no longer hold."""
    try:
        return 0 < os.path.getmtime(home.wiped) - start < LONGEST_HOOK
    except OSError:
        return False


def sweep(home: Home, now: float) -> None:
    """Delete the sessions that are over, and old files that belong to none."""
    try:
        records = read_all(home)
        over = {tag for tag, record in records.items() if is_over(record, now)}
        for entry in list(os.scandir(home.sessions)):
            tag = entry.name.partition(".")[0]
            stray = tag not in records and abs(now - entry.stat().st_mtime) > WHILE_UNHOOKED
            if tag in over or stray:
                discard(entry.path)
    except OSError:
        pass  # No sessions yet, none that can be read, or another process is sweeping too.
