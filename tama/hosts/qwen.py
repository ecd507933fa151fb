"""Qwen Code. Its events are named as Claude Code's, and its tools much as Gemini CLI's."""

import os
import sys

from tama.hosts.host import Host
from tama.hosts.payload import Fields, parse
from tama.hosts.session import Session, ToolCall
from tama.hosts.troubles import trouble_in
from tama.signals import Signal

SAME_MOMENT = 0.05
"""Seconds between the time of a turn's last reply and that of its `Stop`."""
TOOLS = {
    **dict.fromkeys(("grep_search", "glob", "list_directory", "lsp"), "search"),
    **dict.fromkeys(("edit", "write_file", "notebook_edit"), "edit"),
    **dict.fromkeys(("web_fetch", "web_search"), "web"),
    "run_shell_command": "shell",
    "read_file": "read",
}
CALL_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionDenied")
KINDS = {
    "SessionStart": "session_start",
    "SessionEnd": "session_end",
    "UserPromptSubmit": "prompt",
    "PermissionRequest": "needs_you",
    "SubagentStart": "agent_start",
    "SubagentStop": "agent_end",
    "PreCompact": "compact_start",
    "PostCompact": "compact_end",
}

HOST = Host(
    "Qwen Code",
    style="groups",
    folder=".qwen",
    variable="QWEN_HOME",
    hooks="settings.json",
    programs=("qwen",),
    headless=("-p", "--prompt"),
    events=(*KINDS, *CALL_EVENTS, "Stop", "StopFailure", "Notification"),
    entry={"type": "command", "name": "tama", "timeout": 10}
    | ({"shell": "powershell"} if sys.platform == "win32" else {}),
    comments=True,
    sample=b'{"session_id": "sample", "hook_event_name": "PostToolUse", '
    b'"tool_name": "run_shell_command", "tool_input": {"command": "pytest -q"}, '
    b'"tool_response": {"llmContent": "Output: 2 passed in 0.01s\\nExit Code: 0"}}',
)


def signals(raw: bytes) -> list[Signal]:
    payload = parse(raw)
    event = payload.text("hook_event_name")
    session = Session(payload.text("session_id"), payload.text("cwd"), payload.text("agent_id"))
    if event in CALL_EVENTS:
        return _call(session, event, payload)
    if event == "Stop":
        return _stop(session, payload)
    if payload.text("notification_type") == "idle_prompt":
        return session.says("rest")  # Nothing else tells of Esc, or of a refusal.
    if event == "StopFailure":
        return session.fails(trouble_in(payload.text("error")))
    if event == "SessionStart" and payload.text("source") == "compact":
        return []  # The session, and perhaps its turn, goes on.
    return session.says(KINDS.get(event))


def _call(session: Session, event: str, payload: Fields) -> list[Signal]:
    tool, took = payload.text("tool_name"), payload.count("duration_ms")
    call = ToolCall(
        payload.text("tool_use_id"), TOOLS.get(tool, "tool"), payload["tool_input"], tool
    )
    if event == "PreToolUse":
        return session.starts(call)
    if event == "PermissionDenied" or payload.flag("is_interrupt"):
        return session.cancels(call)
    failed = event == "PostToolUseFailure"
    if not call.line:
        return session.ends(call, failed, ms=took) + _delegated(session, payload)
    # The output stands between a heading and some status lines. A command in the background, or
    # one that was stopped, has no exit code.
    text = payload.text("error") or payload["tool_response"].text("llmContent")
    output, told, closing = text.rpartition("\nExit Code: ")
    if not told:
        return session.ends(call, failed or None, text, took)
    output = output.partition("Output")[2].partition(": ")[2].rsplit("\nExecution Error: ", 1)[0]
    return session.exits(call, closing.partition("\n")[0], output, took)


def _delegated(session: Session, payload: Fields) -> list[Signal]:
    """Only the call that started a subagent says that it has failed, or is left running."""
    shown = payload["tool_response"]["returnDisplay"]
    name = f"{shown.text('subagentName')}-{payload.text('tool_call_id')}"
    kind = {"failed": "agent_end", "background": "detach"}.get(shown.text("status"))
    return Session(session.id, session.cwd, name).says(kind, failed=kind == "agent_end")


def _stop(session: Session, payload: Fields) -> list[Signal]:
    transcript = payload.text("transcript_path")
    turn = _latest_turn(transcript, payload.text("timestamp"))
    tokens = sum(entry["usageMetadata"].count("candidatesTokenCount") for entry in turn)
    news = []
    # No hook runs for the notice that work in the background has ended, but it starts a turn.
    if turn and turn[-1].text("subtype") == "notification" and not payload.flag("stop_hook_active"):
        news = _news(session, Fields(next(iter(turn[-1]["message"].each("parts")), None)))
    (end,) = session.says("turn_end", tokens=tokens)
    end.unwritten = os.path.isfile(transcript) and not (turn and _is_last_reply(turn[0], payload))
    end.prolonged = bool(payload.flag("stop_hook_active"))
    tasks = map(Fields, payload.each("background_tasks"))
    end.running = tuple(task.text("id") for task in tasks if task.text("status") == "running")
    return [*news, end]


def _is_last_reply(entry: Fields, stop: Fields) -> bool:
    """Qwen writes it only after starting the hook. An earlier one calls a tool, or is older."""
    from datetime import datetime

    parts = map(Fields, entry["message"].each("parts"))
    if entry.text("type") != "assistant" or any("functionCall" in part for part in parts):
        return False
    try:
        stopped, said = (datetime.fromisoformat(each.text("timestamp")) for each in (stop, entry))
        return not stop.flag("stop_hook_active") or (stopped - said).total_seconds() < SAME_MOMENT
    except (ValueError, TypeError):
        return True  # With no time to go by, there is no use in waiting.


def _latest_turn(path: str, until: str) -> list[Fields]:
    """Newest first, back to what started it."""
    from tama.hosts.transcript import newest_first

    turn = []
    for entry in newest_first(path, b'"usageMetadata"', b'"user"'):
        if entry.text("timestamp") <= until:
            turn.append(entry)
            if entry.text("type") == "user":
                break
    return turn


def _news(session: Session, part: Fields) -> list[Signal]:
    from html import unescape

    from tama.hosts.claude_tasks import field, notices

    found = []
    for notice in notices(part.text("text")):
        failed = field(notice, "status") == "failed"
        if field(notice, "kind") != "shell":
            subagent = Session(session.id, session.cwd, field(notice, "task-id"))
            found += subagent.says("agent_end" if failed else None, failed=True)
        elif status := field(notice, "exit-code"):
            call = ToolCall("", "shell", Fields({"command": unescape(field(notice, "command"))}))
            output = notice.partition("<output-tail")[2].partition(">")[2].partition("</output")[0]
            (end,) = session.exits(call, status, unescape(output))
            found.append(Signal("result", session.id, cwd=session.cwd, marks=end.marks))
    return found
