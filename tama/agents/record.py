"""All that is known of one coding session. Its file is this, as JSON."""

from __future__ import annotations

import json
from types import SimpleNamespace

CALLING = ("waiting", "failed")
"""The states in which an agent cannot go on without the user."""


class Task(SimpleNamespace):
    """Something that a session has opened. Only what differs from the defaults is stored."""

    kind: str
    """`call`, `dialog`, `subagent`, `compaction`, or `job` for a command in the background."""
    since: float
    until: float = 0
    """0 while it is open."""
    id: str = ""
    """A dialog and a job have their call's."""
    agent: str = ""
    """The subagent that it belongs to, or is."""
    action: str = ""
    label: str = ""
    subject: str = ""
    failed: bool = False
    stale: bool = False
    """A call whose turn or subagent has ended since."""
    background: bool = False
    """A subagent that outlives the turn that started it."""
    outcomes: dict[str, tuple[str, ...]] | None = None


class Record(SimpleNamespace):
    host: str
    started: float
    tasks: list[Task]
    """Those that are open and the latest to end, in the order in which they began or ended."""
    gauges: dict[str, int]
    """`context`, `five_hour` and `seven_day`, each the percent left; `five_hour_resets` and
    `seven_day_resets`, in seconds since the epoch; and `compact`, once that is advisable."""
    place: dict[str, str]
    """The variables by which its terminal knows its pane."""
    project: str = ""
    branch: str = ""
    process: str = ""
    """The host's process, as `processes.identify` gives it, if that could be seen."""
    status_file: str = ""
    """Where the host says whether it is busy, idle or showing a dialog, if it does."""
    heard: float = 0
    """0 when only its status line has spoken."""
    state: str = "idle"
    """`working`, `waiting`, `done`, `failed` or `idle`."""
    since: float = 0
    turn: str = "idle"
    """The state of the main agent's turn alone, which is never `waiting`."""
    turn_at: float = 0
    began: float = 0
    """When it last set to work, after a rest."""
    why: str = ""
    """Which of `signals.TROUBLES` ended the turn."""
    setbacks: int = 0
    """Turns that have died since one ended well or the user spoke."""
    failures: int = 0
    """Failed calls in a row."""
    schedule: tuple[str, ...] = ()
    """Fingerprints of the prompts that it will send itself."""

    def open(self, kind: str, agent: str | None = None) -> list[Task]:
        """The open tasks of one kind: all of them, or one agent's. The main agent is `""`."""
        found = (task for task in self.tasks if task.kind == kind and not task.until)
        return [task for task in found if agent in (None, task.agent)]

    def find(self, kind: str, task_id: str) -> Task | None:
        return next((task for task in self.open(kind) if task.id == task_id), None)


def new_record(host: str, now: float) -> Record:
    return Record(host=host, started=now, since=now, tasks=[], gauges={}, place={})


def encode(record: Record) -> bytes:
    return json.dumps(record, default=vars, separators=(",", ":")).encode()


def decode(raw: bytes) -> Record:
    """Raises ValueError for a file that a power cut has left empty or cut short."""
    fields = json.loads(raw)
    return Record(**fields | {"tasks": [Task(**task) for task in fields["tasks"]]})
