"""Which test runs, commits and pushes are certain, given a line's exit status and its output."""

from tama.hosts.commands import output as signs
from tama.hosts.commands.outcomes import COMMIT, FAILED, PUSH, TEST_FAIL, TEST_PASS, Outcomes
from tama.hosts.commands.output import Output
from tama.hosts.commands.programs import Program
from tama.hosts.commands.syntax import Node

MARKS = {TEST_PASS: "test_pass", TEST_FAIL: "test_fail", COMMIT: "commit", PUSH: "push"}


class _Possible:
    """The histories that are still possible, and what the output settles outright."""

    def __init__(self, histories: set[int]) -> None:
        self.histories = histories
        self.proven = self.disproven = 0

    def suggest(self, flag: int, holds: bool = True) -> None:
        """Keep the histories that agree, unless none does."""
        agreeing = {history for history in self.histories if bool(history & flag) == holds}
        self.histories = agreeing or self.histories

    def prove(self, flag: int) -> None:
        self.suggest(flag)
        self.proven |= flag

    def certain(self, flag: int) -> bool:
        agreed = all(history & flag for history in self.histories)
        return bool(self.proven & flag or agreed) and not self.disproven & flag


def verdict(tree: Node, programs: list[Program], failed: bool | None, text: str) -> tuple[str, ...]:
    output = Output(text)
    missing = {name for name in {p.name for p in programs[:20]} if output.could_not_start(name)}
    broken = [program for program in programs if program.name in missing]
    possible = _Possible(Outcomes(broken).after(tree, {0}))
    if failed is not None:
        possible.suggest(FAILED, failed)
    roles = [program.role for program in programs if program not in broken]
    if "commit" in roles:
        _weigh_git(possible, COMMIT, output.find(signs.COMMITTED), output.find(signs.NOT_COMMITTED))
    if "push" in roles:
        _weigh_git(possible, PUSH, output.pushed(), output.find(signs.NOT_PUSHED))
    if "test" in roles:
        _weigh_tests(possible, output, several=roles.count("test") > 1)
    return tuple(mark for flag, mark in MARKS.items() if possible.certain(flag))


def _weigh_git(possible: _Possible, flag: int, done: object, not_done: object) -> None:
    if done:
        possible.prove(flag)
    elif not_done:
        possible.disproven |= flag


def _weigh_tests(possible: _Possible, output: Output, *, several: bool) -> None:
    failures = output.find(signs.FAILED_SUMMARIES)
    passes = output.find(signs.PASSED_SUMMARIES)
    if failures:
        possible.prove(TEST_FAIL)
    elif not possible.certain(TEST_PASS) or several:
        # A lone FAIL could be a test's own logging, so an exit status outranks it.
        failures = output.find(signs.FAILURES)
        if failures:
            possible.suggest(TEST_FAIL)
    if not failures and passes:
        possible.suggest(TEST_PASS)
        possible.suggest(TEST_FAIL, holds=False)
    elif not failures and output.find(signs.NO_TESTS):
        possible.disproven |= TEST_PASS | TEST_FAIL
    if not several and possible.certain(TEST_FAIL):
        possible.disproven |= TEST_PASS
    elif failures and _a_run_passed(output, passes, failures):
        possible.suggest(TEST_PASS)


def _a_run_passed(output: Output, passes: list[int], failures: list[int]) -> bool:
    """Whether a summary speaks for a whole clean run, not for one package of a failed one."""
    partial = ("ok", "test result", "PASS", "[")
    return any(
        not output.lines[at].startswith(partial)
        and not (output.lines[at].endswith(")") and any(0 < abs(at - f) < 4 for f in failures))
        for at in set(passes) - set(failures)
    )
