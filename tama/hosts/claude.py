"""Claude Code."""

import os

from tama.hosts.host import Host, calls_tama
from tama.hosts.payload import Fields, parse
from tama.hosts.session import Call, Session
from tama.signals import Signal
from tama.text.words import later

TOOLS = {
    "Bash": "shell",
    "PowerShell": "shell",
    "Read": "read",
    "NotebookRead": "read",
    "Grep": "search",
    "Glob": "search",
    "LS": "search",
    "LSP": "search",
    "Edit": "edit",
    "MultiEdit": "edit",
    "Write": "edit",
    "NotebookEdit": "edit",
    "WebFetch": "web",
    "WebSearch": "web",
}
CALL_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionDenied")
KINDS = {
    "SessionStart": "session_start",
    "SessionEnd": "session_end",
    "UserPromptSubmit": "prompt",
    "PermissionRequest": "needs_you",
    "Notification": "needs_you",
    "SubagentStart": "agent_start",
    "SubagentStop": "agent_end",
    "Stop": "turn_end",
    "StopFailure": "interrupt",
    "Interrupt": "interrupt",
}
QUESTIONS = ("permission_prompt", "elicitation_dialog")

HOST = Host(
    "Claude Code",
    style="groups",
    folder=".claude",
    variable="CLAUDE_CONFIG_DIR",
    hooks="settings.json",
    programs=("claude",),
    events=(*KINDS, *CALL_EVENTS),
    entry={"type": "command", "timeout": 10},
    windows="either",
    advice=later("Restart Claude Code if it is open. Its work then feeds your pet."),
    sample=b'{"session_id": "sample", "hook_event_name": "PostToolUse", "tool_name": "Bash", '
    b'"tool_input": {"command": "pytest -q"}, "tool_response": {"stdout": "2 passed in 0.01s"}}',
)


def signals(raw: bytes) -> list[Signal]:
    payload = parse(raw)
    event = payload.text("hook_event_name")
    if "cursor_version" in payload:  # Cursor also runs the hooks in Claude Code's settings.
        from tama.hosts import cursor

        heard = event in cursor.HOST.events and calls_tama(cursor.HOST.hooks_path(), "cursor")
        return [] if heard else cursor.signals(raw)
    if "COPILOT_PROJECT_DIR" in os.environ or "tool_result" in payload:
        return []  # Copilot runs those in a repository's `.claude`, and has hooks of its own.
    session = Session(payload.text("session_id"), payload.text("cwd"), payload.text("agent_id"))
    if event in CALL_EVENTS:
        return _call(session, event, payload)
    if event == "Stop":
        return session.says("turn_end", tokens=_turn_tokens(payload.text("transcript_path")))
    return session.says(_kind(event, payload))


def _kind(event: str, payload: Fields) -> str | None:
    if event == "SessionStart" and payload.text("source") == "compact":
        return "compact"
    if event == "UserPromptSubmit" and payload.text("prompt").startswith("<task-notification>"):
        return "turn_start"
    if event == "Notification" and payload.text("notification_type") not in QUESTIONS:
        return None
    if event == "SubagentStop" and payload.values.get("agent_type") == "":
        return None  # Claude Code's own housekeeping, such as a compaction.
    return KINDS.get(event)


def _call(session: Session, event: str, payload: Fields) -> list[Signal]:
    arguments, response = payload["tool_input"], payload["tool_response"]
    action = TOOLS.get(payload.text("tool_name"), "tool")
    call = Call(payload.text("tool_use_id"), action, arguments)
    took = payload.count("duration_ms")
    if event == "PreToolUse":
        return session.starts(call)
    if event == "PermissionDenied" or payload.flag("is_interrupt") or response.flag("interrupted"):
        return session.cancels(call)
    if event == "PostToolUseFailure":
        return session.ends(call, True, payload.text("error"), took)
    if call.line and (arguments.flag("run_in_background") or "backgroundTaskId" in response):
        return session.ends(call, None)  # It has only been started.
    return session.ends(call, False, f"{response.text('stdout')}\n{response.text('stderr')}", took)


def _turn_tokens(transcript: str) -> int:
    """A message has a line for each of its blocks, and the last one has the final usage."""
    from tama.hosts.transcript import newest_first

    messages: dict[str, int] = {}
    for entry in newest_first(transcript, b'"usage"', b'"user"'):
        message = entry["message"]
        if entry.flag("isSidechain") or entry.flag("isMeta") or entry.flag("isCompactSummary"):
            continue
        if entry.text("type") == "assistant":
            messages.setdefault(message.text("id"), message["usage"].count("output_tokens"))
        elif entry.text("type") == "user" and not any(
            Fields(block).text("type") == "tool_result" for block in message.each("content")
        ):
            break
    return sum(messages.values())
