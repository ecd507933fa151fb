"""What each running agent is doing this second: a pure fold of its session's notes.

Hosts do not report every ending (a killed agent says nothing), so every state expires.
"""

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator

from msgspec import Struct

GLANCE = 2.0
"""Most calls take milliseconds; the pet holds each long enough to be seen."""
AFTER_CALL = 4.0
FLOURISH = 2.5
MINI_FADES = 2.0
THINKING_EXPIRES = 180
CALL_EXPIRES = {"shell": 600}
WAIT_EXPIRES = 600
MINI_EXPIRES = 300
COACH_CALLS, COACH_EDITS, COACH_FAILURES = 20, 5, 3

_Act = tuple[str, float, float, str]
"""An act, its start, its end and its label."""


class Note(Struct, frozen=True):
    """One line of a session's file: an `events.Signal`, less what must not be kept."""

    at: float
    kind: str
    host: str = ""
    project: str = ""
    pane: str = ""
    call: str = ""
    agent: str = ""
    action: str = ""
    label: str = ""
    failed: bool = False
    gauges: dict[str, int] = {}


class Subagent(Struct):
    joined: float
    heard: float
    left: float = 0
    failed: bool = False


class Agent(Struct, frozen=True):
    """One coding session at one moment.

    `act` is `idle`, `jump`, `think`, one of `events.ACTIONS`, `run`, `fail`, `wave` or `cheer`.
    `gauges` may hold `context`, `five_hour` and `seven_day`, each the percent left, and
    `five_hour_resets` and `seven_day_resets`, in seconds since the epoch.
    """

    session: str
    host: str
    project: str
    pane: str
    started: float
    heard: float
    """0 when only its status line has spoken."""
    act: str
    since: float
    until: float
    """When the act ends by itself, if nothing more is heard."""
    label: str
    subagents: tuple[Subagent, ...]
    gauges: dict[str, int]
    failures: int
    """Failed calls in a row, once there are enough to mention."""
    circling: str
    """A file that is being edited over and over."""

    @property
    def busy(self) -> bool:
        return self.act != "idle" or bool(self.subagents)


def agent_at(session: str, notes: list[Note], now: float) -> Agent:
    """The session as its notes leave it. There is at least one note."""
    story = _Story()
    for note in notes:
        story.hear(note)
    act, since, until, label = story.doing(now)
    named = next((note for note in reversed(notes) if note.project), notes[-1])
    edits = Counter(file for file in story.edited if file).most_common(1)
    return Agent(
        session=session,
        host=named.host,
        project=named.project,
        pane=named.pane,
        started=notes[0].at,
        heard=story.heard,
        act=act,
        since=since,
        until=until,
        label=label,
        subagents=tuple(story.present(now)),
        gauges=_current(story.gauges, now),
        failures=story.failures if story.failures >= COACH_FAILURES else 0,
        circling=edits[0][0] if edits and edits[0][1] >= COACH_EDITS else "",
    )


def in_focus(sessions: dict[str, list[Note]], agents: list[Agent], now: float) -> Agent | None:
    """The agent that the pet acts out. Several busy ones take turns, each for a steady glance."""
    busy = [agent for agent in agents if agent.act != "idle"]
    if len(busy) < 2 or busy[0].act == "wave":
        return busy[0] if busy else max(agents, key=lambda agent: agent.heard, default=None)
    moment = now - now % GLANCE
    earlier = (
        agent_at(session, past, moment)
        for session, notes in sorted(sessions.items())
        if (past := [note for note in notes if note.at <= moment])
    )
    turns = [agent for agent in earlier if agent.act not in ("idle", "wave")]
    return turns[int(moment // (2 * GLANCE)) % len(turns)] if turns else busy[0]


def agents_at(sessions: dict[str, list[Note]], now: float) -> list[Agent]:
    """Every session; whoever has waited longest for the user comes first."""
    agents = [agent_at(session, notes, now) for session, notes in sessions.items()]
    return sorted(agents, key=lambda a: (0, a.since) if a.act == "wave" else (1, a.started))


def _current(gauges: dict[str, int], now: float) -> dict[str, int]:
    """A limit that has been reset since it was reported is no longer known."""
    return {
        key: value
        for key, value in gauges.items()
        if gauges.get(key.removesuffix("_resets") + "_resets", math.inf) > now
    }


class _Story:
    def __init__(self) -> None:
        self.heard = 0.0
        self.turn: Note | None = None
        """The start of the turn in progress, or the end of the last one."""
        self.running: dict[str, Note] = {}
        self.finished: Note | None = None
        self.began = 0.0
        """When the finished call started, or was allowed to."""
        self.asked: Note | None = None
        """The request for the user, until whoever made it is heard from again."""
        self.answered = 0.0
        self.subagents: dict[str, Subagent] = {}
        self.gauges: dict[str, int] = {}
        self.failures = 0
        self.edited: deque[str] = deque(maxlen=COACH_CALLS)

    @property
    def waiting(self) -> Note | None:
        return self.asked if self.asked and self.asked.at >= self.answered else None

    def hear(self, note: Note) -> None:
        if note.kind == "gauges":
            self.gauges = note.gauges
            return
        self.heard = note.at
        if note.kind == "needs_you":
            self.asked = self.waiting or note
            return
        if note.kind == "answered":
            self.answered = note.at
            return
        if self.asked and (note.agent == self.asked.agent or note.kind == "interrupt"):
            self.answered, self.asked = note.at if self.waiting else self.answered, None
            if note.kind == "call_start":
                # It has moved on, so the call that it asked about was refused without a word.
                self._forget_calls(note.agent)
        if note.kind.startswith("call_"):
            self._hear_call(note)
        elif note.kind.startswith("agent_"):
            self._hear_subagent(note)
        else:
            self._hear_turn(note)

    def _hear_turn(self, note: Note) -> None:
        # Subagents may work on in the background between turns, but not through an interrupt.
        stopped = note.kind in ("interrupt", "compact", "session_start")
        self.running = {k: call for k, call in self.running.items() if call.agent and not stopped}
        self.turn, self.finished = None if stopped else note, None
        if stopped:
            self.subagents = {}

    def _hear_call(self, note: Note) -> None:
        if note.agent:
            subagent = self.subagents.setdefault(note.agent, Subagent(note.at, note.at))
            subagent.heard = note.at
        if note.kind == "call_start":
            self.running[note.call] = note
            return
        self.began = self.running.pop(note.call, note).at
        if note.action != "tool":  # That may be a question, which its answer ends.
            self.began = max(self.began, self.answered)
        self.finished = note if note.kind == "call_end" else None
        if self.finished:
            self.failures = self.failures + 1 if note.failed else 0
            self.edited.append(note.label if note.action == "edit" else "")

    def _hear_subagent(self, note: Note) -> None:
        if note.kind == "agent_start":
            self.subagents[note.agent or str(note.at)] = Subagent(note.at, note.at)
            return
        # Without ids, the one that has run longest is the one that ends.
        name = note.agent or next((n for n, sub in self.subagents.items() if not sub.left), "")
        if subagent := self.subagents.get(name):
            subagent.left, subagent.failed = subagent.left or note.at, note.failed
            self._forget_calls(name)
            if self.finished and self.finished.agent == name:
                self.finished = None

    def _forget_calls(self, agent: str) -> None:
        self.running = {key: call for key, call in self.running.items() if call.agent != agent}

    def present(self, now: float) -> Iterable[Subagent]:
        at_work = {call.agent for call in self.running.values() if now < self._expiry(call)}
        for name, subagent in self.subagents.items():
            end = subagent.left + MINI_FADES if subagent.left else subagent.heard + MINI_EXPIRES
            if now < end or (name in at_work and not subagent.left):
                yield subagent

    def _expiry(self, call: Note) -> float:
        return max(call.at, self.answered) + CALL_EXPIRES.get(call.action, THINKING_EXPIRES)

    def doing(self, now: float) -> _Act:
        return next(act for act in self._acts() if now < act[2])

    def _acts(self) -> Iterator[_Act]:
        """What it may be doing, the most telling first."""
        if self.waiting:
            yield "wave", self.waiting.at, self.waiting.at + WAIT_EXPIRES, ""
        for call in reversed(self.running.values()):
            yield call.action or "tool", call.at, self._expiry(call), call.label
        if (last := self.finished) and last.failed:
            yield "fail", last.at, last.at + AFTER_CALL, last.label
        elif last:
            seen = max(last.at, self.began + GLANCE)
            yield last.action or "tool", self.began, seen, last.label
            yield "run", seen, seen + AFTER_CALL, ""
        if self.turn:
            ended = self.turn.kind == "turn_end"
            yield "cheer" if ended else "jump", self.turn.at, self.turn.at + FLOURISH, ""
            if not ended:
                yield "think", self.heard, self.heard + THINKING_EXPIRES, ""
        yield "idle", self.heard, math.inf, ""
