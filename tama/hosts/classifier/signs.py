"""The lines by which runners, git and shells say how things went.

Each sign is a text to look for and a pattern that a line must then start with; it can look on into
the next line. The text keeps most patterns from being compiled, which the hook has no time for.
"""

Signs = tuple[tuple[str, str], ...]

_SOME = r"[1-9]\d*"
_END = r"(?:$|,| in | [|(]| and )"
_COUNTS = r"(?:\d+ \w+, )*"
_SKIPS = r"(?:\d+ (?:skipped|todo|xfailed)[,| ]+)*"
_TESTS = r"(?:=+ |(?:Tests?(?: Files| Suites)?|Results):? +)?"
_GO_JSON = r'\{"Time":"[^"]+","Action":"%s","Package":"[^"]+","Elapsed"'

# A runner's count of a run in which a test failed.
FAILED_SUMMARIES: Signs = (
    # pytest, Playwright, jest, vitest, Pest, mocha, ava
    (" failed", rf"{_TESTS}{_COUNTS}{_SOME} (?:tests? )?failed{_END}"),
    (" error", rf"(?:=+ )?{_COUNTS}{_SOME} errors? in [\d.]+s"),
    (" failing", rf"{_SOME} failing$"),
    ("FAILED", r"FAILED \((?:failures|errors)|test result: FAILED|FAILED \| \d"),  # unittest, cargo
    ("fail", rf"[#ℹ] fail +{_SOME}|{_SOME} fail$|0 fail\n{_SOME} errors?$"),  # node, tape, bun
    ("tests failed", rf"\d+% tests passed, {_SOME} tests failed|.*Some tests failed\.$"),  # ctest
    ("FAIL", r"Result: FAIL|FAILURES!$|FAIL\t(?!.*\[setup)|\[  FAILED  \]|\*\* TEST FAILED"),
    ('"fail"', _GO_JSON % "fail"),
    # rspec, minitest, ExUnit, jasmine, bats, XCTest, Gradle, nextest
    (" failure", rf"(?:Executed )?{_COUNTS}(?:with )?{_SOME} failure"),
    (" failures", rf"{_COUNTS}0 failures, {_SOME} error"),
    (" completed, ", rf"\d+ tests? completed, {_SOME} failed"),
    ("Summary [", rf"Summary \[.* {_SOME} failed"),
    ("Tests", rf"Tests(?: run)?: .*(?:Failures|Errors): {_SOME}"),  # Maven, PHPUnit
    ("Test summary", rf"Test summary: total: \d+, failed: {_SOME}"),  # dotnet
    ("Failed", rf"Failed! +- Failed:|Tests Passed: \d+, Failed: {_SOME}|\*+Test Failed\*"),
)
# A runner's count of a run in which no test failed.
PASSED_SUMMARIES: Signs = (
    (" passed", rf"(?:=+ |(?:Tests|Results):? +)?{_SKIPS}{_SOME} (?:tests? )?passed{_END}"),
    (" passing", rf"{_SOME} passing \("),
    ("OK (", rf"OK \({_SOME} tests?"),  # PHPUnit, JUnit
    ("ok | ", rf"ok \| {_SOME} passed"),  # deno
    ("fail 0", r"[#ℹ] fail 0$"),
    ("0 fail", r"0 fail$"),
    ("100% tests", r"100% tests passed"),
    ("Result: PASS", r"Result: PASS"),
    (" 0 failures", rf"(?:Executed )?{_SOME} \w+, {_COUNTS}(?:with )?0 failures"),
    ("Passed", rf"Passed! +- Failed:|Tests Passed: {_SOME}, Failed: 0"),
    ("failed: 0", rf"Test summary: total: {_SOME}, failed: 0"),
    ("All tests passed", r"(?:.*\+\d.*: )?All tests passed(?:!$| \()"),  # Dart, Catch2
    ("Summary [", rf"Summary \[.* {_SOME} passed"),
)
# The same for one package, class or binary, after which another may yet fail.
PASSED_PARTS: Signs = (
    ("test result: ok", r"test result: ok\. (?!0 passed.* [1-9]\d* filtered)"),
    ("ok ", r"ok +(?:\t|\S+\s+(?:[\d.]+s|\(cached\)))(?!.*no tests to run)"),
    ('"pass"', _GO_JSON % "pass"),
    ("Errors: 0", rf"Tests run: {_SOME}, Failures: 0, Errors: 0"),
    ("PASS", rf"PASS$(?!\n.*no tests to run)|\[  PASSED  \] {_SOME}"),
)
# Words that any program might print. They speak for tests only when a runner was started.
PASSES: Signs = (
    ("OK", r"OK(?: \(.*\))?$"),
    ("congratulations", r"congratulations :\)"),
    ("SUCCE", r"BUILD SUCCESS|\*\* TEST SUCCEEDED"),
    ("# ok", r"# ok$"),
    ("[100%]", r"[.sxX]+ +\[100%\]"),  # pytest -qq
)
FAILURES: Signs = (
    ("FAIL", r"(?:--- )?FAIL\b|FAILED [^(]|\S+::.* FAILED|test .* FAILED$|=+ FAILURES ="),
    ("not ok ", r"not ok \d+(?!.*# TODO)"),
    ("fail", r"✖ failing tests:|\(fail\) |evaluation failed :\("),  # node, bun, tox
    ("ERROR", r"ERROR \S+\.py|ERRORS!$"),
    ("%]", r"[.sxX]*[FE][.sxXFE]* +\[ *\d+%\]"),
)
# What is left of a failure after `| grep Error`. A test that passes can print these too.
BROKEN_TEST: Signs = (
    ("rror", r"(?:E +)?(?:Assertion|Syntax)Error\b|error: expect\(|# Unhandled error between"),
    ("panic", r"thread '.*' panicked at|panic: "),
)
# A task runner's last words. They give away a hidden exit status, but not whether a test ran.
FAILED_TASK: Signs = (
    ("***", r"g?make\S*: \*\*\* \[.*test.*\] Error"),
    ("est failed", r"(?:error:|npm ERR!|npm error|ELIFECYCLE)\s+[Tt]est failed"),
    ("`test", r"(?:npm (?:ERR!|error) Lifecycle script|error: [Rr]ecipe) `test"),
    ("test", r'error: script "test\S*" exited|Failed: +\S+#test'),  # bun, turbo
)
COMPLAINTS: Signs = (("", r"[a-z][\w.-]*: |(?i:.*(?:error|cannot|usage:|is not ))"),)
# What a run that did start prints when it fails: a place in a file, or the words of a test.
PLACES: Signs = ((".", r".*\w\.[A-Za-z]{1,6}(?::\d|\(\d+,|\"?,? line \d)"),)
TEST_WORDS: Signs = (
    ("", r"(?i).*(?:assert|\bexpect|\bwant|[✗✘✕×●❌]|not compile|(?<!task )fail(?!ed to))"),
    *FAILED_TASK,
)
# A run that does not compile has failed, but any other step may say the same.
BROKEN_STEP: Signs = (
    ("BUILD FAIL", r"BUILD FAIL"),
    ("could not compile", r"error: could not compile"),
    ("Command failed", r"error Command failed with exit code"),  # yarn
)
UNITTEST_RAN: Signs = (("Ran ", rf"Ran {_SOME} tests? in "),)
TAP_PLAN: Signs = (("1..", r"1\.\.(\d{1,6})$"),)

# The runner had nothing to run, or was stopped.
NO_TESTS: Signs = (
    ("o tests ", r"(?:=+ )?no tests ran|No tests (?:were )?found|.*no tests to run"),
    ("o test ", r"(?:Error: )?[Nn]o test (?:files found|specified|configuration)|\?.*no test f"),
    (" deselected", r"(?:=+ )?\d+ deselected(?:, \d+ warnings?)? in "),
    ("0 pass", r"0 passing|test result: ok\. 0 passed"),
    ("NO TESTS RAN", r"NO TESTS RAN"),
    ("[setup failed]", r"FAIL"),  # Go, given a folder that is not there
    ("Exit code 1", r"Exit code 1(?:24|26|27|30)$"),
    ("timed out", r"Command timed out"),
)
# The group in each of these is the name of a program that could not start.
_SHELL = r"(?:(?:\S*sh|\(eval\)|env|timeout):[^/]*?[ :]?)?"
NOT_FOUND: Signs = (
    ("not found", rf"{_SHELL}([^\s:]+): (?:command )?not found$"),
    ("not found: ", r".*command not found: (\S+)$"),
    ("No such file", r"(?:\S*sh|env|timeout):[^/]*? (\S+): No such file"),
    ("o such file or directory: ", r"(?:\S*sh|\(eval\)):\d+: no such file or directory: (\S+)$"),
    ("cd:", rf"{_SHELL}(cd):.*(?:o such file|can't cd|ot a directory|ermission denied|not exist)"),
    ("No module named", r"\S*python\S*: No module named (\S+)$"),
    ("Failed to spawn", r"error: Failed to spawn: (\S+)"),
    ("not recognized", r".*('[^']+') is not recognized"),
)

COMMITTED: Signs = (("] ", r"\[[^\]]+ [0-9a-f]{7,40}\] "),)
LOGGED: Signs = ((" ", r"[0-9a-f]{7,40} (?:\(HEAD.*?\) )?(.{8,})"),)
NOT_COMMITTED: Signs = (
    (" to commit", r"(?:nothing|nothing added|no changes added) to commit"),
    ("commit", r"FAILED: git commit|husky - (?:pre-commit|commit-msg) (?:script fail|hook exit)"),
)
PUSHED: Signs = (
    (" -> ", r"(?:(?:\+ )?[0-9a-f]{7,}\.\.\.?[0-9a-f]{7,}|\* \[new \w+\]) .* -> "),
    (":refs/", r"(?:[*+]\t)?\S+:refs/\S+\t(?:[0-9a-f]{7,}\.\.|\[new )"),  # --porcelain
)
NOT_PUSHED: Signs = (("Everything up-to-date", "Everything"), ("failed to push", "error: "))
# A pull, a diff or a fetch prints these too.
CHANGES: Signs = (
    (" changed", r"\d+ files? changed"),
    (" mode 1", r"(?:create|delete) mode \d{6} "),
)
NO_REMOTE: Signs = (
    ("fatal: ", r"fatal: (?:Could not read from|unable to access|Authentication|No configured)"),
    ("no upstream", r"fatal: The current branch"),
)
