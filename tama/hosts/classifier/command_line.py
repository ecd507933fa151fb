"""A command line: what the pet acts out while it runs, and the marks it earns at its end."""

from __future__ import annotations

from tama.hosts.classifier.programs import Program
from tama.hosts.classifier.syntax import Node, parse
from tama.hosts.classifier.tokens import TooComplexError

# When a line does several things, the pet acts out the one that comes first here.
_WEIGHTIEST_FIRST = "test commit push edit shell web search read chore"
_EARNING = ("test", "commit", "push", "shell")  # Any unknown program may run tests.


class CommandLine:
    def __init__(self, text: str) -> None:
        self.text = text
        try:
            self.tree, self.programs = parse(text)
        except (TooComplexError, RecursionError):
            self.tree, self.programs = Node("list", []), []
        self.main = min(self.programs, key=_rank, default=Program("", [], "chore"))
        self.label = self.main.label
        self.action = "shell" if self.main.role in (*_EARNING, "chore") else self.main.role

    def marks(self, failed: bool | None, output: str) -> tuple[str, ...]:
        """`failed` is the whole line's exit status, or None when the host does not tell it."""
        earned: tuple[str, ...] = ()
        if any(program.role in _EARNING for program in self.programs):
            from tama.hosts.classifier.verdict import Verdict

            earned = Verdict(self.tree, self.programs, failed, output).marks(self.text)
        if failed and "test_fail" not in earned and not self._found_nothing(output):
            return (*earned, "error")
        return earned or (self.action,)

    def _found_nothing(self, output: str) -> bool:
        """grep fails when nothing matches, which is an answer and no mishap."""
        complaints = {f"{program.name}: " for program in self.programs if program.name}
        complaints |= {"not found", "not recognized"}
        return self.action == "search" and not any(text in output[-2000:] for text in complaints)


def _rank(program: Program) -> tuple[bool, int, bool]:
    trims = bool(program.filters) and program.role not in ("test", "commit", "push", "edit")
    return trims, _WEIGHTIEST_FIRST.split().index(program.role), not program.label
