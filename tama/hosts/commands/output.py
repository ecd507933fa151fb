"""What a command's output proves.

Each sign is a text to look for and a pattern that a line must then start with. The text keeps
most patterns from ever being compiled, which the hook has no time for.
"""

import re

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
    ("Failed", rf"Failed! +- Failed:|Tests Passed: \d+, Failed: {_SOME}"),  # dotnet, Pester
)
FAILURES: Signs = (
    ("FAIL", r"(?:--- )?FAIL\b|FAILED \S|\S+::.* FAILED|test .* FAILED$|=+ FAILURES =|BUILD FAIL"),
    ("not ok ", r"not ok \d+(?!.*# TODO)"),
    ("***", r"g?make\S*: \*\*\* \[.*test.*\] Error"),
    ("rror", r"ERROR \S+\.py|error: (?:test failed|could not compile)|ERRORS!$"),
    ("est", r"npm (?:ERR!|error) (?:Test failed|Lifecycle script `test)|ELIFECYCLE +Test failed"),
)
PASSED_SUMMARIES: Signs = (
    (
        " passed",
        rf"(?:=+ |Tests:? +)?(?:\d+ (?:skipped|todo)[,| ]+)*{_SOME} (?:tests? )?passed{_END}",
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
    ("SUCCE", r"BUILD SUCCESSFUL|\*\* TEST SUCCEEDED"),
    (" passed", r".*All tests passed!$|Summary \[.* \d+ passed"),
)
NO_TESTS: Signs = (
    ("o tests ", r"(?:=+ )?no tests ran|No tests found"),
    ("o test files found", r"(?:Error: )?No test files found"),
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
_COMPLAINTS = ("not found", "No such file", "no such file", "No module named", "not recognized")


class Output:
    def __init__(self, text: str) -> None:
        if len(text) > 2 * KEPT_AT_EACH_END:
            text = f"{text[:KEPT_AT_EACH_END]}\n{text[-KEPT_AT_EACH_END:]}"
        self.text = without_escapes(text)
        self.lines = [line.strip()[:LONGEST_LINE] for line in self.text.splitlines()]

    def find(self, signs: Signs) -> list[int]:
        """The numbers of the lines that show one of the signs."""
        return [
            number
            for text, pattern in signs
            if text in self.text
            for number, line in enumerate(self.lines)
            if text in line and re.match(pattern, line)
        ]

    def pushed(self) -> bool:
        """A fetch lists moved refs the same way, under `From` where a push has `To`."""
        return any(self._heading(number) != "From " for number in self.find(PUSHED)[-20:])

    def could_not_start(self, name: str) -> bool:
        """Whether a shell or an interpreter says that it cannot find this program, or its file."""
        if not name or not any(complaint in self.text for complaint in _COMPLAINTS):
            return False
        name = re.escape(name)
        pattern = (
            rf"(?:\S*sh|env|timeout)\b.*[ /:'‘]{name}['’]?:.*(?:not found|o such file)"
            rf"|{name}: (?:command not found|no such file)|.*command not found: {name}$"
            rf"|\S*python\S*: No module named {name}$|.*'{name}' is not recognized"
        )
        return bool(self.find(tuple((complaint, pattern) for complaint in _COMPLAINTS)))

    def _heading(self, number: int) -> str:
        above = reversed(self.lines[:number])
        return next((line[:5] for line in above if line.startswith(("To ", "From "))), "")
