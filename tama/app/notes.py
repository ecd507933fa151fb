"""The passing half of a signal: a note in its session's file. The hook imports this."""

import json
import os

from tama.base.home import Home
from tama.base.tags import tag
from tama.signals import Signal
from tama.store import sessions
from tama.text.safe import clean


def take_note(home: Home, host: str, signal: Signal, now: float, labels: str) -> None:
    """Keep the passing part of a signal in its session's file, for the pet to act out."""
    if not signal.session:
        return
    if signal.kind == "session_end":
        sessions.forget(home, tag(signal.session))
        return
    note = {
        "at": round(now, 3),
        "kind": signal.kind,
        "host": host,
        "pane": os.environ.get("TMUX_PANE", ""),
        "call": signal.call[-12:],
        "agent": signal.agent[-12:],
        "action": signal.action,
        "failed": signal.failed or "test_fail" in signal.marks or "error" in signal.marks,
        "gauges": signal.gauges,
    }
    if labels != "off":
        label = (labels == "full" and signal.detail) or signal.label
        note["label"] = clean(label[:200])[:48]
        note["project"] = clean(signal.cwd.replace("\\", "/").rstrip("/").rpartition("/")[2])[:48]
    line = json.dumps({key: value for key, value in note.items() if value}, separators=(",", ":"))
    sessions.add_note(home, tag(signal.session), line, now)


def time_since_start(home: Home, end: Signal, now: float) -> int:
    """Some hosts do not time a call, and git may have reported its commit long before its end."""
    start = f'"call":{json.dumps(end.call[-12:])}'.encode()
    for line in reversed(sessions.read_notes(home).get(tag(end.session), [])):
        if start in line and b'"kind":"call_start"' in line and line.endswith(b"}\n"):
            return max(0, round(now - float(json.loads(line)["at"])))
    return 0
