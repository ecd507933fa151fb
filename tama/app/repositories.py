"""The repositories that tama follows, and what has happened in them since it last looked.

Each has one file: a line with its `.git` folder, then the time and stamp of the last reading,
then the keys of the entries that are counted already.
"""

from __future__ import annotations

import os
import time

from tama.base.files import lock_file, names_in, write_whole
from tama.base.home import Home
from tama.base.tags import tag
from tama.hosts import reflog

PATIENCE_SECONDS = 2


def file_of(home: Home, folder: str) -> str:
    return os.path.join(home.repositories, tag(folder))


def follows(home: Home, place: str) -> bool:
    return bool(names_in(home.repositories)) and os.path.exists(
        file_of(home, reflog.git_folder(place))
    )


def news(home: Home) -> list[tuple[float, bytes]]:
    """The time of each new commit and push, and the payload that a git hook would have sent.

    Trouble here leaves them for the next time, and fails nothing.
    """
    try:
        deeds = _new_deeds(home, time.time())
    except OSError:
        return []
    # The log does not say who it was. While a coding session is open, its hooks tell of the
    # keeper's presence.
    whose = "agent" if deeds and names_in(home.sessions) else "keeper"
    return [(at, f"{mark} {whose}".encode()) for at, mark in deeds]


def _new_deeds(home: Home, now: float) -> list[tuple[float, str]]:
    """The time and mark of each new commit and push, in order. Each is handed out only once."""
    paths = [os.path.join(home.repositories, name) for name in names_in(home.repositories)]
    if not (stirred := list(filter(_has_stirred, paths))):
        return []
    import sqlite3  # Not for every hook, since most find nothing new.

    try:
        lock = lock_file(home.repositories + ".lock", PATIENCE_SECONDS)
    except sqlite3.Error:
        return []
    try:
        found = [deed for path in stirred for deed in _read_on(path, now)]
    finally:
        lock.close()
    return sorted(found, key=lambda deed: deed[0])


def _lines(path: str, count: int) -> list[str]:
    with open(path, "rb") as file:
        return [file.readline().decode(errors="surrogateescape").rstrip("\n") for _ in range(count)]


def _has_stirred(path: str) -> bool:
    folder, _, stamp = _lines(path, 3)
    return os.path.isdir(folder) and stamp != reflog.stamp(folder)


def _read_on(path: str, now: float) -> list[tuple[float, str]]:
    folder, read_at, _, keys = _lines(path, 4)
    # The stamp comes first, so that a commit made during the reading changes it again.
    stamp, logged, counted = reflog.stamp(folder), reflog.entries(folder), set(keys.split())
    fresh = [entry for entry in logged if entry.key not in counted]
    keys = " ".join(counted | {entry.key for entry in fresh})
    text = f"{folder}\n{int(now)}\n{stamp}\n{keys}\n"
    write_whole(path, text.encode(errors="surrogateescape"), durable=False)
    if not read_at.isdigit():
        return []  # What was done before the pet came is not its food.
    # A commit can be given any date, and one that cannot be true is taken for now.
    return [
        (entry.at if int(read_at) <= entry.at <= now else now, entry.mark)
        for entry in reflog.deeds(fresh)
    ]
