"""Every way that a line could have gone.

A line has one exit status for many commands. So each command is tried as succeeding and as
failing, and each resulting history is a set of the flags below. What is known rules some out;
what all the others agree on has happened.
"""

from tama.hosts.classifier.programs import Program
from tama.hosts.classifier.syntax import Node

FAILED, EXITED, ERREXIT, PIPEFAIL = (1 << n for n in range(4))
TEST_PASS, TEST_FAIL, COMMIT, PUSH, PUSH_TRIED = (1 << n for n in range(4, 9))
ECHOES = (1 << 9, 1 << 10)
SAVED_FAILURE = 1 << 11  # What `status=$?` kept for a later `exit $status`.
_WORK = TEST_PASS | TEST_FAIL | COMMIT | PUSH | PUSH_TRIED
_SHELL_STATE = EXITED | ERREXIT | PIPEFAIL
_ON_SUCCESS = {"test": TEST_PASS, "commit": COMMIT, "push": PUSH | PUSH_TRIED}
_ON_FAILURE = {"test": TEST_FAIL, "push": PUSH_TRIED}


class Outcomes:
    """Follows a line, given what its output shows of single commands.

    broken: the programs that could not do their work
    echoes: the `echo`s that were heard, each with the `$?` it printed, if any. A history in
            which one could have printed that gets its flag from ECHOES.
    """

    def __init__(self, broken: list[Program], echoes: dict[Program, str]) -> None:
        self.broken = broken
        self.echoes = echoes
        self.saved_as = ""

    def after(self, node: Node, before: set[int], *, tested: bool = False) -> set[int]:
        """The histories once the step is over. `set -e` ignores a step that is `tested`."""
        over = {history for history in before if history & EXITED}
        live = before - over
        if not live:
            return over
        if node.program:
            return over | self._command(node, node.program, live)
        if node.kind == "list":
            return over | self._list(node.parts, live, tested)
        if node.kind == "pipe":
            return over | self._pipe(node.parts, live)
        if node.kind == "if":
            condition, then, otherwise = node.parts
            failed, passed = _split(self.after(condition, live, tested=True))
            return over | self.after(then, passed) | self.after(otherwise, failed)
        return over | self._enclosed(node, live)

    def _enclosed(self, node: Node, before: set[int]) -> set[int]:
        after = self.after(node.parts[0], before, tested=node.kind == "not")
        if node.kind == "not":
            return {history ^ FAILED for history in after}
        if node.kind in ("for", "while"):
            earlier_rounds = {history & _WORK for history in after}
            after = {history | work for history in after for work in earlier_rounds}
            return after if node.kind == "for" else after | _succeeded(before)
        options = max(history & _SHELL_STATE for history in before)
        after = {history & ~_SHELL_STATE | options for history in after}
        return _succeeded(after) if node.kind == "background" else after

    def _list(self, steps: list[Node], histories: set[int], tested: bool) -> set[int]:
        for at, step in enumerate(steps):
            failed, passed = _split(histories)
            runs = {";": histories, "&&": passed, "||": failed}[step.after]
            guarded = tested or (at + 1 < len(steps) and steps[at + 1].after != ";")
            ran = self.after(step, runs, tested=guarded)
            if not guarded:
                ran = {h | EXITED if h & FAILED and h & ERREXIT else h for h in ran}
            histories = ran | (histories - runs)
        return histories

    def _pipe(self, stages: list[Node], before: set[int]) -> set[int]:
        histories = _succeeded(before)
        for stage in stages:
            doomed = {history for history in histories if history & FAILED and history & PIPEFAIL}
            histories = self.after(stage, histories - doomed) | {
                history | FAILED for history in self.after(stage, doomed)
            }
        return histories

    def _command(self, node: Node, program: Program, before: set[int]) -> set[int]:
        for substitution in node.parts:
            before = self.after(substitution, before)
        if program.name == "$?" or (not program.name and node.parts):
            return before  # `output=$(pytest)` fails when pytest does.
        if not program.name and program.arguments and program.arguments[0].endswith("=$?"):
            self.saved_as = "$" + program.arguments[0].removesuffix("=$?")
            return _succeeded(_copied(before, FAILED, SAVED_FAILURE))
        if program.name == "exit":
            return {history | EXITED for history in self._exit(program.arguments, before)}
        if program in self.echoes:
            return self._echo(program, before)
        effect = _effect(program)
        passed = {history | effect for history in _succeeded(before)}
        failed = {history | FAILED for history in before}
        if program in self.broken or program.name == "false":
            return failed
        if _dependable(program):
            return passed
        return passed | {history | _ON_FAILURE.get(program.role, 0) for history in failed}

    def _exit(self, arguments: list[str], before: set[int]) -> set[int]:
        status = arguments[0] if arguments else "$?"
        failed = {history | FAILED for history in before}
        if status.isdigit():
            return _succeeded(before) if status == "0" else failed
        if status == self.saved_as:
            return _copied(before, SAVED_FAILURE, FAILED)
        return before if status == "$?" else failed | _succeeded(before)

    def _echo(self, program: Program, before: set[int]) -> set[int]:
        flag, status = ECHOES[list(self.echoes).index(program)], self.echoes[program]
        failed, passed = _split(before)
        fitting = {"": before, "0": passed}.get(status, failed)
        return _succeeded({history | flag for history in fitting} | (before - fitting))


def _split(histories: set[int]) -> tuple[set[int], set[int]]:
    failed = {history for history in histories if history & FAILED}
    return failed, histories - failed


def _succeeded(histories: set[int]) -> set[int]:
    return {history & ~FAILED for history in histories}


def _copied(histories: set[int], source: int, target: int) -> set[int]:
    return {history | target if history & source else history & ~target for history in histories}


def _effect(program: Program) -> int:
    if program.name != "set":
        return _ON_SUCCESS.get(program.role, 0)
    switches = "".join(word for word in program.arguments if word[:1] == "-" and word[1:2] != "-")
    stops = "e" in switches or "errexit" in program.arguments
    return ERREXIT * stops | PIPEFAIL * ("pipefail" in program.arguments)


def _dependable(program: Program) -> bool:
    trims = program.filters and program.role == "read"
    return trims or program.role == "chore" or program.label == "git add"
