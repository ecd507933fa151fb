"""The hook's work: a host's payload in, events and session notes out. It never raises or prints.

This runs on every tool call, so it imports the standard library only, and little of that.
"""

from __future__ import annotations

import json
import os
import sqlite3
import time

from tama import hosts
from tama.agents.processes import Kin
from tama.app import notes, repositories
from tama.base.errors import TamaError
from tama.base.files import append, discard
from tama.base.home import Home, find_home
from tama.base.tags import tag
from tama.signals import FEATS, PRESENCE, Signal, utc_offset
from tama.store import locks, spool
from tama.store.database import DamageError, Database, EventRow, OlderFormatError, beat
from tama.text.safe import clean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

PAYLOAD_LIMIT = 64 << 20
LOG_LIMIT = 32_000
FOLD_EVERY = 250
"""Events. Folding now and then keeps the next command quick for someone who rarely looks."""
_UNSTORABLE = (sqlite3.Error, OSError, DamageError, OlderFormatError, TamaError, ValueError)


def hook(
    host: str, raw: bytes, now: float, data: str, config: str, marker: str, kin: str
) -> NoReturn:
    """The rest of `hooks/hook.py`. Nothing is left to flush, so it skips Python's shutdown."""
    home = find_home() if os.environ.get("TAMA_HOME") else Home(data, config)
    if to_share := take(home, host, raw, now, marker, tuple(map(int, kin.split()))):
        try:
            from tama.app import background

            background.share_from_hook(home, to_share, detached=bool(marker))
        except Exception as error:
            _complain(home, host, error)
    os._exit(0)


def take(
    home: Home, host: str, raw: bytes, now: float, marker: str = "", kin: Kin = ()
) -> list[str]:
    """Returns the kinds of the events that other machines have yet to hear of."""
    to_share: list[str] = []
    try:
        try:
            upkeep_due, to_share = _record(home, host, raw, now, marker, kin or (os.getppid(),))
        finally:
            discard(marker)
        if upkeep_due:
            from tama.app import upkeep
            from tama.app.ledger import Ledger

            upkeep.tend(Ledger(home, may_restore=False))
    except Exception as error:
        _complain(home, host, error)
    return to_share


def to_row(signal: Signal, witness: str, now: float) -> EventRow | None:
    """The part of a signal that lasts, as `sim.events` has it. No label or path is in it."""
    counted = signal.kind == "result"
    marks = [mark for mark in signal.marks if mark in FEATS or not counted]
    kind = "call" if signal.kind == "call_end" or marks else signal.kind
    if kind != "call" and kind not in PRESENCE:
        return None
    facts: dict[str, Any] = {"session": signal.session and tag(signal.session)}
    if kind == "call":
        facts |= {"marks": marks or ["tool"], "counted": counted}
        if "commit" in signal.marks or "push" in signal.marks:
            facts |= {"witness": witness, "took": max(0, signal.took)}
    elif signal.kind == "turn_end":
        facts["tokens"] = max(0, signal.tokens)
    data = json.dumps({key: value for key, value in facts.items() if value}, separators=(",", ":"))
    return kind, int(now), utc_offset(now), data


def _record(
    home: Home, host: str, raw: bytes, now: float, marker: str, kin: Kin
) -> tuple[bool, list[str]]:
    """Returns whether it is time for the slower upkeep, and what there is to share."""
    if len(raw) > PAYLOAD_LIMIT:
        raise TamaError(f"payload over {PAYLOAD_LIMIT >> 20} MB")
    signals = hosts.read(host, raw)
    if probe := os.environ.get("TAMA_PROBE"):
        append(probe, _could_store(home).encode())
        return False, []
    if marker:
        locks.wait_for_hooks(home, before=os.path.basename(marker))
    else:
        home.folder(home.markers)
    if not signals:
        return False, []
    if host != "git" or b" " not in raw:  # What `catch_up` itself hands in says whose it is.
        repositories.catch_up(home)
        if host == "git" and repositories.follows(home, "."):
            return False, []  # A hook has reported what the repository's log tells too.
    witness = host if host in ("shell", "git") else "agent"
    for signal in signals:
        notes.put_in_context(home, host, signal, now, kin)
    events = [event for signal in signals if (event := to_row(signal, witness, now))]
    settings, upkeep_due = _store(home, host, events, now)
    if settings.get("enabled", True):
        labels, alerts = settings.get("labels", "short"), settings.get("alerts", "off")
        notes.take_notes(home, host, signals, now, labels, alerts)
        beat(home)
        seen = os.path.join(home.folder(home.seen), host)
        append(seen, b"")
        os.utime(seen, (now, now))
    return upkeep_due, [kind for kind, *_ in events if settings.get("shared")]


def _could_store(home: Home) -> str:
    """For `tama doctor`: goes a real event's way into the save, and adds no event."""
    try:
        with Database(home, write=True, patience=1) as save:
            save.put("probed", str(time.time()))
            enabled = json.loads(save.get("settings") or "{}").get("enabled", True)
    except _UNSTORABLE as error:
        return str(error) or type(error).__name__
    return "stored" if enabled else "off"


def _store(
    home: Home, host: str, events: list[EventRow], now: float
) -> tuple[dict[str, Any], bool]:
    # Until the user's settings have been read, assume the most private ones.
    settings: dict[str, Any] = {"labels": "off"}
    try:
        with Database(home, write=bool(events), patience=0.5) as save:
            settings = json.loads(save.get("settings") or "{}")
            if not events or not settings.get("enabled", True):
                return settings, False
            settings["shared"] = bool(save.get("place"))
            numbers = [save.insert(event) for event in events]
            today = str(int(now) // 86_400)
            if new_day := save.get("hook_day") != today:
                save.put("hook_day", today)
        return settings, new_day or any(number % FOLD_EVERY == 0 for number in numbers)
    except _UNSTORABLE as error:
        first_ever = not os.path.exists(home.save) and not os.path.exists(home.backups)
        if events:
            spool.put(home, events)
        if first_ever:
            return {}, True
        if isinstance(error, OlderFormatError):
            return settings, True
        if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            _complain(home, host, error)
        return settings, False


def _complain(home: Home, host: str, error: Exception) -> None:
    """Log for `tama doctor`. Most errors quote their input, so only a safe few are spelled out."""
    what = type(error).__name__
    if isinstance(error, sqlite3.Error | TamaError):
        what += f": {error}"
    elif isinstance(error, OSError):
        what += f": {error.strerror}"
    try:
        if os.path.exists(home.hook_log) and os.path.getsize(home.hook_log) > LOG_LIMIT:
            discard(home.hook_log)
        home.folder(home.data)
        line = f"{time.strftime('%Y-%m-%dT%H:%M:%S%z')} {host} {what}"
        append(home.hook_log, f"{clean(line)[:300]}\n".encode())
    except OSError:
        pass  # With nowhere to write, the agent must still not be disturbed.
