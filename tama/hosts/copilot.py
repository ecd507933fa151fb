"""Copilot CLI. A payload does not name its event, so its fields have to tell."""

from tama.hosts.host import Host
from tama.hosts.payload import Fields, parse
from tama.hosts.session import Session, ToolCall, made_up_id
from tama.signals import Signal

TOOLS = {
    "bash": "shell",
    "powershell": "shell",
    "view": "read",
    "grep": "search",
    "rg": "search",
    "glob": "search",
    "create": "edit",
    "edit": "edit",
    "str_replace_editor": "edit",
    "apply_patch": "edit",
    "web_fetch": "web",
    "web_search": "web",
}
QUESTIONS = ("permission_prompt", "elicitation_dialog")

HOST = Host(
    "Copilot CLI",
    style="two shells",
    folder=".copilot",
    variable="COPILOT_HOME",
    hooks="hooks/tama.json",
    programs=("copilot",),
    headless=("-p", "--prompt"),
    status_file="session-state/{session}*/events.jsonl",
    events=(
        *("sessionStart", "sessionEnd", "userPromptSubmitted", "agentStop", "notification"),
        *("preToolUse", "postToolUse", "postToolUseFailure", "subagentStart", "subagentStop"),
    ),
    entry={"type": "command", "timeoutSec": 10},
    sample=b'{"sessionId": "sample", "toolName": "bash", "toolArgs": {"command": "pytest -q"}, '
    b'"toolResult": {"textResultForLlm": "2 passed\\n<shellId: 0 completed with exit code 0>"}}',
)


def signals(raw: bytes) -> list[Signal]:
    payload = parse(raw)
    if "session_id" in payload and "sessionId" not in payload:
        from tama.hosts import copilot_vscode

        return copilot_vscode.signals(payload)
    # A subagent has a session id of its own, and is sent prompts and ends turns like any agent.
    parent = payload.text("parentAgentId")
    agent = payload.text("agentId") if parent else ""
    session = Session(parent or payload.text("sessionId"), payload.text("cwd"), agent)
    if "toolName" in payload:
        return _call(session, payload)
    if "agentName" in payload:
        return session.says("agent_end" if "stopReason" in payload else "agent_start")
    if payload.text("notification_type") in QUESTIONS:
        return session.says("needs_you")
    if agent:
        return []
    if "source" in payload:  # It can arrive after its first prompt, whose turn must go on.
        working = "turn_start" if "initialPrompt" in payload else None
        return session.says("session_start") + session.says(working)
    if "prompt" in payload:
        by_itself = payload.text("prompt").startswith("<system_notification>")
        return session.says("turn_start" if by_itself else "prompt")
    if "stopReason" in payload:
        return session.says("turn_end")
    return session.says("session_end" if "reason" in payload else None)


def _call(session: Session, payload: Fields) -> list[Signal]:
    tool, arguments = payload.text("toolName"), payload.nested("toolArgs")
    if not arguments.values:
        arguments = Fields({"patch": payload.text("toolArgs")})
    call = ToolCall(made_up_id(tool, arguments), TOOLS.get(tool, "tool"), arguments, tool)
    if "error" in payload:
        return session.ends(call, True, payload.text("error"))
    if "toolResult" not in payload:
        return session.starts(call)
    result = payload["toolResult"]
    outcome, output = result.text("resultType"), result.text("textResultForLlm")
    if outcome in ("denied", "rejected"):
        return session.cancels(call)
    # A command that has ended gets a last line such as `<shellId: 0 completed with exit code 1>`.
    _, told, status = output[-80:].rstrip().rpartition(" with exit code ")
    if call.line and told and status.endswith(">"):
        return session.exits(call, status[:-1], output)
    return session.ends(call, True if outcome == "failure" else None, output)
