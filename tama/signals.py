"""The vocabulary of things that happen. The hook imports this, so it imports nothing slow."""

from __future__ import annotations

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ACTIONS = ("read", "search", "web", "edit", "shell", "tool")
"""What a tool call is while it runs."""

MARKS = (*ACTIONS, "test_pass", "test_fail", "commit", "push", "error")
"""What a finished call turned out to be. One call can carry several."""

PRESENCE = (
    "session_start",
    "session_end",
    "prompt",
    "turn_end",
    "needs_you",
    "agent_start",
    "agent_end",
)
CARE = ("feed", "snack", "clean", "medicine", "lights", "scold", "pat")


class Event:
    """Something that happened to the pet. Events are stored, so they hold nothing private.

    `offset` is the UTC offset of the moment in minutes, which decides night and day.
    """

    __slots__ = ("at", "data", "kind", "offset")

    def __init__(self, kind: str, at: int, offset: int, data: dict[str, Any]) -> None:
        self.kind = kind
        self.at = at
        self.offset = offset
        self.data = data


def utc_offset(at: float) -> int:
    """Minutes east of UTC in the system's zone at that moment."""
    return time.localtime(at).tm_gmtoff // 60


def stamped(kind: str, at: float, **data: Any) -> Event:
    """An event at that moment, in the system's zone."""
    return Event(kind, int(at), utc_offset(at), data)


class Signal:
    """What a host reports about one coding session, in words that are the same for every host.

    Signals drive what the pet acts out. The lasting part of one becomes an `Event`; its labels
    only ever reach the session's own small file.

    kind:    one of PRESENCE, or
             `call_start`, `call_end` (finished, so it counts),
             `call_cancel` (refused or cancelled, so it counts as nothing),
             `turn_start` (the agent resumes without the user), `interrupt`, `compact`, `gauges`,
             `answered` (the user has replied to a `needs_you`)
    session: the host's id for the coding session; empty when there is none to act out
    cwd:     the working folder; only its base name is kept
    call:    an id that pairs a call's start with its end
    agent:   the subagent's id, on its start, its end and its own calls
    action:  one of ACTIONS, on a call's start and end
    marks:   MARKS, on a call's end
    label:   a file's base name, a program with a known subcommand, or a host name
    detail:  a search pattern or the start of the command, kept only under `labels = full`
    failed:  the call or subagent failed
    tokens:  output tokens, on a turn's end
    took:    seconds that the call ran, where the host says
    gauges:  context and quota figures, on `gauges`
    """

    def __init__(
        self,
        kind: str,
        session: str = "",
        *,
        cwd: str = "",
        call: str = "",
        agent: str = "",
        action: str = "",
        marks: tuple[str, ...] = (),
        label: str = "",
        detail: str = "",
        failed: bool = False,
        tokens: int = 0,
        took: int = 0,
        gauges: dict[str, int] | None = None,
    ) -> None:
        self.kind = kind
        self.session = session
        self.cwd = cwd
        self.call = call
        self.agent = agent
        self.action = action
        self.marks = marks
        self.label = label
        self.detail = detail
        self.failed = failed
        self.tokens = tokens
        self.took = took
        self.gauges = gauges
