"""What a command's output proves.

Each sign is a text to look for and a pattern that a line must then start with. The text keeps
most patterns from ever being compiled, which the hook has no time for.
"""

import re

from tama.hosts.commands.wrappers import program_name
from tama.text.safe import without_escapes

KEPT_AT_EACH_END = 16_000
LONGEST_LINE = 300
Signs = tuple[tuple[str, str], ...]

_SOME = r"[1-9]\d*"
_END = r"(?:$|,| in | [|(])"
_COUNTS = r"(?:\d+ \w+, )*"
FAILED_SUMMARIES: Signs = (
    # pytest, Playwright, jest, vitest, Pest, mocha, ava
    (
        " failed",
        rf"(?:=+ |Tests?(?: Files| Suites)?:? +)?{_COUNTS}{_SOME} (?:tests? )?failed{_END}",
    ),
    (" error", rf"(?:=+ )?{_COUNTS}{_SOME} errors? in [\d.]+s"),
    (" failing", rf"{_SOME} failing$"),
    ("FAILED", r"FAILED \((?:failures|errors)|test result: FAILED|FAILED \| \d"),  # unittest, cargo
    ("fail", rf"[#ℹ] fail {_SOME}|{_SOME} fail$"),  # node, bun
    ("tests failed", rf"\d+% tests passed, {_SOME} tests failed|.*Some tests failed\.$"),  # ctest
    ("FAIL", r"Result: FAIL|FAILURES!$|FAIL\t|\[  FAILED  \]|\*\* TEST FAILED"),
    # rspec, minitest, ExUnit, jasmine, bats, XCTest, Gradle, nextest
    (
        " failure",
        rf"(?:Executed )?{_COUNTS}(?:with )?(?:{_SOME} failure|0 failures, {_SOME} error)",
    ),
    (" failed", rf"\d+ tests completed, {_SOME} failed|Summary \[.* {_SOME} failed"),
    ("Errors: ", rf"(?:\[\w+\] )?Tests(?: run)?: .*(?:Failures|Errors): {_SOME}"),  # Maven, PHPUnit
    ("Failures: ", rf"Tests: \d+, .*Failures: {_SOME}"),
    ("failed", rf"Test summary: total: \d+, failed: {_SOME}|evaluation failed :\("),  # dotnet, tox
    ("Failed", rf"Failed! +- Failed:|Tests Passed: \d+, Failed: {_SOME}"),  # dotnet, Pester
)
FAILURES: Signs = (
    ("FAIL", r"(?:--- )?FAIL\b|FAILED \S|\S+::.* FAILED|test .* FAILED$|=+ FAILURES ="),
    ("BUILD FAIL", r"(?:\[INFO\] )?BUILD FAIL"),
    ("not ok ", r"not ok \d+(?!.*# TODO)"),
    ("***", r"g?make\S*: \*\*\* \[.*test.*\] Error"),
    ("rror", r"ERROR \S+\.py|error: (?:test failed|could not compile)|ERRORS!$"),
    ("est", r"npm (?:ERR!|error) (?:Test failed|Lifecycle script `test)|ELIFECYCLE +Test failed"),
)
PASSED_SUMMARIES: Signs = (
    (
        " passed",
        rf"(?:=+ |Tests:? +)?(?:\d+ (?:skipped|todo|xfailed)[,| ]+)*{_SOME} (?:tests? )?passed{_END}",
    ),
    (" passing", rf"{_SOME} passing \("),
    ("OK", r"OK(?: \(.*\))?$"),
    ("ok", r"test result: ok\. |ok +\t|ok \| \d+ passed|ok +\S+\s+(?:[\d.]+s|\(cached\))"),
    ("fail", r"[#ℹ] fail 0$|0 fail$"),
    ("100%", r"100% tests passed"),
    ("PASS", r"Result: PASS|PASS$|\[  PASSED  \]"),
    (" 0 failures", rf"(?:Executed )?{_SOME} \w+, {_COUNTS}(?:with )?0 failures"),
    ("Errors: 0", rf"(?:\[\w+\] )?Tests run: {_SOME}, Failures: 0, Errors: 0"),
    ("Passed", rf"Passed! +- Failed:|Tests Passed: {_SOME}, Failed: 0"),
    ("failed: 0", rf"Test summary: total: {_SOME}, failed: 0"),
    ("congratulations", r"congratulations :\)"),
    ("SUCCE", r"(?:\[INFO\] )?BUILD SUCCESS|\*\* TEST SUCCEEDED"),
    (" passed", r".*All tests passed!$|Summary \[.* \d+ passed"),
)
NO_TESTS: Signs = (
    ("o tests ", r"(?:=+ )?no tests ran|No tests found"),
    ("o test files found", r"(?:Error: )?No test files found"),
    ("not found", r"sh: (?:\d+: |line \d+: )?(?:jest|vitest|mocha|playwright): .*not found$"),
    ("NO TESTS RAN", r"NO TESTS RAN"),
    ("issing script", r".*Missing script"),
    ("o test specified", r"Error: no test specified"),
    ("No rule to make", r"g?make\S*: \*\*\* No rule to make"),
    ("unrecognized arguments", r".*: error: unrecognized arguments"),
)
COMMITTED: Signs = (("] ", r"\[[^\]]+ [0-9a-f]{7,40}\] "),)
NOT_COMMITTED: Signs = ((" to commit", r"(?:nothing|nothing added|no changes added) to commit"),)
PUSHED: Signs = ((" -> ", r"(?:(?:\+ )?[0-9a-f]{7,}\.\.\.?[0-9a-f]{7,}|\* \[new \w+\]) .* -> "),)
NOT_PUSHED: Signs = (("Everything up-to-date", "Everything"), ("failed to push", "error: "))
# The group in each of these is the program's name.
_SHELL = r"(?:(?:\S*sh|\(eval\)|env|timeout):[^/]*?[ :])?"
NOT_FOUND: Signs = (
    ("not found", rf"{_SHELL}(\S+): (?:command )?not found$"),
    ("not found: ", r".*command not found: (\S+)$"),
    ("No such file", r"(?:\S*sh|env|timeout):[^/]*? (\S+): No such file"),
    ("cd:", rf"{_SHELL}(cd):.*(?:o such file|can't cd|ot a directory|ermission denied)"),
    ("No module named", r"\S*python\S*: No module named (\S+)$"),
    ("Failed to spawn", r"error: Failed to spawn: (\S+)"),
    ("not recognized", r".*('[^']+') is not recognized"),
)


class Output:
    def __init__(self, text: str) -> None:
        if len(text) > 2 * KEPT_AT_EACH_END:
            text = f"{text[:KEPT_AT_EACH_END]}\n{text[-KEPT_AT_EACH_END:]}"
        self.text = without_escapes(text)
        self.lines = [line.strip()[:LONGEST_LINE] for line in self.text.splitlines()]

    def find(self, signs: Signs) -> list[int]:
        """The numbers of the lines that show one of the signs."""
        return [number for number, _ in self._matches(signs)]

    def pushed(self) -> bool:
        """A fetch lists moved refs the same way, under `From` where a push has `To`."""
        return any(self._heading(number) != "From " for number in self.find(PUSHED)[-20:])

    def whole_runs(self, passes: list[int], failures: list[int]) -> list[int]:
        """The passing summaries that speak for a whole run, not for part of one that may fail."""
        return [
            at
            for at in passes[-50:]
            if not self.lines[at].startswith(("ok", "test result", "PASS", "["))
            and at not in failures
            # Mocha and Playwright count passes, with a time in brackets, beside the failures.
            and not (self.lines[at].endswith(")") and any(abs(at - f) < 4 for f in failures))
        ]

    def missing_programs(self) -> set[str]:
        """What a shell or Python says it cannot find. A `cd` to nowhere is named too."""
        matches = (match for _, match in self._matches(NOT_FOUND))
        return {program_name(match[1].strip("'`‘’")) for match in matches}

    def _matches(self, signs: Signs) -> list[tuple[int, re.Match[str]]]:
        return [
            (number, match)
            for text, pattern in signs
            if text in self.text
            for number, line in enumerate(self.lines)
            if text in line and (match := re.match(pattern, line))
        ]

    def _heading(self, number: int) -> str:
        above = reversed(self.lines[:number])
        return next((line[:5] for line in above if line.startswith(("To ", "From "))), "")
