"""Signals of one coding session, made the same way for every host."""

from __future__ import annotations

from tama.hosts.labels import file_name, host_name, patched_file
from tama.hosts.payload import Fields
from tama.signals import Signal

DETAIL_LENGTH = 24
USUAL_STATUSES = ("0", "1", "2", "101")
"""Success, and how test runners fail: most of them, make, and cargo."""
_PLANNERS = ("todo", "plan", "taskcreate", "taskupdate", "tasklist", "taskget")
"""In the names of the tools with which agents keep their to-do lists."""
_PATH_KEYS = ("file_path", "path", "notebook_path", "absolute_path", "filePath", "target_file")


class ToolCall:
    """One use of a tool: its id, which of ACTIONS the tool is, its arguments and its name."""

    def __init__(self, call_id: str, action: str, arguments: Fields, tool: str = "") -> None:
        self.id = call_id
        self.action = action
        self.label = self.detail = ""
        self.subject = made_up_id(action, arguments)
        self.line = None
        if action == "shell":
            from tama.hosts.classifier.command_line import CommandLine

            command = arguments.text("command", "cmd")
            self.line = CommandLine(command)
            self.action, self.label = self.line.action, self.line.label
            self.detail = command.lstrip()[:DETAIL_LENGTH]
        elif action in ("read", "edit"):
            patch = arguments.text("command", "input", "patch")
            self.label = file_name(arguments.text(*_PATH_KEYS)) or patched_file(patch)
        elif action in ("search", "web"):
            self.label = host_name(arguments.text("url", "prompt"))
            self.detail = arguments.text("pattern", "query", "regex")[:DETAIL_LENGTH]
        elif any(word in tool.lower() for word in _PLANNERS) and "__" not in tool:
            self.action = "plan"
        else:
            self.label = tool.rpartition("__")[2]  # An MCP tool's name begins with its server's.

    def marks(self, failed: bool | None, output: str) -> tuple[str, ...]:
        if self.line:
            return self.line.marks(failed, output)
        return ("error" if failed else "tool" if self.action == "plan" else self.action,)


class Session:
    """Who a payload is about: the coding session, its folder, and the subagent, if any."""

    def __init__(self, session_id: str, cwd: str, agent: str = "") -> None:
        self.id = session_id
        self.cwd = cwd
        self.agent = agent

    def says(self, kind: str | None, *, tokens: int = 0, failed: bool = False) -> list[Signal]:
        """A signal that is not about a call; none for an event that has no `kind`."""
        if not kind:
            return []
        return [Signal(kind, self.id, cwd=self.cwd, agent=self.agent, tokens=tokens, failed=failed)]

    def fails(self, why: str = "") -> list[Signal]:
        """The turn, or the subagent, has died on an error. `why` is one of TROUBLES."""
        if self.agent:
            return self.says("agent_end", failed=True)
        return [Signal("turn_fail", self.id, cwd=self.cwd, why=why)]

    def asks(self, call: ToolCall) -> list[Signal]:
        """A dialog about a call, whose id may be empty."""
        return [self._about(call, "needs_you")]

    def detaches(self, call: ToolCall) -> list[Signal]:
        """A command that has only been started. It counts as a call now, and its result later."""
        signal = self._about(call, "detach")
        signal.outcomes = {
            status: call.marks(status != "0", f"Exit code {status}\n") for status in USUAL_STATUSES
        }
        return [*self.ends(call, None), signal]

    def starts(self, call: ToolCall) -> list[Signal]:
        return [self._about(call, "call_start")]

    def cancels(self, call: ToolCall) -> list[Signal]:
        return [self._about(call, "call_cancel")]

    def ends(
        self, call: ToolCall, failed: bool | None, output: str = "", ms: int = 0
    ) -> list[Signal]:
        """A finished call. `failed` is None when there is no exit status to go by."""
        signal = self._about(call, "call_end")
        signal.marks = call.marks(failed, output)
        signal.failed = "error" in signal.marks or "test_fail" in signal.marks
        signal.took = -(-ms // 1000)
        return [signal]

    def exits(self, call: ToolCall, status: object, output: str = "", ms: int = 0) -> list[Signal]:
        """A finished command. Its status joins the output, as some statuses mean it never ran."""
        if not (code := str(status)).lstrip("-").isdecimal():
            return self.ends(call, None, output, ms)
        failed = code != "0"
        return self.ends(call, failed, f"Exit code {code}\n{output}" if failed else output, ms)

    def _about(self, call: ToolCall, kind: str) -> Signal:
        return Signal(
            kind,
            self.id,
            cwd=self.cwd,
            agent=self.agent,
            call=call.id,
            action=call.action,
            label=call.label,
            detail=call.detail,
            subject=call.subject,
        )


def made_up_id(tool: str, arguments: Fields) -> str:
    """An id for a host that gives calls none. It is the same at the call's start and end."""
    subject = arguments.text("command", "pattern", "query", "url", "prompt", *_PATH_KEYS)
    return fingerprint(f"{tool} {subject[:1000]}")


def fingerprint(text: str) -> str:
    import zlib

    return f"{zlib.crc32(ascii(text).encode()):08x}"
