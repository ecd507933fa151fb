"""Gemini CLI. Its calls have no ids, and a subagent is only a call of `invoke_agent`."""

from tama.hosts.host import Host
from tama.hosts.payload import Fields, parse
from tama.hosts.session import Session, ToolCall, made_up_id
from tama.signals import Signal

TOOLS = {
    "run_shell_command": "shell",
    "read_file": "read",
    "read_many_files": "read",
    "grep_search": "search",
    "search_file_content": "search",
    "glob": "search",
    "list_directory": "search",
    "replace": "edit",
    "write_file": "edit",
    "google_web_search": "web",
    "web_fetch": "web",
}
KINDS = {
    "SessionStart": "session_start",
    "SessionEnd": "session_end",
    "BeforeAgent": "prompt",
    "AfterAgent": "turn_end",
    "Notification": "needs_you",
}
_UNFINISHED = ("Command is running in background", "Command moved to background")
_FINE = ("0", "(none)")

HOST = Host(
    "Gemini CLI",
    style="groups",
    folder=".gemini",
    variable="GEMINI_CLI_HOME",
    moved="{}/.gemini",
    hooks="settings.json",
    programs=("gemini",),
    headless=("-p", "--prompt"),
    status_file="tmp/*/chats/session-*-{session}.jsonl",
    events=(*KINDS, "BeforeTool", "AfterTool"),
    entry={"name": "tama", "type": "command", "timeout": 10_000},
    comments=True,
    sample=b'{"session_id": "sample", "hook_event_name": "AfterTool", '
    b'"tool_name": "run_shell_command", "tool_input": {"command": "pytest -q"}, '
    b'"tool_response": {"llmContent": "Output: 2 passed in 0.01s"}}',
)


def signals(raw: bytes) -> list[Signal]:
    payload = parse(raw)
    event, tool = payload.text("hook_event_name"), payload.text("tool_name")
    session = Session(payload.text("session_id"), payload.text("cwd"))
    if event == "AfterAgent":
        (end,) = session.says("turn_end", tokens=_turn_tokens(payload))
        end.running = ()  # A subagent that was refused has sent nothing.
        return [end]
    if event not in ("BeforeTool", "AfterTool"):
        return session.says(KINDS.get(event))
    arguments = payload["tool_input"]
    call = ToolCall(made_up_id(tool, arguments), TOOLS.get(tool, "tool"), arguments, tool)
    if event == "BeforeTool":
        found, kind = session.starts(call), "agent_start"
    else:
        found, kind = _finished(session, call, payload["tool_response"]), "agent_end"
    if tool == "invoke_agent":
        found += Session(session.id, session.cwd, call.id).says(kind, failed=found[0].failed)
    return found


def _finished(session: Session, call: ToolCall, response: Fields) -> list[Signal]:
    failed = bool(response.values.get("error"))
    if not call.line:
        return session.ends(call, failed)
    text = response.text("llmContent").removeprefix("<untrusted_context>\n")
    if text.startswith("Command was cancelled"):
        return session.cancels(call) + session.says("interrupt")
    if text.startswith(_UNFINISHED):
        return session.ends(call, None)
    # The status is among a few lines that Gemini adds after the output.
    closing = [line.partition(": ") for line in text[-300:].splitlines()[-5:]]
    told = {key: value for key, _, value in closing if value not in _FINE}
    output = text.removeprefix("Output: ")
    if "Exit Code" in told:
        return session.exits(call, told["Exit Code"], output)
    failed |= "Signal" in told or text.startswith("Command was automatically cancelled")
    return session.ends(call, failed, output)


def _turn_tokens(payload: Fields) -> int:
    """A message is written again whenever it changes."""
    from tama.hosts.transcript import newest_first

    messages: dict[str, int] = {}
    for entry in newest_first(payload.text("transcript_path"), b'"tokens"', b'"user"'):
        if entry.text("timestamp") > payload.text("timestamp") > "":
            continue  # A prompt that was queued has begun the next turn.
        if entry.text("type") == "gemini":
            spent = entry["tokens"].count("output") + entry["tokens"].count("thoughts")
            messages.setdefault(entry.text("id"), spent)
        elif entry.text("type") == "user" and not any(
            "functionResponse" in Fields(part) for part in entry.each("content")
        ):
            break
    return sum(messages.values())
