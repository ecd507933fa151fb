"""Which test runs, commits and pushes are certain, given a line's exit status and its output."""

from tama.hosts.commands import output as signs
from tama.hosts.commands.outcomes import (
    COMMIT,
    FAILED,
    PUSH,
    PUSH_TRIED,
    TEST_FAIL,
    TEST_PASS,
    Outcomes,
)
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
    missing = output.missing_programs()
    broken = [program for program in programs if missing & {program.name, program.wrapper}]
    possible = _Possible(Outcomes(broken).after(tree, {0}))
    if failed is not None:
        possible.suggest(FAILED, failed)
    roles = [program.role for program in programs]
    if "commit" in roles:
        _weigh_commit(possible, output)
    if "push" in roles:
        _weigh_push(possible, output)
    if "test" in roles:
        _weigh_tests(possible, output, several=roles.count("test") > 1)
    return tuple(mark for flag, mark in MARKS.items() if possible.certain(flag))


def _weigh_commit(possible: _Possible, output: Output) -> None:
    if output.find(signs.COMMITTED):
        possible.prove(COMMIT)
    elif output.find(signs.NOT_COMMITTED):
        possible.suggest(COMMIT, holds=False)
        possible.disproven |= COMMIT


def _weigh_push(possible: _Possible, output: Output) -> None:
    if output.pushed():
        possible.prove(PUSH)
    elif output.find(signs.NOT_PUSHED):
        possible.suggest(PUSH_TRIED)
        possible.disproven |= PUSH


def _weigh_tests(possible: _Possible, output: Output, *, several: bool) -> None:
    failures, passes = output.find(signs.FAILED_SUMMARIES), output.find(signs.PASSED_SUMMARIES)
    clean_runs = output.whole_runs(passes, failures)
    if failures:
        possible.prove(TEST_FAIL)
    else:
        # A lone FAIL could be a test's own logging, so a later summary or a status outranks it.
        failures = [at for at in output.find(signs.FAILURES) if at > max(clean_runs, default=-1)]
    if failures:
        possible.suggest(TEST_FAIL)
    elif passes:
        possible.suggest(TEST_PASS)
        possible.suggest(TEST_FAIL, holds=False)
    elif output.find(signs.NO_TESTS):
        possible.disproven |= TEST_PASS | TEST_FAIL
    if several and clean_runs:
        possible.suggest(TEST_PASS)
    elif not several and possible.certain(TEST_FAIL):
        possible.disproven |= TEST_PASS
