"""Copilot's agent in VS Code. It runs Copilot CLI's hooks, with payloads of its own."""

from tama.hosts.payload import Fields
from tama.hosts.session import Session, ToolCall
from tama.signals import Signal

_EDITS = "create_file apply_patch replace_string_in_file multi_replace_string_in_file "
_EDITS += "insert_edit_into_file edit_notebook_file"
TOOLS = {
    **dict.fromkeys(("grep_search", "file_search", "semantic_search", "list_dir"), "search"),
    **dict.fromkeys(_EDITS.split(), "edit"),
    "run_in_terminal": "shell",
    "read_file": "read",
    "fetch_webpage": "web",
}
KINDS = {
    "SessionStart": "session_start",
    "UserPromptSubmit": "prompt",
    "SubagentStart": "agent_start",
    "SubagentStop": "agent_end",
    "Stop": "turn_end",
}


def signals(payload: Fields) -> list[Signal]:
    event, tool = payload.text("hook_event_name"), payload.text("tool_name")
    session = Session(payload.text("session_id"), payload.text("cwd"), payload.text("agent_id"))
    call = ToolCall(
        payload.text("tool_use_id"), TOOLS.get(tool, "tool"), payload["tool_input"], tool
    )
    if event == "PreToolUse":
        return session.starts(call)
    if event != "PostToolUse":
        return session.says(KINDS.get(event))
    output = payload.text("tool_response")
    if output.startswith("The user chose to skip"):
        return session.cancels(call)
    # Only a failure is spelt out, and only by a shell that VS Code can follow.
    _, told, status = output[-80:].rpartition("Command exited with code ")
    return session.exits(call, status.strip() if told and call.line else None, output)
