"""Which test runs, commits and pushes are certain, given a line's exit status and its output."""

from tama.hosts.classifier import signs
from tama.hosts.classifier.outcomes import (
    COMMIT,
    ECHOES,
    FAILED,
    PUSH,
    PUSH_TRIED,
    TEST_FAIL,
    TEST_PASS,
    Outcomes,
)
from tama.hosts.classifier.output import Output
from tama.hosts.classifier.programs import Program
from tama.hosts.classifier.syntax import Node

MARKS = {TEST_PASS: "test_pass", TEST_FAIL: "test_fail", COMMIT: "commit", PUSH: "push"}
_TESTED = TEST_PASS | TEST_FAIL
_PLAIN_GIT = ("git add", "git commit", "git push", "git status", "git checkout", "git switch")


class Verdict:
    """Starts from every way the line could have gone, and lets the evidence rule ways out."""

    def __init__(self, tree: Node, programs: list[Program], failed: bool | None, text: str) -> None:
        self.programs = programs
        self.roles = [program.role for program in programs]
        self.output = Output(text)
        self.proven = self.disproven = 0
        missing = self.output.missing_programs()
        broken = [program for program in programs if missing & {program.name, program.wrapper}]
        echoes = self._echoes()
        statuses = {program: status for program, (_, status) in echoes.items()}
        self.histories = Outcomes(broken, statuses).after(tree, {0})
        self.several_runs = any(history & _TESTED == _TESTED for history in self.histories)
        if failed is not None:
            self._suggest(FAILED, failed)
        for flag, (line, _) in zip(ECHOES, echoes.values(), strict=False):
            self._suggest(flag)
            if self._certain(flag):
                self.output.lines[line] = ""  # An echoed `OK` is not the runner's.

    def marks(self) -> tuple[str, ...]:
        if "test" in self.roles:
            self._weigh_runner()
        elif "script" in self.roles:
            self._weigh_script()
        if "commit" in self.roles:
            self._weigh_commit()
        if "push" in self.roles:
            self._weigh_push()
        return tuple(mark for flag, mark in MARKS.items() if self._certain(flag))

    def _echoes(self) -> dict[Program, tuple[int, str]]:
        """The line's last `echo`s that the output shows to have run."""
        echoes = [program for program in self.programs if program.name == "echo"][-8:]
        texts = [" ".join(echo.arguments) for echo in echoes]
        heard = [
            (echo, found)
            for echo, text in zip(echoes, texts, strict=True)
            if texts.count(text) == 1 and (found := self.output.echoed(text))
        ]
        return dict(heard[-len(ECHOES) :])

    def _weigh_runner(self) -> None:
        output = self.output
        summaries = output.find(signs.FAILED_SUMMARIES)
        clean_runs = output.clean_runs(summaries)
        last_clean = max(clean_runs, default=-1)
        if self._certain(TEST_PASS) and not self.several_runs:
            # A test of a test tool prints failed runs of its own before the real summary.
            summaries = [at for at in summaries if at > last_clean]
        passes = clean_runs + output.find(signs.PASSES) + self._passed_parts()
        # A lone FAIL could be a test's own logging, so a later summary or a status outranks it.
        failures = [at for at in output.find(signs.FAILURES) if at > last_clean]
        if self._certain(_TESTED) and (not passes or {"shell", "script"}.isdisjoint(self.roles)):
            failures += output.find(signs.BROKEN_STEP)
        if summaries or failures:
            self.proven |= TEST_FAIL if summaries else 0
            self._suggest(TEST_FAIL)
        elif passes:
            self._suggest(TEST_PASS)
            self._suggest(TEST_FAIL, holds=False)
        elif output.find(signs.NO_TESTS):
            self.disproven |= _TESTED
        if self.several_runs and clean_runs:
            self._suggest(TEST_PASS)
        elif not self.several_runs and self._certain(TEST_FAIL):
            self.disproven |= TEST_PASS

    def _weigh_script(self) -> None:
        """`make ci` may or may not run tests, so only a runner's summary counts."""
        if any(p.role in ("read", "search") and not p.filters for p in self.programs):
            return  # The summary could be from an old log.
        output = self.output
        if output.find(signs.FAILED_SUMMARIES):
            self.proven |= TEST_FAIL
        elif output.clean_runs([]) or (
            self._passed_parts() and not (self._certain(FAILED) or output.find(signs.BROKEN_STEP))
        ):
            self.proven |= TEST_PASS

    def _weigh_commit(self) -> None:
        output = self.output
        # `git status` says "nothing to commit" too, most of all right after a commit.
        speakers = self.roles.count("commit") + sum(p.label == "git status" for p in self.programs)
        if output.find(signs.COMMITTED):
            self._suggest(COMMIT)
        elif len(output.find(signs.NOT_COMMITTED)) >= speakers:
            self.disproven |= COMMIT
        elif self._only_plain_git() and output.find(signs.CHANGES):
            self._suggest(COMMIT)

    def _weigh_push(self) -> None:
        if self.output.pushed():
            self._suggest(PUSH)
        elif refusals := self.output.find(signs.NOT_PUSHED):
            self._suggest(PUSH_TRIED)
            self.disproven |= PUSH if len(refusals) >= self.roles.count("push") else 0
        elif self._only_plain_git() and self.output.find(signs.NO_REMOTE):
            self._suggest(PUSH_TRIED)

    def _only_plain_git(self) -> bool:
        others = (p for p in self.programs if p.role != "chore" and not p.filters)
        return all(p.label in _PLAIN_GIT for p in others)

    def _passed_parts(self) -> list[int]:
        """They say nothing of the whole run if a `head` may have stopped before its end."""
        heads = (p.arguments for p in self.programs if p.name == "head")
        counts = ("".join(words).lstrip("-n") or "10" for words in heads)
        lines = len(self.output.lines)
        whole = all(count.isdecimal() and int(count[:9]) > lines for count in counts)
        return self.output.find(signs.PASSED_PARTS) if whole else []

    def _suggest(self, flag: int, holds: bool = True) -> None:
        """Keep the histories that agree, unless none does."""
        agreeing = {history for history in self.histories if bool(history & flag) == holds}
        self.histories = agreeing or self.histories

    def _certain(self, flag: int) -> bool:
        agreed = all(history & flag for history in self.histories)
        return bool(self.proven & flag or agreed) and not self.disproven & flag
