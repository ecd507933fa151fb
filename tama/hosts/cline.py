"""Cline's command-line client. One call can hold several files, searches or commands."""

from tama.hosts.host import Host
from tama.hosts.payload import Fields, parse
from tama.hosts.session import Session, ToolCall
from tama.signals import Signal
from tama.text.words import later

TOOLS = {
    "run_commands": "shell",
    "read_files": "read",
    "search_codebase": "search",
    "editor": "edit",
    "apply_patch": "edit",
    "fetch_web_content": "web",
}
# There is no prompt event: the agent starts when the user has spoken.
KINDS = {
    "agent_start": "prompt",
    "agent_resume": "prompt",
    "agent_end": "turn_end",
    "agent_abort": "interrupt",
    "session_shutdown": "session_end",
}
SUBAGENT_KINDS = {"prompt": "agent_start", "turn_end": "agent_end", "interrupt": "agent_end"}
_BATCHES = {"commands": "command", "files": "path", "queries": "query", "requests": "url"}
_ABORTED = "was aborted"
_CALLED_OFF = ("rejected by the user", _ABORTED)

HOST = Host(
    "Cline CLI",
    style="scripts",
    folder=".cline",
    variable="CLINE_DIR",
    hooks="hooks",
    workspace=".cline/hooks",
    programs=("cline",),
    events=(
        *("TaskStart", "TaskResume", "TaskComplete", "TaskCancel", "TaskError"),
        *("PreToolUse", "PostToolUse", "SessionShutdown"),
    ),
    advice=later("Cline's work feeds your pet from its next task on."),
    sample=b'{"taskId": "sample", "hookName": "tool_result", "tool_result": {'
    b'"name": "run_commands", "input": {"commands": ["pytest -q"]}, '
    b'"output": [{"result": "2 passed in 0.01s", "success": true}]}}',
)


def signals(raw: bytes) -> list[Signal]:
    payload = parse(raw)
    event = payload.text("hookName")
    session = Session(
        payload["sessionContext"].text("rootSessionId") or payload.text("taskId"),
        payload.first("workspaceRoots"),
        payload.text("agent_id") if payload.text("parent_agent_id") else "",
    )
    if event in ("tool_call", "tool_result"):
        use = payload[event]
        calls = calls_in(use.text("id"), TOOLS.get(use.text("name"), "tool"), use["input"])
        if event == "tool_call":
            return session.starts(calls[0])
        return finished(session, calls, use.each("output"), use.count("durationMs"))
    if event == "agent_error":
        return session.fails()
    kind = KINDS.get(event, "")
    if session.agent:
        return session.says(SUBAGENT_KINDS.get(kind), failed=kind == "interrupt")
    return session.says(kind)


def calls_in(call_id: str, action: str, arguments: Fields) -> list[ToolCall]:
    """Each command of a batch, or the first of its files, searches or addresses."""
    for batch, key in _BATCHES.items():
        if items := arguments.each(batch)[: 20 if action == "shell" else 1]:
            return [ToolCall(call_id, action, _spelled_out(item, key)) for item in items]
    return [ToolCall(call_id, action, arguments)]


def finished(
    session: Session, calls: list[ToolCall], outputs: list[object], ms: int
) -> list[Signal]:
    """The batch counts as one call, with the marks of all its commands."""
    ends = []
    for call, output in zip(calls, outputs or [None], strict=False):
        result = Fields(output)
        error = result.text("error")
        if not any(text in error for text in _CALLED_OFF):
            failed = bool(error) or result.flag("success") is False
            told = failed or "success" in result
            ends += session.ends(call, failed if told else None, result.text("result"), ms)
    if not ends:
        stopped = not session.agent and _ABORTED in str(outputs)
        return session.cancels(calls[0]) + session.says("interrupt" if stopped else None)
    marks = [mark for end in ends for mark in end.marks]
    earned = tuple(mark for mark in marks if mark not in (call.action for call in calls))
    ends[0].marks = earned or (marks[0],)
    ends[0].failed = any(end.failed for end in ends)
    return ends[:1]


def _spelled_out(item: object, key: str) -> Fields:
    if not isinstance(item, dict):
        return Fields({key: item})
    fields = Fields(item)
    if key != "command":
        return fields
    # A command may also come as a program and its arguments.
    quoted = [repr(word) for word in fields.each("args")]
    return Fields({key: " ".join([fields.text("command"), *quoted])})
