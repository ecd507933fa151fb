"""Claude Code's `<task-notification>`: a prompt that tells how work in the background ended."""

import os

from tama.hosts.payload import Fields
from tama.hosts.session import Session, ToolCall
from tama.hosts.transcript import newest_first
from tama.signals import Signal

OUTPUT_TAIL = 1 << 16
MOST_AT_ONCE = 20


def endings(session: Session, prompt: str, transcript: str) -> list[Signal]:
    signals = []
    for notice in notices(prompt):
        status, task = field(notice, "status"), field(notice, "task-id")
        if status not in ("completed", "failed", "killed", "stopped") or not task:
            continue  # It is only reporting progress.
        if not field(notice, "summary").startswith("Background command"):
            subagent = Session(session.id, session.cwd, task)
            signals += subagent.says("agent_end", failed=status == "failed")
        elif status in ("completed", "failed"):
            signals.append(_result(session, notice, status == "failed", transcript))
    return signals


def _result(session: Session, notice: str, failed: bool, transcript: str) -> Signal:
    """The result of a background command, which is looked up in the transcript.

    If it is not found there, the signal has no marks, and those guessed at its start are used.
    """
    call_id = field(notice, "tool-use-id")
    status = field(notice, "summary").rpartition("exit code ")[2].rstrip(")") if failed else "0"
    signal = Signal("result", session.id, cwd=session.cwd, call=call_id, subject=status)
    for entry in newest_first(transcript, f'"id":"{call_id}"'.encode()):
        for block in map(Fields, entry["message"].each("content")):
            if block.text("id") == call_id:
                call, output = (
                    ToolCall(call_id, "shell", block["input"]),
                    field(notice, "output-file"),
                )
                signal.marks = session.exits(call, status, _tail(output))[0].marks
                return signal
    return signal


def notices(text: str) -> list[str]:
    return text.split("<task-notification>")[1 : MOST_AT_ONCE + 1]


def field(notice: str, name: str) -> str:
    return notice.partition(f"<{name}>")[2].partition(f"</{name}>")[0].strip()


def _tail(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    try:
        with open(path, "rb") as file:
            file.seek(max(0, os.path.getsize(path) - OUTPUT_TAIL))
            return file.read().decode(errors="replace")
    except OSError:
        return ""
