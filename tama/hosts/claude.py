"""Claude Code."""

import os

from tama.hosts.host import Host, calls_tama
from tama.hosts.payload import Fields, parse
from tama.hosts.session import Session, ToolCall, fingerprint
from tama.hosts.troubles import trouble_in
from tama.signals import Signal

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
CALL_EVENTS = (
    *("PreToolUse", "PermissionRequest", "PermissionDenied"),
    *("PostToolUse", "PostToolUseFailure"),
)
KINDS = {
    "SessionStart": "session_start",
    "SessionEnd": "session_end",
    "UserPromptSubmit": "prompt",
    "Notification": "needs_you",
    "SubagentStart": "agent_start",
    "SubagentStop": "agent_end",
    "Stop": "turn_end",
    "StopFailure": "turn_fail",
    "Interrupt": "interrupt",
    "PreCompact": "compact_start",
}
QUESTIONS = ("permission_prompt", "elicitation_dialog")
PLUGINS_ALONE = ("PreCompact",)
"""`/compact` prints the command of each hook on this event, and its output goes to the model."""

HOST = Host(
    "Claude Code",
    style="groups",
    folder=".claude",
    variable="CLAUDE_CONFIG_DIR",
    hooks="settings.json",
    programs=("claude",),
    pid_variable="CLAUDE_PID",
    status_file="sessions/{pid}.json",
    events=(*(event for event in KINDS if event not in PLUGINS_ALONE), *CALL_EVENTS),
    entry={"type": "command", "timeout": 10},
    windows="either",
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
        return _stop(session, payload)
    if event == "StopFailure":
        return session.fails(trouble_in(payload.text("error")))
    if event == "UserPromptSubmit":
        return _prompt(session, payload)
    return session.says(_kind(event, payload))


def _prompt(session: Session, payload: Fields) -> list[Signal]:
    text = payload.text("prompt")
    if text.startswith("<task-notification>"):
        from tama.hosts.claude_tasks import endings

        return session.says("turn_start") + endings(session, text, payload.text("transcript_path"))
    headless = os.environ.get("CLAUDE_CODE_ENTRYPOINT") == "sdk-cli"
    (start,) = session.says("turn_start" if headless else "prompt")
    start.subject = _fingerprint(text)
    return [start]


def _stop(session: Session, payload: Fields) -> list[Signal]:
    from tama.hosts.claude_turns import tokens_of

    tokens, is_whole = tokens_of(payload.text("transcript_path"), payload.text("prompt_id"))
    (end,) = session.says("turn_end", tokens=tokens)
    end.unwritten, end.prolonged = not is_whole, bool(payload.flag("stop_hook_active"))
    if "background_tasks" in payload:
        # A command in the background may be a server that never ends, so it is no work.
        end.running = tuple(
            task.text("id")
            for task in map(Fields, payload.each("background_tasks"))
            if task.text("type") in ("subagent", "workflow") and task.text("status") == "running"
        )
    crons = map(Fields, payload.each("session_crons"))
    end.schedule = tuple(_fingerprint(cron.text("prompt")) for cron in crons)
    return [end]


def _fingerprint(prompt: str) -> str:
    """Use only the prompt's start, because Claude Code may list a long prompt cut short."""
    return fingerprint(prompt.strip()[:200])


def _kind(event: str, payload: Fields) -> str | None:
    if event == "SessionStart" and payload.text("source") == "compact":
        return "compact_end"
    if event == "Notification" and payload.text("notification_type") not in QUESTIONS:
        return None
    if event == "SubagentStop" and payload.values.get("agent_type") == "":
        return None  # Claude Code's own housekeeping, such as a compaction.
    return KINDS.get(event)


def _call(session: Session, event: str, payload: Fields) -> list[Signal]:
    arguments, response = payload["tool_input"], payload["tool_response"]
    tool = payload.text("tool_name")
    call = ToolCall(payload.text("tool_use_id"), TOOLS.get(tool, "tool"), arguments, tool)
    took = payload.count("duration_ms")
    if event == "PreToolUse":
        return session.starts(call)
    if event == "PermissionRequest":
        return session.asks(call) if tool else session.says("needs_you")
    if event == "PermissionDenied" or payload.flag("is_interrupt") or response.flag("interrupted"):
        return session.cancels(call)
    if event == "PostToolUseFailure":
        return session.ends(call, True, payload.text("error"), took)
    if call.line and (arguments.flag("run_in_background") or "backgroundTaskId" in response):
        return session.detaches(call)
    if response.flag("isAsync") and (subagent := response.text("agentId")):
        return session.ends(call, False) + Session(session.id, session.cwd, subagent).says("detach")
    return session.ends(call, False, f"{response.text('stdout')}\n{response.text('stderr')}", took)
