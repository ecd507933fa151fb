"""Cline in VS Code. Every value in a call's parameters is text, with lists as JSON."""

import os

from tama.hosts import cline
from tama.hosts.host import Host, calls_tama
from tama.hosts.payload import Fields, decoded, parse
from tama.hosts.session import Session, ToolCall, made_up_id
from tama.signals import Signal
from tama.text.words import later

TOOLS = cline.TOOLS | {
    "execute_command": "shell",
    "read_file": "read",
    "search_files": "search",
    "list_files": "search",
    "list_code_definition_names": "search",
    "write_to_file": "edit",
    "replace_in_file": "edit",
    "web_fetch": "web",
    "web_search": "web",
    "browser_action": "web",
}
KINDS = {
    "TaskStart": "session_start",
    "UserPromptSubmit": "prompt",
    "TaskComplete": "turn_end",
    "TaskCancel": "interrupt",
}
_CALL_EVENTS = {"PreToolUse": "preToolUse", "PostToolUse": "postToolUse"}
_QUESTIONS = ("ask_followup_question", "ask_question")

HOST = Host(
    "Cline in VS Code",
    style="bare scripts",
    folder="Documents/Cline",
    hooks="Hooks",
    workspace=".clinerules/hooks",
    events=(*KINDS, *_CALL_EVENTS),
    answer='{"cancel":false}',
    advice=later("Turn on Hooks in Cline's settings in VS Code, under Features."),
    sample=b'{"taskId": "sample", "hookName": "PostToolUse", "postToolUse": {'
    b'"toolName": "execute_command", "parameters": {"command": "pytest -q"}, '
    b'"result": "2 passed in 0.01s", "success": true}}',
)


def signals(raw: bytes) -> list[Signal]:
    payload = parse(raw)
    event, folder = payload.text("hookName"), payload.first("workspaceRoots")
    if event.islower():  # The command-line client runs the extension's hooks too.
        return [] if _client_is_hooked(folder) else cline.signals(raw)
    session = Session(payload.text("taskId"), folder)
    if event not in _CALL_EVENTS:
        return session.says(KINDS.get(event))
    use = payload[_CALL_EVENTS[event]]
    tool, given = use.text("toolName"), use["parameters"].values
    arguments = Fields({key: decoded(value) for key, value in given.items()})
    calls = cline.calls_in(made_up_id(tool, arguments), TOOLS.get(tool, "tool"), arguments)
    if event == "PreToolUse":
        return session.starts(calls[0]) + (session.asks(calls[0]) if tool in _QUESTIONS else [])
    return _finished(session, calls, use)


def _finished(session: Session, calls: list[ToolCall], use: Fields) -> list[Signal]:
    result, took = use.text("result"), use.count("executionTimeMs")
    if use.text("toolName") in cline.TOOLS and (outputs := decoded(result)) is not result:
        return cline.finished(session, calls, Fields({"all": outputs}).each("all"), took)
    if result.startswith("The user denied"):
        return session.cancels(calls[0])
    if use.flag("success") is False:
        return session.ends(calls[0], True, result, took)
    # `success` is the tool's own, and is true for a command that fails.
    told = result[:80].partition("exit code ")[2].split() if calls[0].line else []
    return session.exits(calls[0], told[0].rstrip(".,)") if told else None, result, took)


def _client_is_hooked(workspace: str) -> bool:
    folders = cline.HOST.hooks_path(), os.path.join(workspace, cline.HOST.workspace)
    scripts = (f"PostToolUse{suffix}" for suffix in ("", ".sh", ".zsh", ".ps1"))
    return any(calls_tama(os.path.join(f, script), "cline") for script in scripts for f in folders)
