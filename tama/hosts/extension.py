"""What tama's own extensions, in `hooks/extensions/`, report from inside a host.

A report is a JSON object. `event` is the kind of a signal, and `session`, `agent` and `cwd` say
whose. A call has `call`, `tool` and `input`, and at its end `output`, `ms`, and an exit `status`
or else `failed`. The end of a turn has `tokens`, or an `error`.
"""

from tama.hosts.payload import parse
from tama.hosts.session import Session, ToolCall
from tama.hosts.troubles import trouble_in
from tama.signals import Signal

SAMPLE = (
    b'{"event": "call_end", "session": "sample", "tool": "bash", '
    b'"input": {"command": "pytest -q"}, "output": "2 passed in 0.01s", "status": 0}'
)
TURN_ENDS = ("turn_end", "interrupt")
PLAIN = (
    *("session_start", "session_end", "prompt", "turn_start", "agent_start"),
    *("compact_start", "compact_end"),
)


def signals(raw: bytes, tools: dict[str, str]) -> list[Signal]:
    report = parse(raw)
    event, tool = report.text("event"), report.text("tool")
    session = Session(report.text("session"), report.text("cwd"), report.text("agent"))
    call = ToolCall(report.text("call"), tools.get(tool, "tool"), report["input"], tool)
    if event == "call_start":
        return session.starts(call)
    if event == "call_cancel":
        return session.cancels(call)
    if event == "call_end":
        output, ms = report.text("output"), report.count("ms")
        if call.line and "status" in report:
            return session.exits(call, report.values["status"], output, ms)
        return session.ends(call, report.flag("failed"), output, ms)
    if event in ("needs_you", "answered"):
        return [Signal(event, session.id, cwd=session.cwd, agent=session.agent, call=call.id)]
    if event == "turn_fail":
        return session.fails(trouble_in(report.text("error")))
    if event in TURN_ENDS:
        return session.says("agent_end" if session.agent else event, tokens=report.count("tokens"))
    return session.says(event if event in PLAIN else None)
