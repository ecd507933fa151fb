"""The passing half of a signal: what it changes in its session's record. The hook imports this."""

from __future__ import annotations

import os
import sys

from tama import hosts
from tama.agents import gauges, processes, progress
from tama.agents.record import Record, encode, new_record
from tama.base.home import Home
from tama.base.repository import project_of
from tama.base.tags import tag
from tama.signals import Signal
from tama.store import locks, sessions
from tama.text.safe import clean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

HOOK_SETTINGS = ("labels", "alerts", "shared", "read_at")
LONGEST_LABEL = 48
LONG_TURN = 60
KEYS_KEPT = 4
OPENINGS = ("session_start", "prompt", "turn_start")
"""A session can be resumed in another process and another pane, so these look again."""
PLACE_VARIABLES = (
    *("TMUX", "TMUX_PANE", "ZELLIJ_SESSION_NAME", "ZELLIJ_PANE_ID"),
    *("WEZTERM_UNIX_SOCKET", "WEZTERM_PANE", "KITTY_PID", "KITTY_LISTEN_ON", "KITTY_WINDOW_ID"),
)


def put_in_context(
    record: Record, host: str, signal: Signal, now: float, kin: processes.Kin
) -> None:
    """Add what a payload does not say, but its session's record or its host's process does."""
    if not signal.session:
        return
    if not record.heard or signal.kind in OPENINGS:
        _find_process(host, signal, kin)
    if signal.kind == "prompt" and signal.subject in record.schedule:
        signal.kind = "turn_start"
    if signal.prolonged:
        signal.tokens = max(0, signal.tokens - record.tokens)
    started = record.find("job" if signal.kind == "result" else "call", signal.call)
    if started and signal.kind in ("call_end", "result"):
        # Some hosts do not time a call, and git may have reported its commit long before its end.
        signal.took = signal.took or max(0, round(now - started.since))
        if started.outcomes and not signal.marks:
            signal.marks = tuple(started.outcomes.get(signal.subject, ()))


def take_notes(
    home: Home,
    host: str,
    signals: list[Signal],
    now: float,
    settings: dict[str, Any],
    before: Record | None,
) -> Record | None:
    """A hook's signals. If they leave the agent in need of the user, an alert is set going."""
    kept = {key: settings[key] for key in HOOK_SETTINGS if key in settings}
    after = before
    for signal in signals:
        after = take_note(home, host, signal, now, kept.get("labels", "short"), kept) or after
    if not signals[0].session or signals[0].kind in OPENINGS:
        sessions.sweep(home, now)
    alerts, moved_on = kept.get("alerts", "off"), after and after.state != (before and before.state)
    if after and moved_on and alerts != "off" and _deserves_alert(after, alerts):
        _start_alert(home, tag(signals[0].session), after.since)
    return after


def take_note(
    home: Home,
    host: str,
    signal: Signal,
    now: float,
    labels: str,
    settings: dict[str, Any] | None = None,
) -> Record | None:
    """Change the session's record. Returns it, unless it is gone or was left as it was."""
    if not signal.session:
        return None
    session_tag = tag(signal.session)
    if signal.kind == "session_end":
        sessions.forget(home, session_tag)
        return None

    def edit(record: Record) -> None:
        if signal.once:
            if signal.once in record.latest:
                return
            record.latest = (*record.latest[1 - KEYS_KEPT :], signal.once)
        outdated = sessions.wiped_since(home, now)
        allowed = "off" if outdated else labels
        if signal.kind in OPENINGS or not record.heard:
            _locate(record, signal, allowed)
        if signal.gauges is None:
            signal.label = _kept((allowed == "full" and signal.detail) or signal.label, allowed)
            progress.hear(record, signal, now)
        else:
            _share_gauges(home, session_tag, record, signal.gauges)
        if settings and not outdated:
            record.settings = settings

    first = new_record("claude" if host == hosts.PLUGIN else host, now)
    return _change(home, session_tag, edit, first)


def note_finding(home: Home, session_tag: str, signal: Signal, now: float) -> Record | None:
    """What a view has found out about a session. Unlike a host's word, it opens none."""
    return _change(home, session_tag, lambda record: progress.hear(record, signal, now))


def _change(
    home: Home, session_tag: str, edit: Callable[[Record], None], first: Record | None = None
) -> Record | None:
    """Edit the record under its lock, and write it only if that changed it."""
    lock = sessions.lock(home)
    try:
        known = sessions.read(home, session_tag)
        if not (record := known or first):
            return None
        before = known and encode(known)
        edit(record)
        if encode(record) == before:
            return None
        sessions.write(home, session_tag, record)
        return record
    finally:
        locks.release(lock)


def _deserves_alert(record: Record, alerts: str) -> bool:
    if record.state == "done":
        return alerts == "all" and record.since - record.began >= LONG_TURN
    return record.state == "waiting" or (record.state == "failed" and record.setbacks == 1)


def _start_alert(home: Home, session_tag: str, since: float) -> None:
    """It has to wait a little, which neither the agent nor those who wait for this hook may."""
    from tama.app.background import detach

    alert = "tama.live.alerts", home.data, home.config, session_tag, str(since)
    detach([sys.executable, "-P", "-m", *alert], cwd=home.data)


def _find_process(host: str, signal: Signal, kin: processes.Kin) -> None:
    about = hosts.module(host).HOST
    told = os.environ.get(about.pid_variable, "")
    process = processes.look_up(int(told)) if told.isdecimal() else None
    if process := process or processes.host_of(kin, about.programs):
        signal.process = processes.identify(process)
        if signal.kind == "prompt" and set(about.headless) & set(process.words):
            signal.kind = "turn_start"


def _locate(record: Record, signal: Signal, labels: str) -> None:
    """Its project stays the one that it began in, wherever the agent goes with `cd`."""
    record.place = {name: os.environ[name] for name in PLACE_VARIABLES if os.environ.get(name)}
    record.process = signal.process
    if record.host in hosts.NAMES and (about := hosts.module(record.host).HOST).status_file:
        pid = signal.process.partition(" ")[0]
        name = about.status_file.format(pid=pid, session=signal.session[:8])
        record.status_file = os.path.join(about.own_folder(), name)
    names = project_of(signal.cwd, os.path.expanduser("~"))
    project, branch = (_kept(name, labels) for name in names)
    if project and record.project in ("", project):
        record.project, record.branch = project, branch


def _share_gauges(home: Home, session_tag: str, record: Record, told: dict[str, int]) -> None:
    others = sessions.read_all(home) if set(gauges.QUOTAS) & set(told) else {}
    others = {
        key: it for key, it in others.items() if key != session_tag and it.host == record.host
    }
    before = {key: dict(other.gauges) for key, other in others.items()}
    gauges.report(record, told, list(others.values()))
    for key, other in others.items():
        if other.gauges != before[key]:
            sessions.write(home, key, other)


def _kept(label: str, labels: str) -> str:
    return "" if labels == "off" else clean(label[:200])[:LONGEST_LABEL]
