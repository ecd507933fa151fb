"""Every way that a line could have gone.

A line has one exit status for many commands, so each is tried as succeeding and as failing. Each
way through is a history: the set of facts that would then hold. `pytest && git push` has three:
{test_fail, failed}, {test_pass, push_tried, failed} and {test_pass, push_tried, push}.
"""

from tama.hosts.classifier.programs import Program
from tama.hosts.classifier.syntax import Node

Fact = str | Program
"""One of the words below, or an `echo`, which stands for "it printed what the output shows"."""
Histories = set[frozenset[Fact]]

FAILED = "failed"  # The latest command failed, as the shell's `$?` would say.
SAVED_FAILURE = "saved_failure"  # What `status=$?` kept for a later `exit $status`.
EXITED, ERREXIT, PIPEFAIL = _SHELL_STATE = ("exited", "errexit", "pipefail")
TEST_PASS, TEST_FAIL, COMMIT, PUSH = MARKS = ("test_pass", "test_fail", "commit", "push")
PUSH_TRIED = "push_tried"
_ON_SUCCESS = {"test": [TEST_PASS], "commit": [COMMIT], "push": [PUSH, PUSH_TRIED]}
_ON_FAILURE = {"test": [TEST_FAIL], "push": [PUSH_TRIED]}


class Outcomes:
    """Follows a line, given what its output shows of single commands.

    missing: the programs that could not start
    echoes:  the `echo`s whose text is in the output, each with the `$?` that it printed, if any
    """

    def __init__(self, missing: list[Program], echoes: dict[Program, str]) -> None:
        self.missing = missing
        self.echoes = echoes
        self.saved_as = ""

    def after(self, node: Node, before: Histories, *, tested: bool = False) -> Histories:
        """The histories once the step is over. `set -e` ignores a step that is `tested`."""
        over, live = split(before, EXITED)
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
            failed, passed = split(self.after(condition, live, tested=True), FAILED)
            return over | self.after(then, passed) | self.after(otherwise, failed)
        return over | self._enclosed(node, live)

    def _enclosed(self, node: Node, before: Histories) -> Histories:
        after = self.after(node.parts[0], before, tested=node.kind == "not")
        if node.kind == "not":
            return {history ^ {FAILED} for history in after}
        if node.kind in ("for", "while"):
            earlier_rounds = {history & {*MARKS, PUSH_TRIED} for history in after}
            after = {history | work for history in after for work in earlier_rounds}
            return after if node.kind == "for" else after | _without(before, FAILED)
        # An `exit` or a `set` in a subshell does not reach the shell around it.
        outer_state = [fact for fact in _SHELL_STATE if any(fact in history for history in before)]
        after = _with(_without(after, *_SHELL_STATE), *outer_state)
        return _without(after, FAILED) if node.kind == "background" else after

    def _list(self, steps: list[Node], histories: Histories, tested: bool) -> Histories:
        for at, step in enumerate(steps):
            failed, passed = split(histories, FAILED)
            runs = {";": histories, "&&": passed, "||": failed}[step.after]
            guarded = tested or (at + 1 < len(steps) and steps[at + 1].after != ";")
            ran = self.after(step, runs, tested=guarded)
            stopped, ran = (set(), ran) if guarded else split(ran, FAILED, ERREXIT)
            histories = ran | _with(stopped, EXITED) | (histories - runs)
        return histories

    def _pipe(self, stages: list[Node], before: Histories) -> Histories:
        histories = _without(before, FAILED)
        for stage in stages:
            doomed, others = split(histories, FAILED, PIPEFAIL)
            histories = self.after(stage, others) | _with(self.after(stage, doomed), FAILED)
        return histories

    def _command(self, node: Node, program: Program, before: Histories) -> Histories:
        for substitution in node.parts:
            before = self.after(substitution, before)
        if program.name == "$?" or (not program.name and node.parts):
            return before  # `output=$(pytest)` fails when pytest does.
        if not program.name and program.arguments and program.arguments[0].endswith("=$?"):
            self.saved_as = "$" + program.arguments[0].removesuffix("=$?")
            return _without(_copied(before, FAILED, SAVED_FAILURE), FAILED)
        if program.name == "exit":
            return _with(self._exit(program.arguments, before), EXITED)
        if program in self.echoes:
            failed, passed = split(before, FAILED)
            fitting = {"": before, "0": passed}.get(self.echoes[program], failed)
            return _without(_with(fitting, program) | (before - fitting), FAILED)
        if program in self.missing or program.name == "false":
            return _with(before, FAILED)
        passed = _with(_without(before, FAILED), *_achieves(program))
        if _dependable(program):
            return passed
        return passed | _with(before, FAILED, *_ON_FAILURE.get(program.role, []))

    def _exit(self, arguments: list[str], before: Histories) -> Histories:
        status = arguments[0] if arguments else "$?"
        failed, passed = _with(before, FAILED), _without(before, FAILED)
        if status.isdigit():
            return passed if status == "0" else failed
        if status == self.saved_as:
            return _copied(before, SAVED_FAILURE, FAILED)
        return before if status == "$?" else failed | passed


def split(histories: Histories, *facts: Fact) -> tuple[Histories, Histories]:
    """Those in which all the facts hold, and the others."""
    holding = {history for history in histories if history.issuperset(facts)}
    return holding, histories - holding


def _with(histories: Histories, *facts: Fact) -> Histories:
    return {history.union(facts) for history in histories}


def _without(histories: Histories, *facts: Fact) -> Histories:
    return {history.difference(facts) for history in histories}


def _copied(histories: Histories, source: Fact, target: Fact) -> Histories:
    holding, others = split(histories, source)
    return _with(holding, target) | _without(others, target)


def _achieves(program: Program) -> list[str]:
    if program.name != "set":
        return _ON_SUCCESS.get(program.role, [])
    switches = "".join(word for word in program.arguments if word[:1] == "-" and word[1:2] != "-")
    options = [*program.arguments, ERREXIT if "e" in switches else ""]
    return [option for option in (ERREXIT, PIPEFAIL) if option in options]


def _dependable(program: Program) -> bool:
    trims = bool(program.filters) and program.role == "read"
    return trims or program.role == "chore" or program.label == "git add"
