"""The hook's work: a host's payload in, events and session notes out. It never raises or prints.

This runs on every tool call, so it imports the standard library only, and little of that.
"""

from __future__ import annotations

import os
import time

from tama import hosts
from tama.agents.processes import Kin, is_alive
from tama.agents.record import Record, new_record
from tama.app import notes, repositories
from tama.base import quick_json
from tama.base.errors import TamaError
from tama.base.files import append, discard
from tama.base.home import Home
from tama.base.tags import tag
from tama.hosts.host import home_for
from tama.signals import ACTIONS, FEATS, PRESENCE, Signal, utc_offset
from tama.store import locks, sessions, spool
from tama.store.database import EventRow, beat
from tama.text.safe import clean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    Settings = dict[str, Any]

PAYLOAD_LIMIT = 64 << 20
LOG_LIMIT = 32_000
SETTINGS_LAST = 60
CODEX_PET_LASTS = 600
TRANSCRIPT_LAG, LAG_WAITED_FOR, LAG_DETACHED = 2, 6, 600
"""Seconds."""


def hook(
    host: str, raw: bytes, now: float, data: str, config: str, marker: str, kin: str
) -> NoReturn:
    """The rest of `hooks/hook.py`. Nothing is left to flush, so it skips Python's shutdown."""
    home = home_for(host, data, config)
    to_share = take(home, host, raw, now, marker, tuple(map(int, kin.split())))
    try:
        if marker and _is_codex_pet_due(home, host, raw, now):
            from tama.app import codex_pet
            from tama.app.ledger import Ledger

            codex_pet.keep_current(Ledger(home, may_restore=False))
        if to_share:
            from tama.app import quiet_exchange

            quiet_exchange.from_hook(home, to_share, detached=bool(marker))
    except Exception as error:
        _complain(home, host, error)
    os._exit(0)


def _is_codex_pet_due(home: Home, host: str, raw: bytes, now: float) -> bool:
    """Codex reads its pets as it starts, so the end of a session is the last chance."""
    if not os.path.exists(home.codex_pet):
        return False
    ending = host == "codex" and b'"SessionEnd"' in raw
    return ending or abs(now - os.path.getmtime(home.codex_pet)) > CODEX_PET_LASTS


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


def catch_up(home: Home) -> None:
    """Take the commits and pushes that are new in the repositories that tama follows."""
    for at, payload in repositories.news(home):
        take(home, "git", payload, at)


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
    data = quick_json.dumps({key: value for key, value in facts.items() if value})
    return kind, int(now), utc_offset(now), data


def _record(
    home: Home, host: str, raw: bytes, now: float, marker: str, kin: Kin
) -> tuple[bool, list[str]]:
    """Returns whether it is time for the slower upkeep, and what there is to share."""
    if len(raw) > PAYLOAD_LIMIT:
        raise TamaError(f"payload over {PAYLOAD_LIMIT >> 20} MB")
    signals = _read(host, raw, TRANSCRIPT_LAG)
    if probe := os.environ.get("TAMA_PROBE"):
        from tama.app import inbox

        append(probe, inbox.could_store(home).encode())
        return False, []
    if marker:
        locks.wait_for_hooks(home, before=os.path.basename(marker))
    else:
        home.folder(home.markers)
    if not signals:
        return False, []
    if host != "git" or b" " not in raw:  # What `catch_up` itself hands in says whose it is.
        catch_up(home)
        if host == "git" and repositories.follows(home, "."):
            return False, []  # A hook has reported what the repository's log tells too.
    before = sessions.read(home, tag(signals[0].session)) if signals[0].session else None
    known = before or new_record(host, now)
    events = _events(known, host, signals, now, kin)
    # Such a turn's end is shown now, and stored once its tokens can be read.
    if held := signals[-1].unwritten and (is_alive(known.process) or os.name == "nt"):
        events = []
    if settings := _recent_settings(before, signals, now):
        spool.put(home, events)
        upkeep_due = False
    else:
        from tama.app import inbox

        settings, upkeep_due = inbox.store(home, events, now, lambda e: _complain(home, host, e))
    if not settings.get("enabled", True):
        return upkeep_due, []
    after = None
    try:
        after = notes.take_notes(home, host, signals, now, settings, before)
    finally:
        _announce(home, signals, before, after)
    seen = os.path.join(home.folder(home.seen), host)
    append(seen, b"")
    os.utime(seen, (now, now))
    if held:
        discard(marker)
        signals = _read(host, raw, LAG_DETACHED if marker else LAG_WAITED_FOR, known.process)
        events = _events(known, host, signals, now, kin)
        upkeep_due |= inbox.store(home, events, now, lambda e: _complain(home, host, e))[1]
    return upkeep_due, [row[0] for row, _ in events if settings.get("shared")]


def _read(host: str, raw: bytes, patience: float, process: str = "") -> list[Signal]:
    """Waits for a turn's last reply, which has tokens, while `process` may yet write it."""
    began = time.monotonic()
    while True:
        waited = time.monotonic() - began
        is_last_try = waited >= patience or is_alive(process) is False
        signals = hosts.read(host, raw)
        if is_last_try or not (signals and signals[-1].unwritten):
            return signals
        time.sleep(0.02 + waited / 10)


def _events(
    record: Record, host: str, signals: list[Signal], now: float, kin: Kin
) -> list[spool.Arrival]:
    for signal in signals:
        notes.put_in_context(record, host, signal, now, kin)
    witness = host if host in ("shell", "git") else "agent"
    return [(row, signal.once) for signal in signals if (row := to_row(signal, witness, now))]


def _recent_settings(record: Record | None, signals: list[Signal], now: float) -> Settings | None:
    """An ordinary call needs no database, if its session has read the settings lately."""
    settings = record and record.settings
    if not settings or not 0 <= now - settings.get("read_at", 0) < SETTINGS_LAST:
        return None
    return settings if all(map(_is_ordinary, signals)) else None


def _is_ordinary(signal: Signal) -> bool:
    plain = not signal.failed and all(mark in ACTIONS for mark in signal.marks)
    return plain and signal.kind in ("call_start", "call_end")


def _announce(
    home: Home, signals: list[Signal], before: Record | None, after: Record | None
) -> None:
    """Softly, if no status line need be drawn again for it."""
    if before and after and before.gist == after.gist and all(map(_is_ordinary, signals)):
        for signal in signals:
            beat(home, f"{tag(signal.session)} {after.tool} {signal.kind == 'call_end':d};")
    else:
        beat(home)


def _complain(home: Home, host: str, error: Exception) -> None:
    """Log for `tama doctor`. Most errors quote their input, so only a safe few are spelled out."""
    what = type(error).__name__
    if isinstance(error, TamaError) or hasattr(error, "sqlite_errorname"):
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
