"""Reading a command's output."""

import re
from itertools import pairwise

from tama.hosts.classifier import signs
from tama.hosts.classifier.wrappers import program_name
from tama.text.safe import without_escapes

KEPT_AT_EACH_END = 16_000
LONGEST_LINE = 300
# What goes before each line of a task: `[test] ` in mise, `web:test: ` in turbo,
# `apps/web test: ` in pnpm, and `web-1  | ` in docker compose.
_TASK = re.compile(r"^\s*(?:\[\S+\]|[\w@/.-]+(?::[a-z]| test)[\w:-]*:|\S+-\d+ +\|)(?= |$)")


class Output:
    def __init__(self, text: str) -> None:
        if len(text) > 2 * KEPT_AT_EACH_END:
            text = f"{text[:KEPT_AT_EACH_END]}\n{text[-KEPT_AT_EACH_END:]}"
        self.text = without_escapes(text)
        self.lines = [_TASK.sub("", line[:LONGEST_LINE]).strip() for line in self.text.splitlines()]

    def find(self, wanted: signs.Signs) -> list[int]:
        """The numbers of the lines that show one of the signs."""
        return [number for number, _ in self._matches(wanted)]

    def echoed(self, text: str) -> tuple[int, str] | None:
        """The last line that is this text, and the number that stands there for its `$?`."""
        start, asks, end = text.strip().partition("$?")
        for number, line in reversed(list(enumerate(self.lines))):
            status = line[len(start) : len(line) - len(end)]
            if line and line == start + status + end and (status.isdigit() if asks else not status):
                return number, status
        return None

    def pushed(self) -> bool:
        """A fetch lists moved refs the same way, under `From` where a push has `To`."""
        return any(self._heading(number) != "From " for number in self.find(signs.PUSHED)[-20:])

    def logs_a_subject_from(self, command: str) -> bool:
        """A quiet commit prints nothing, but a `git log --oneline` after it shows its subject."""
        return any(match[1] in command for _, match in self._matches(signs.LOGGED)[:20])

    def clean_runs(self, failures: list[int]) -> list[int]:
        """The passing summaries that are no part of a failing one."""
        beside_failures = {at + step for at in failures for step in range(-3, 4)}
        passes = self.find(signs.PASSED_SUMMARIES) + self._complete_plans()
        passes += self.find(signs.PASSES) if self.find(signs.UNITTEST_RAN) else []
        # Mocha and Playwright count passes, with a time in brackets, apart from the failures.
        partial = {at for at in beside_failures & set(passes) if self.lines[at].endswith("s)")}
        return list(set(passes) - set(failures) - partial)

    def missing_programs(self) -> set[str]:
        """What a shell or Python says it cannot find. A `cd` to nowhere is named too."""
        matches = (match for _, match in self._matches(signs.NOT_FOUND))
        return {program_name(match[1].strip("'`‘’")) for match in matches}

    def _complete_plans(self) -> list[int]:
        """Bare TAP has no summary: `1..3` with three times `ok` is a pass."""
        oks = sum(line.startswith("ok ") for line in self.lines)
        return [at for at, plan in self._matches(signs.TAP_PLAN)[-1:] if 0 < int(plan[1]) == oks]

    def _matches(self, wanted: signs.Signs) -> list[tuple[int, re.Match[str]]]:
        return [
            (number, match)
            for text, pattern in wanted
            if text in self.text
            for number, (line, following) in enumerate(pairwise([*self.lines, ""]))
            if text in line and (match := re.match(pattern, f"{line}\n{following}", re.MULTILINE))
        ]

    def _heading(self, number: int) -> str:
        above = reversed(self.lines[:number])
        return next((line[:5] for line in above if line.startswith(("To ", "From "))), "")
