"""The coding sessions as a view sees them, read again only as far as they have changed."""

import os
from contextlib import suppress

import msgspec

from tama.agents.record import Record
from tama.base.home import Home
from tama.base.tags import tag
from tama.signals import Signal
from tama.store import locks, sessions
from tama.store.database import beat

CHECK_SECONDS = 1.0
DIALOG_OPENS_IN = 1.0
"""Seconds after its hook."""


class HostStatus(msgspec.Struct, rename="camel"):
    session_id: str
    status: str


class SessionWatch:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._records: dict[str, Record] = {}
        self._stamps: dict[str, tuple[int, int]] = {}
        self._over: set[str] = set()
        self._checked_at = 0.0

    def current(self, now: float) -> dict[str, Record]:
        """The sessions that are not over, by their tags."""
        fresh = self._read_changed()
        if abs(now - self._checked_at) >= CHECK_SECONDS:
            self._checked_at, fresh = now, set(self._records)
        self._over -= fresh
        for key in fresh:
            self._check(key, now)
        if self._over & fresh:
            locks.wait_for_hooks(self._home)  # Or its last hook would bring the session back.
            sessions.sweep(self._home, now)
        return {key: record for key, record in self._records.items() if key not in self._over}

    def _read_changed(self) -> set[str]:
        stamps = {}
        with suppress(OSError), os.scandir(self._home.sessions) as entries:
            for entry in entries:
                if entry.name.endswith(sessions.SUFFIX):
                    with suppress(FileNotFoundError):
                        status = entry.stat()
                        stamps[entry.name.partition(".")[0]] = status.st_mtime_ns, status.st_ino
        changed = {key for key, stamp in stamps.items() if self._stamps.get(key) != stamp}
        read = (
            (key, sessions.read(self._home, key) if key in changed else self._records.get(key))
            for key in sorted(stamps)
        )
        self._records, self._stamps = {key: record for key, record in read if record}, stamps
        return changed & set(self._records)

    def _check(self, key: str, now: float) -> None:
        record = self._records[key]
        if sessions.is_over(record, now):
            self._over.add(key)
        elif dialog_is_due(record, now) and shows_dialog(key, record) is False:
            self._records[key] = tell(self._home, key, "answered", now) or record


def dialog_is_due(record: Record, now: float) -> bool:
    """Whether every dialog that a hook has announced would be on the screen by now."""
    opened = [dialog.since for dialog in record.open("dialog")]
    return bool(opened) and now >= max(opened) + DIALOG_OPENS_IN


def shows_dialog(session_tag: str, record: Record) -> bool | None:
    """No hook says that a call was allowed, and it may then run for minutes. None if unknown."""
    try:
        with open(record.status_file, "rb") as file:
            told = msgspec.json.decode(file.read(), type=HostStatus)
    except (OSError, ValueError, msgspec.DecodeError):
        return None
    return told.status == "waiting" if tag(told.session_id) == session_tag else None


def tell(home: Home, session_tag: str, kind: str, now: float) -> Record | None:
    """Note what a view has found out. A full disk costs the note, and not the view."""
    from tama.app.notes import note_by_tag

    with suppress(OSError):
        if record := note_by_tag(home, session_tag, Signal(kind), now):
            beat(home)
            return record
    return None
