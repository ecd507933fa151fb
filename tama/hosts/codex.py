"""Codex. It reads and searches with shell commands, and its hooks tell no exit status."""

from tama.hosts.host import Host
from tama.hosts.payload import Fields, parse
from tama.hosts.session import Session, ToolCall
from tama.hosts.transcript import newest_first
from tama.signals import Signal
from tama.text.words import later

TOOLS = {"Bash": "shell", "apply_patch": "edit", "view_image": "read", "web_search": "web"}
KINDS = {
    "SessionStart": "session_start",
    "SessionEnd": "session_end",
    "UserPromptSubmit": "prompt",
    "PermissionRequest": "needs_you",
    "SubagentStart": "agent_start",
    "SubagentStop": "agent_end",
    "Stop": "turn_end",
    "Interrupt": "interrupt",
    "PreCompact": "compact_start",
    "PostCompact": "compact_end",
}
QUOTAS = {5 * 60: "five_hour", 7 * 24 * 60: "seven_day"}
"""By the minutes in their window."""
RECENT_BYTES = 1 << 18

HOST = Host(
    "Codex",
    style="groups",
    folder=".codex",
    variable="CODEX_HOME",
    hooks="hooks.json",
    programs=("codex",),
    headless=("exec",),
    status_file="logs_*.sqlite",
    events=(*KINDS, "PreToolUse", "PostToolUse"),
    entry={"type": "command"},
    timeouts={"SessionEnd": 3, "Interrupt": 3},  # The most that Codex allows. Its default is 1.
    asks_trust=True,
    advice=later(
        "Codex runs a hook only once you trust it: start Codex and review them in /hooks."
    ),
    sample=b'{"session_id": "sample", "hook_event_name": "PostToolUse", "tool_name": "Bash", '
    b'"tool_input": {"command": "pytest -q"}, "tool_response": "2 passed in 0.01s"}',
)


def signals(raw: bytes) -> list[Signal]:
    payload = parse(raw)
    event, transcript = payload.text("hook_event_name"), payload.text("transcript_path")
    session = Session(payload.text("session_id"), payload.text("cwd"), payload.text("agent_id"))
    if event in ("PreToolUse", "PermissionRequest", "PostToolUse"):
        tool = payload.text("tool_name")
        call = ToolCall(
            payload.text("tool_use_id"), TOOLS.get(tool, "tool"), payload["tool_input"], tool
        )
        if event != "PostToolUse":
            return session.starts(call) if event == "PreToolUse" else session.asks(call)
        return _finished(session, call, payload.text("tool_response"), transcript)
    if event == "Stop":
        (end,) = session.says("turn_end", tokens=_turn_tokens(transcript, payload.text("turn_id")))
        end.prolonged = bool(payload.flag("stop_hook_active"))
        return [end, *_gauges(session, payload)]
    compacted = event == "SessionStart" and payload.text("source") == "compact"
    return session.says("compact_end" if compacted else KINDS.get(event))


def _finished(session: Session, call: ToolCall, output: str, transcript: str) -> list[Signal]:
    if not call.line:
        status = output.partition("\n")[0]
        return session.ends(call, status.startswith("Exit code: ") and status != "Exit code: 0")
    # The transcript usually has the status by now. Without it the output decides.
    for entry in newest_first(transcript, b'"exit_code":', limit=RECENT_BYTES):
        item = entry["payload"]["item"]
        if call.id and item.text("id") == call.id and "exit_code" in item:
            took = 1000 * item["duration"].count("secs")
            return session.exits(call, item.values["exit_code"], output, took)
    return session.ends(call, None, output)


def _turn_tokens(transcript: str, turn: str) -> int:
    """A prompt that was queued may have begun the next turn by now."""
    for entry in newest_first(transcript, b'"turn_token_usage"', b'"task_started"'):
        if not turn or entry["payload"].text("turn_id") in ("", turn):
            return entry["payload"]["turn_token_usage"].count("output_tokens")
    return 0


def _gauges(session: Session, payload: Fields) -> list[Signal]:
    entries = newest_first(payload.text("transcript_path"), b'"token_count"', limit=RECENT_BYTES)
    report = next(entries, Fields(None))["payload"]
    gauges = {}
    if window := report["info"].count("model_context_window"):
        used = report["info"]["last_token_usage"].count("total_tokens")
        gauges["context"] = max(0, 100 - 100 * used // window)
    for limit in report["rate_limits"]["primary"], report["rate_limits"]["secondary"]:
        if name := QUOTAS.get(limit.count("window_minutes")):
            gauges[name] = max(0, 100 - limit.count("used_percent"))
            gauges[f"{name}_resets"] = limit.count("resets_at")
    return [Signal("gauges", session.id, cwd=session.cwd, gauges=gauges)] if gauges else []
