"""Cursor.

`preToolUse` and `subagentStart` are not hooked: they must be answered with a permission, and a
pet has no business giving one. So a call is acted out when it ends, unless its start comes
through Claude Code's hooks, which Cursor can run too.
"""

from tama.hosts.host import Host
from tama.hosts.payload import parse
from tama.hosts.session import Session, ToolCall
from tama.signals import Signal
from tama.text.words import later

TOOLS = {
    "Shell": "shell",
    "Read": "read",
    "Grep": "search",
    "Glob": "search",
    "Write": "edit",
    "Edit": "edit",
    "StrReplace": "edit",
    "Delete": "edit",
    "WebFetch": "web",
    "WebSearch": "web",
}
KINDS = {
    "sessionStart": "session_start",
    "sessionEnd": "session_end",
    "beforeSubmitPrompt": "prompt",
    "stop": "turn_end",
}
_ENDINGS = {"aborted": "interrupt", "error": "turn_fail"}
_CALL_EVENTS = ("postToolUse", "postToolUseFailure")

HOST = Host(
    "Cursor",
    style="versioned",
    folder=".cursor",
    hooks="hooks.json",
    programs=("cursor", "cursor-agent"),
    events=(*KINDS, *_CALL_EVENTS),
    entry={"timeout": 10},
    answer='{"continue":true}',
    advice=later("Cursor's work feeds your pet from its next chat on."),
    sample=b'{"conversation_id": "sample", "hook_event_name": "postToolUse", "tool_name": "Shell", '
    b'"tool_input": {"command": "pytest -q"}, "tool_output": "{\\"exitCode\\": 0}"}',
)


def signals(raw: bytes) -> list[Signal]:
    payload = parse(raw)
    event = payload.text("hook_event_name")
    folder = payload.first("workspace_roots") or payload.text("cwd")
    session = Session(payload.text("conversation_id", "session_id"), folder)
    if event not in ("preToolUse", *_CALL_EVENTS):
        kind = _ENDINGS.get(payload.text("status")) if event == "stop" else None
        kind = kind or KINDS.get(event)
        return session.says(kind, tokens=payload.count("output_tokens"))
    tool, arguments = payload.text("tool_name"), payload.nested("tool_input")
    call = ToolCall(payload.text("tool_use_id"), TOOLS.get(tool, "tool"), arguments, tool)
    took = payload.count("duration")
    if event == "preToolUse":
        return session.starts(call)
    if payload.flag("is_interrupt") or payload.text("failure_type") == "permission_denied":
        return session.cancels(call)
    if event == "postToolUseFailure":
        return session.ends(call, True, payload.text("error_message"), took)
    result = payload.nested("tool_output")
    output = f"{result.text('stdout', 'output')}\n{result.text('stderr')}"
    return session.exits(call, result.values.get("exitCode"), output, took)
