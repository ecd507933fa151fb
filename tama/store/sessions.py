"""The small files of each coding session: the only place where labels and project names live.

Every file of a session is named `<tag>.<what>`. All go when it ends or has been idle a while.
"""

import os

from tama.base.files import append, discard, names_in
from tama.base.home import Home

IDLE_SECONDS = 15 * 60
_TAIL_BYTES = 24_000


def add_note(home: Home, session_tag: str, line: str, now: float) -> None:
    path = os.path.join(home.folder(home.sessions), f"{session_tag}.notes")
    append(path, line.encode() + b"\n")
    os.utime(path, (now, now))


def read_notes(home: Home) -> dict[str, list[bytes]]:
    """Each session's first line, which tells when it began, and its latest ones."""
    notes = {}
    for name in names_in(home.sessions):
        if name.endswith(".notes"):
            try:
                with open(os.path.join(home.sessions, name), "rb") as file:
                    first = file.readline()
                    file.seek(max(len(first), os.fstat(file.fileno()).st_size - _TAIL_BYTES))
                    notes[name.removesuffix(".notes")] = [first, *file]
            except OSError:
                continue  # It has just ended, or root left it there.
    return notes


def forget(home: Home, session_tag: str = "") -> None:
    """Delete one session's files, or every session's."""
    for name in names_in(home.sessions):
        if not session_tag or name.startswith(f"{session_tag}."):
            discard(os.path.join(home.sessions, name))


def sweep(home: Home, now: float) -> None:
    try:
        for entry in list(os.scandir(home.sessions)):
            if abs(now - entry.stat().st_mtime) > IDLE_SECONDS:
                discard(entry.path)
    except OSError:
        pass  # No sessions yet, none that can be read, or another process is sweeping too.
