"""What no hook says: that a dialog was answered, or that a turn was stopped.

Each host leaves a trace of it somewhere. None promises to, so without one a session stays as its
hooks have left it.
"""

import glob
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from tama.agents import processes
from tama.agents.record import Record
from tama.hosts import copilot
from tama.hosts.payload import Fields
from tama.hosts.transcript import newest_first
from tama.signals import Signal

RECENT_BYTES = 1 << 17
PROMPT_LAG = 2.0
"""Seconds by which a host's own note of a prompt may be older than its hook's."""


def found_in_traces(record: Record) -> Signal | None:
    with suppress(OSError, ValueError, sqlite3.Error):
        return _READERS[record.host](record, _newest(record.status_file, record.turn_at))
    return None


@lru_cache(64)
def _newest(pattern: str, _turn_at: float) -> str:
    """Looked for once a turn. Raises ValueError while there is no such file."""
    return max(glob.glob(pattern.replace("[", "[[]")), key=os.path.getmtime)


def _codex(record: Record, path: str) -> Signal | None:
    """Its log has each answer, with the id of the call."""
    query = """
        SELECT 1 FROM logs WHERE ts >= ? AND instr(feedback_log_body, ': Submission ')
        AND instr(feedback_log_body, ?)
    """
    for dialog in record.open("dialog"):
        with closing(sqlite3.connect(f"{Path(path).as_uri()}?mode=ro", 0, uri=True)) as log:
            if dialog.id and log.execute(query, (int(dialog.since), dialog.id)).fetchone():
                return Signal("answered", call=dialog.id)
    return None


def _copilot(record: Record, path: str) -> Signal | None:
    """Its list of events has all of it."""
    if _is_taken_back(record, path):
        return Signal("interrupt")
    answers, questions = set[str](), set[str]()
    wanted = b'"abort"', b'"permission.', b'"notificationType"'
    for entry in newest_first(path, *wanted, limit=RECENT_BYTES):
        kind, facts = entry.text("type"), entry["data"]
        if _time_of(entry) < record.turn_at:
            break
        if kind == "abort" and not entry.text("agentId"):
            return Signal("interrupt")
        if kind == "permission.completed":
            answers.add(facts.text("requestId"))
        elif kind == "permission.requested":
            questions.add(facts.text("requestId"))
        elif not answers and facts["input"].text("notificationType") in copilot.QUESTIONS:
            return None  # The latest dialog is still open.
    return Signal("answered") if answers and questions <= answers else None


def _is_taken_back(record: Record, path: str) -> bool:
    """Esc before any reply gives the prompt back to be edited, and cuts its turn from the list."""
    if os.path.getmtime(path) > record.turn_at:
        for entry in newest_first(path, b'"type"', limit=RECENT_BYTES):
            if _time_of(entry) < record.turn_at - PROMPT_LAG:
                return True
            if not entry.text("type").startswith("session."):
                break
    return False


def _gemini(record: Record, path: str) -> Signal | None:
    """Its transcript has a refusal, and Esc. A command that was allowed shows only by running."""
    for entry in newest_first(path, b'"Request cancelled."', limit=RECENT_BYTES):
        if entry.text("type") == "info" and _time_of(entry) > record.turn_at:
            return Signal("interrupt")
    # It runs none of a reply's calls until all are allowed, but two subagents go their own ways.
    for dialog in record.open("dialog") if len(record.open("subagent")) < 2 else ():
        if dialog.action == "shell" and processes.began_a_command(record.process, dialog.since):
            return Signal("answered")
    return None


def _time_of(entry: Fields) -> float:
    return datetime.fromisoformat(entry.text("timestamp")).timestamp()


_READERS: dict[str, Callable[[Record, str], Signal | None]] = {
    "codex": _codex,
    "copilot": _copilot,
    "gemini": _gemini,
}
