"""All that is known of one coding session. Its file is this, as JSON."""

from __future__ import annotations

from types import SimpleNamespace

from tama.base import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CIRCLING_EDITS = 5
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
    """Where the host shows whether it is busy, idle or in a dialog, if it does. It may hold `*`."""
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
    tokens: int = 0
    """Counted for the turn that ended last."""
    setbacks: int = 0
    """Turns that have died since one ended well or the user spoke."""
    failures: int = 0
    """Failed calls in a row."""
    schedule: tuple[str, ...] = ()
    """Fingerprints of the prompts that it will send itself."""
    latest: tuple[str, ...] = ()
    """The `once` keys of the last few signals that had one."""
    settings: dict[str, Any] | None = None
    """Those that its hooks go by, as last read from the save."""

    @property
    def tool(self) -> str:
        """The action of the call that began or ended last in this turn."""
        calls = (task for task in reversed(self.tasks) if task.kind == "call" and not task.stale)
        return next((call.action or "tool" for call in calls), "")

    @property
    def circling(self) -> str:
        """A file that is being edited over and over."""
        edited = [task.label for task in self.tasks if task.action == "edit" and task.until]
        return next((file for file in edited if file and edited.count(file) >= CIRCLING_EDITS), "")

    @property
    def gist(self) -> tuple[object, ...]:
        """All that a status line shows of it and a call can change, apart from `tool`."""
        return self.state, self.failures, self.circling, len(self.open("subagent"))

    def open(self, kind: str, agent: str | None = None) -> list[Task]:
        """The open tasks of one kind: all of them, or one agent's. The main agent is `""`."""
        found = (task for task in self.tasks if task.kind == kind and not task.until)
        return [task for task in found if agent in (None, task.agent)]

    def find(self, kind: str, task_id: str) -> Task | None:
        return next((task for task in self.open(kind) if task.id == task_id), None)


def new_record(host: str, now: float) -> Record:
    return Record(host=host, started=now, since=now, tasks=[], gauges={}, place={})


def encode(record: Record) -> bytes:
    return quick_json.dumps(record).encode()


def decode(raw: bytes) -> Record:
    """Raises ValueError for a file that a power cut has left empty or cut short."""
    fields = quick_json.loads(raw.decode())
    return Record(**fields | {"tasks": [Task(**task) for task in fields["tasks"]]})
