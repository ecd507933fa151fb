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
HOOK_LAG = 2.0


class HostStatus(msgspec.Struct, rename="camel"):
    """What Claude Code keeps on disk about each of its processes."""

    session_id: str
    entrypoint: str
    status: str
    status_updated_at: float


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
        elif found := _unannounced(key, record, now):
            self._records[key] = tell(self._home, key, found, now) or record


def _unannounced(session_tag: str, record: Record, now: float) -> Signal | None:
    """No hook says that a call was allowed, or that a compaction was given up."""
    at_work = record.turn == "working" or record.open("compaction", "")
    if not (record.status_file and (record.state == "waiting" or at_work)):
        return None
    if record.host != "claude":
        from tama.app.unsaid import found_in_traces

        found = found_in_traces(record)
        return found if found and (found.kind != "answered" or dialog_is_due(record, now)) else None
    if not (told := host_status(session_tag, record)):
        return None
    if told.status != "waiting" and dialog_is_due(record, now):
        return Signal("answered")
    resting = (
        told.status == "idle" and record.heard < told.status_updated_at / 1000 < now - HOOK_LAG
    )
    return Signal("interrupt") if at_work and resting else None


def dialog_is_due(record: Record, now: float) -> bool:
    """Whether every dialog that a hook has announced would be on the screen by now."""
    opened = [dialog.since for dialog in record.open("dialog")]
    return bool(opened) and now >= max(opened) + DIALOG_OPENS_IN


def host_status(session_tag: str, record: Record) -> HostStatus | None:
    """Only in a terminal is it sure to be the one that shows the dialogs."""
    try:
        with open(record.status_file, "rb") as file:
            told = msgspec.json.decode(file.read(), type=HostStatus)
    except (OSError, ValueError, msgspec.DecodeError):
        return None
    return told if tag(told.session_id) == session_tag and told.entrypoint == "cli" else None


def tell(home: Home, session_tag: str, signal: Signal, now: float) -> Record | None:
    """Note what a view has found out. A full disk costs the note, and not the view."""
    from tama.app.notes import note_finding

    with suppress(OSError):
        if record := note_finding(home, session_tag, signal, now):
            beat(home)
            return record
    return None
