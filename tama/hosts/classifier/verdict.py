"""Which test runs, commits and pushes are certain, given a line's exit status and its output."""

from tama.hosts.classifier import outcomes, signs
from tama.hosts.classifier.outcomes import COMMIT, FAILED, PUSH, PUSH_TRIED, TEST_FAIL, TEST_PASS
from tama.hosts.classifier.output import Output
from tama.hosts.classifier.programs import Program
from tama.hosts.classifier.syntax import Node

MOST_ECHOES = 2  # Each `echo` that is tracked can double the number of histories.
_PLAIN_GIT = ("git add", "git commit", "git push", "git status", "git checkout", "git switch")


class Verdict:
    """Starts from every way the line could have gone, and lets the evidence rule ways out.

    A fact is certain when all the remaining histories have it, unless the output has `settled` it.
    """

    def __init__(self, tree: Node, programs: list[Program], failed: bool | None, text: str) -> None:
        self.programs = programs
        self.roles = [program.role for program in programs]
        self.output = Output(text)
        self.settled: dict[outcomes.Fact, bool] = {}
        names = self.output.missing_programs()
        missing = [program for program in programs if names & {program.name, program.wrapper}]
        echoes = self._echoes()
        statuses = {program: status for program, (_, status) in echoes.items()}
        self.histories = outcomes.Outcomes(missing, statuses).after(tree, {frozenset()})
        self.several_runs = any({TEST_PASS, TEST_FAIL} <= history for history in self.histories)
        if failed is not None:
            self._believe(FAILED, failed)
        for echo, (line, _) in echoes.items():
            self._believe(echo)
            if self._certain(echo):
                self.output.lines[line] = ""  # An echoed `OK` is not the runner's.

    def marks(self, command: str) -> tuple[str, ...]:
        if "test" in self.roles:
            self._weigh_known_runner()
        elif self._output_is_fresh():
            self._weigh_summaries()
        if "commit" in self.roles:
            self._weigh_commit(command)
        if "push" in self.roles:
            self._weigh_push()
        return tuple(mark for mark in outcomes.MARKS if self._certain(mark))

    def _echoes(self) -> dict[Program, tuple[int, str]]:
        """The line's last `echo`s that the output shows to have run."""
        echoes = [program for program in self.programs if program.name == "echo"][-8:]
        texts = [" ".join(echo.arguments) for echo in echoes]
        heard = [
            (echo, found)
            for echo, text in zip(echoes, texts, strict=True)
            if texts.count(text) == 1 and (found := self.output.echoed(text))
        ]
        return dict(heard[-MOST_ECHOES:])

    def _weigh_known_runner(self) -> None:
        output = self.output
        red = output.find(signs.FAILED_SUMMARIES)
        green = output.clean_runs(red)
        last_green = max(green, default=-1)
        if self._certain(TEST_PASS) and not self.several_runs:
            # A test of a test tool prints failed runs of its own before the real summary.
            red = [at for at in red if at > last_green]
        passes = green + output.find(signs.PASSES) + self._passed_parts()
        # A lone FAIL could be a test's own logging, so a later summary or a status outranks it.
        failures = [at for at in output.find(signs.FAILURES + signs.FAILED_TASK) if at > last_green]
        reached = all(history & {TEST_PASS, TEST_FAIL} for history in self.histories)
        if reached and not (passes and "shell" in self.roles):
            failures += output.find(signs.BROKEN_STEP + (() if passes else signs.BROKEN_TEST))
        if red:
            self.settled[TEST_FAIL] = True
        if red or failures:
            self._believe(TEST_FAIL)
        elif passes:
            self._believe(TEST_PASS)
            self._believe(TEST_FAIL, holds=False)
        if not (red or passes) and self._nothing_ran():
            self.settled = {TEST_PASS: False, TEST_FAIL: False}
        if self.several_runs and green:
            self._believe(TEST_PASS)
        elif not self.several_runs and self._certain(TEST_FAIL):
            self.settled[TEST_PASS] = False

    def _nothing_ran(self) -> bool:
        """Whether the runner never started: the output has an error, and no word about any test."""
        output = self.output
        failures, places = output.find(signs.FAILURES), output.find(signs.PLACES)
        if output.find(signs.NO_TESTS):
            return not (failures and places)
        unseen = any(program.writes for program in self.programs if program.role == "test")
        if failures or places or unseen or not self._certain(TEST_FAIL):
            return False
        complaint = output.find(signs.COMPLAINTS) and not output.find(signs.TEST_WORDS)
        return bool(complaint or output.missing_programs())

    def _output_is_fresh(self) -> bool:
        """Whether a summary in it is of a run just now, and not from a file or an old log."""
        sources = [program for program in self.programs if not program.filters]
        own_log = any(p.writes and p.role == "shell" and not p.replays for p in sources)
        return own_log or not any(program.replays for program in sources)

    def _weigh_summaries(self) -> None:
        """`make ci`, a git hook or an unknown wrapper may run tests. Only a summary tells."""
        output = self.output
        unfinished = self._certain(FAILED) or output.find(signs.BROKEN_STEP + signs.FAILURES)
        if output.find(signs.FAILED_SUMMARIES):
            self.settled[TEST_FAIL] = True
        elif output.clean_runs([]) or (self._passed_parts() and not unfinished):
            self.settled[TEST_PASS] = True

    def _weigh_commit(self, command: str) -> None:
        # `git status` says "nothing to commit" too, most of all right after a commit.
        speakers = self.roles.count("commit") + sum(p.label == "git status" for p in self.programs)
        changes = self.output.find(signs.CHANGES)
        if self.output.find(signs.COMMITTED):
            self._believe(COMMIT)
        elif len(self.output.find(signs.NOT_COMMITTED)) >= speakers:
            self.settled[COMMIT] = False
        elif self.output.logs_a_subject_from(command) or (self._only_plain_git() and changes):
            self._believe(COMMIT)

    def _weigh_push(self) -> None:
        refusals = self.output.find(signs.NOT_PUSHED)
        if self.output.pushed():
            self._believe(PUSH)
        elif refusals or (self._only_plain_git() and self.output.find(signs.NO_REMOTE)):
            self._believe(PUSH_TRIED)  # So the steps before it succeeded.
            if len(refusals) >= self.roles.count("push"):
                self.settled[PUSH] = False

    def _only_plain_git(self) -> bool:
        return all(p.label in _PLAIN_GIT or p.role == "chore" or p.filters for p in self.programs)

    def _passed_parts(self) -> list[int]:
        """Lines that say that one package passed. None count if `head` may have cut a failure."""
        runners = "test" if "test" in self.roles else "shell"
        heads = (p.arguments for p in self.programs if p.name == "head" and runners in p.filters)
        counts = ("".join(words).lstrip("-n") or "10" for words in heads)
        whole = all(n.isdecimal() and int(n[:9]) > len(self.output.lines) for n in counts)
        return self.output.find(signs.PASSED_PARTS) if whole else []

    def _believe(self, fact: outcomes.Fact, holds: bool = True) -> None:
        """Keep the histories that agree, unless none does."""
        self.histories = {h for h in self.histories if (fact in h) == holds} or self.histories

    def _certain(self, fact: outcomes.Fact) -> bool:
        return self.settled.get(fact, all(fact in history for history in self.histories))
