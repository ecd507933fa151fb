"""What each agent is doing this second, and what to call it: a pure function of its record."""

import math
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from tama.agents import gauges
from tama.agents.record import CALLING, Record, Task
from tama.occasions import Act

GLANCE = 2.0
"""Most calls take milliseconds; the pet holds each long enough to be seen."""
AFTER_CALL = 4.0
FLOURISH = 2.5
MINI_FADES = 2.0
LONGEST_QUICK_CALL = 180
"""A read or an edit that is open for longer was stopped by another hook, without a word."""
COACH_FAILURES = 3
URGENCY = ("waiting", "failed", "done")
"""The order in which agents are shown and visited. The rest follow by their age."""
BORROWS = {"tool": "shell", "plan": "edit", "compact": "think"}
"""Acts that have a caption of their own, and borrow an animation."""

_Act = tuple[str, float, float, str]
"""An act, its start, its end and its label."""


class Subagent(Struct, frozen=True):
    joined: float
    left: float
    failed: bool


class Agent(Struct, frozen=True):
    """One coding session at one moment. See `Record` for the fields that come from it.

    `act` is `idle`, `jump`, `think`, one of `signals.ACTIONS`, `run`, `fail`, `wave` or `cheer`.
    """

    session: str
    host: str
    project: str
    name: str
    """Its project, with what tells it from the others there. Empty if nothing is known."""
    place: dict[str, str]
    process: str
    started: float
    heard: float
    state: str
    state_since: float
    why: str
    act: Act
    caption: str
    """The key of its caption. It is the act, unless that is borrowed."""
    since: float
    until: float
    """When the act ends by itself, if nothing more is heard."""
    label: str
    subagents: tuple[Subagent, ...]
    gauges: dict[str, int]
    failures: int
    """Failed calls in a row, once there are enough to mention."""
    circling: str
    tool: str

    @property
    def busy(self) -> bool:
        return self.act != Act.IDLE or bool(self.subagents)

    @property
    def minis(self) -> int:
        return sum(not subagent.left for subagent in self.subagents)

    @property
    def calling(self) -> bool:
        return self.state in CALLING

    @property
    def title(self) -> str:
        return self.name or self.host


def agents_at(records: dict[str, Record], now: float) -> list[Agent]:
    """Every session; whoever has waited longest for the user comes first."""
    names = _names(records)
    agents = [_agent(key, record, names[key], now) for key, record in records.items()]
    return sorted(agents, key=_urgency)


def in_focus(records: dict[str, Record], agents: list[Agent], now: float) -> Agent | None:
    """The agent that the pet acts out. Several busy ones take turns, each for a steady glance."""
    busy = [agent for agent in agents if agent.act != Act.IDLE]
    if len(busy) < 2 or busy[0].act == Act.WAVE:
        return busy[0] if busy else max(agents, key=lambda agent: agent.heard, default=None)
    moment = now - now % GLANCE
    turn = sorted(busy, key=lambda agent: agent.session)[int(moment // (2 * GLANCE)) % len(busy)]
    earlier = _agent(turn.session, records[turn.session], turn.name, moment)
    return earlier if earlier.act != Act.IDLE and earlier.since <= moment else turn


def _urgency(agent: Agent) -> tuple[int, float]:
    if agent.state in URGENCY:
        return URGENCY.index(agent.state), agent.state_since
    return len(URGENCY), agent.started


def _names(records: dict[str, Record]) -> dict[str, str]:
    """Sessions in one project are told apart by their branches, and on one branch by numbers."""
    heard = [record for record in records.values() if record.heard]
    branches = Counter(project for project, _ in {(each.project, each.branch) for each in heard})
    names, taken = {}, Counter[str]()
    for key, record in sorted(records.items(), key=lambda pair: pair[1].started):
        name = record.project
        if branches[name] > 1 and record.branch:
            name += f":{record.branch}"
        taken[title := name or record.host] += bool(record.heard)
        names[key] = f"{title} {taken[title]}" if taken[title] > 1 else name
    return names


def _agent(session: str, record: Record, name: str, now: float) -> Agent:
    calls = [task for task in record.tasks if task.kind == "call"]
    act, since, until, label = next(act for act in _acts(record, calls, now) if now < act[2])
    return Agent(
        session=session,
        host=record.host,
        project=record.project,
        name=name,
        place=record.place,
        process=record.process,
        started=record.started,
        heard=record.heard,
        state=record.state,
        state_since=record.since,
        why=record.why,
        act=Act(BORROWS.get(act, act)),
        caption=act,
        since=since,
        until=until,
        label=label,
        subagents=tuple(
            Subagent(task.since, task.until, task.failed)
            for task in sorted(record.tasks, key=lambda task: task.since)
            if task.kind == "subagent" and not 0 < task.until <= now - MINI_FADES
        ),
        gauges=gauges.current(record.gauges, now),
        failures=record.failures if record.failures >= COACH_FAILURES else 0,
        circling=record.circling,
        tool=record.tool,
    )


def _acts(record: Record, calls: list[Task], now: float) -> Iterator[_Act]:
    """What it may be doing, the most telling first. `now` may be a glance ago."""
    state = record.state
    if state == "waiting":
        yield "wave", record.since, math.inf, ""
    if state == "failed":
        yield "fail", record.since, record.since + AFTER_CALL, ""
    for call in sorted(calls, key=lambda call: -call.since):
        if call.since <= now and not 0 < call.until <= now:
            slow = call.action in ("shell", "tool")
            end = math.inf if slow else call.since + LONGEST_QUICK_CALL
            yield call.action or "tool", call.since, call.until or end, call.label
    for compaction in record.open("compaction"):
        yield "compact", compaction.since, math.inf, ""
    last = next((call for call in reversed(calls) if 0 < call.until <= now), None)
    if last and not last.stale:
        if last.failed:
            yield "fail", last.until, last.until + AFTER_CALL, last.label
        else:
            seen = max(last.until, last.since + GLANCE)
            yield last.action or "tool", last.since, seen, last.label
            yield "run", seen, seen + AFTER_CALL, ""
    if record.turn == "working":
        yield "jump", record.turn_at, record.turn_at + FLOURISH, ""
        yield "think", record.heard, math.inf, ""
    if state == "working":
        yield "run", record.heard, math.inf, ""  # Only its subagents are at work.
    if state == "done":
        yield "cheer", record.turn_at, record.turn_at + FLOURISH, ""
    yield "idle", record.heard, math.inf, ""
