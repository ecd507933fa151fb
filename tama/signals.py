"""The vocabulary of things that happen. The hook imports this, so it imports nothing slow."""

from __future__ import annotations

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass

ACTIONS = ("read", "search", "web", "edit", "shell", "tool")
"""What a tool call is while it runs."""

FEATS = ("test_pass", "test_fail", "commit", "push")
MARKS = (*ACTIONS, *FEATS, "error")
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
TROUBLES = ("rate_limit", "login", "billing", "server", "request")
"""Why a turn can die."""

CARE = ("feed", "snack", "clean", "medicine", "lights", "scold", "pat")


def utc_offset(at: float) -> int:
    """Minutes east of UTC in the system's zone at that moment."""
    return time.localtime(at).tm_gmtoff // 60


class Signal:
    """What a host reports about one coding session, in words that are the same for every host.

    Signals drive what the pet acts out. The lasting part of one becomes an `Event`; its labels
    only ever reach the session's own small file. `kind` is one of PRESENCE, or:

    call_start, call_end    a finished call counts
    call_cancel             it was refused or cancelled, so it counts as nothing
    detach                  a call or a subagent goes on in the background
    result                  what came of a detached call
    turn_start              the agent sets to work without the user
    turn_fail, interrupt    the turn dies on an error, or the user stops it
    rest                    the host is back at its prompt, so a turn still running was stopped
    compact_start, compact_end
    answered                one call's dialog has closed, or without `call` all of them
    visit                   the user has gone to look
    gauges

    session:  the host's id for the coding session; empty when there is none to act out
    cwd:      the working folder; only its project's name and branch are kept
    call:     an id that pairs a call's start with its end, and with its dialog if the host says
    agent:    the subagent's id, on its start, its end and its own calls
    action:   one of ACTIONS, or `plan`, on a call and its dialog
    marks:    MARKS, on a call's end or result
    label:    a file's base name, a program with a known subcommand, a host name or a tool's name
    detail:   a search pattern or the start of the command, kept only under `labels = full`
    subject:  a fingerprint of a call's arguments, to find it by from its dialog, or of a prompt;
              on a result, the exit status
    failed:   the call or subagent failed
    why:      one of TROUBLES, on `turn_fail`, if the host says
    tokens:   output tokens, on a turn's end
    took:     seconds that the call ran, where the host says
    gauges:   context and quota figures, as in `Record.gauges`

    These are set afterwards, by the few that know:

    running:  on a turn's end, all the subagents that go on
    schedule: on a turn's end, the `subject` of each prompt that the agent will send itself
    outcomes: on a call's `detach`, its marks for each usual exit status, foreseen without output
    unwritten: on a turn's end, its last reply is not in the transcript yet
    prolonged: on a turn's end, a hook had sent it back to work, and `tokens` are the whole turn's
    process:  the host's process, as in `Record.process`
    once:     a key under which it counts only once, from a host that may have to send it again
    """

    running: tuple[str, ...] | None = None
    schedule: tuple[str, ...] | None = None
    outcomes: dict[str, tuple[str, ...]] | None = None
    process = once = ""
    unwritten = prolonged = False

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
        subject: str = "",
        failed: bool = False,
        why: str = "",
        tokens: int = 0,
        took: int = 0,
        gauges: dict[str, int] | None = None,
    ) -> None:
        self.kind, self.session, self.cwd = kind, session, cwd
        self.call, self.agent, self.action, self.marks = call, agent, action, marks
        self.label, self.detail, self.subject = label, detail, subject
        self.failed, self.why = failed, why
        self.tokens, self.took, self.gauges = tokens, took, gauges
