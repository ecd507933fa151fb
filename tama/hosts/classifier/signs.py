"""The lines by which runners, git and shells say how things went.

Each sign is a text to look for and a pattern that a line must then start with. The text keeps
most patterns from ever being compiled, which the hook has no time for.
"""

Signs = tuple[tuple[str, str], ...]

_SOME = r"[1-9]\d*"
_END = r"(?:$|,| in | [|(]| and )"
_COUNTS = r"(?:\d+ \w+, )*"
_SKIPS = r"(?:\d+ (?:skipped|todo|xfailed)[,| ]+)*"
_GO_JSON = r'\{"Time":"[^"]+","Action":"%s","Package":"[^"]+","Elapsed"'

# A runner's count of a run in which a test failed.
FAILED_SUMMARIES: Signs = (
    # pytest, Playwright, jest, vitest, Pest, mocha, ava
    (
        " failed",
        rf"(?:=+ |Tests?(?: Files| Suites)?:? +)?{_COUNTS}{_SOME} (?:tests? )?failed{_END}",
    ),
    (" error", rf"(?:=+ )?{_COUNTS}{_SOME} errors? in [\d.]+s"),
    (" failing", rf"{_SOME} failing$"),
    ("FAILED", r"FAILED \((?:failures|errors)|test result: FAILED|FAILED \| \d"),  # unittest, cargo
    ("fail", rf"[#ℹ] fail +{_SOME}|{_SOME} fail$"),  # node, tape, bun
    ("tests failed", rf"\d+% tests passed, {_SOME} tests failed|.*Some tests failed\.$"),  # ctest
    ("FAIL", r"Result: FAIL|FAILURES!$|FAIL\t|\[  FAILED  \]|\*\* TEST FAILED"),
    ('"fail"', _GO_JSON % "fail"),
    # rspec, minitest, ExUnit, jasmine, bats, XCTest, Gradle, nextest
    (
        " failure",
        rf"(?:Executed )?{_COUNTS}(?:with )?(?:{_SOME} failure|0 failures, {_SOME} error)",
    ),
    (" completed, ", rf"\d+ tests? completed, {_SOME} failed"),
    ("Summary [", rf"Summary \[.* {_SOME} failed"),
    ("Errors: ", rf"(?:\[\w+\] )?Tests(?: run)?: .*(?:Failures|Errors): {_SOME}"),  # Maven, PHPUnit
    ("Failures: ", rf"Tests: \d+, .*Failures: {_SOME}"),
    ("Test summary", rf"Test summary: total: \d+, failed: {_SOME}"),  # dotnet
    ("Failed", rf"Failed! +- Failed:|Tests Passed: \d+, Failed: {_SOME}|\*+Test Failed\*"),
)
# Its count of a run in which none did.
PASSED_SUMMARIES: Signs = (
    (" passed", rf"(?:=+ |Tests:? +)?{_SKIPS}{_SOME} (?:tests? )?passed{_END}"),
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
    ("All tests passed", r".*All tests passed(?:!$| \()"),  # Dart, Catch2
    ("Summary [", rf"Summary \[.* {_SOME} passed"),
)
# The same for one package, class or binary, after which another may yet fail.
PASSED_PARTS: Signs = (
    ("test result: ok", r"test result: ok\. (?!0 passed.* [1-9]\d* filtered)"),
    ("ok ", r"ok +(?:\t|\S+\s+(?:[\d.]+s|\(cached\)))(?!.*no tests to run)"),
    ('"pass"', _GO_JSON % "pass"),
    ("Errors: 0", rf"(?:\[\w+\] )?Tests run: {_SOME}, Failures: 0, Errors: 0"),
    ("PASS", rf"PASS$|\[  PASSED  \] {_SOME}"),
)
# Words that any program might print. They speak for tests only when a runner was started.
PASSES: Signs = (
    ("OK", r"OK(?: \(.*\))?$"),
    ("congratulations", r"congratulations :\)"),
    ("SUCCE", r"(?:\[INFO\] )?BUILD SUCCESS|\*\* TEST SUCCEEDED"),
    ("# ok", r"# ok$"),
)
FAILURES: Signs = (
    ("FAIL", r"(?:--- )?FAIL\b|FAILED \S|\S+::.* FAILED|test .* FAILED$|=+ FAILURES ="),
    ("not ok ", r"not ok \d+(?!.*# TODO)"),
    ("✖ failing", r"✖ failing tests:"),
    ("***", r"g?make\S*: \*\*\* \[.*test.*\] Error"),
    ("ERROR", r"ERROR \S+\.py|ERRORS!$"),
    ("est failed", r"(?:error:|npm ERR!|npm error|ELIFECYCLE)\s+[Tt]est failed"),
    ("Lifecycle", r"npm (?:ERR!|error) Lifecycle script `test"),
    ("ecipe `test", r"error: [Rr]ecipe `test.*failed"),  # just
    ("evaluation failed", r"evaluation failed :\("),  # tox
)
# A run that does not compile has failed, but any other step may say the same.
BROKEN_STEP: Signs = (
    ("BUILD FAIL", r"(?:\[INFO\] )?BUILD FAIL"),
    ("could not compile", r"error: could not compile"),
    ("Command failed", r"error Command failed with exit code"),  # yarn
)
UNITTEST_RAN: Signs = (("Ran ", rf"Ran {_SOME} tests? in "),)
TAP_PLAN: Signs = (("1..", r"1\.\.(\d{1,6})$"),)

# The runner had nothing to run, never started, or was stopped.
NO_TESTS: Signs = (
    ("o tests ", r"(?:=+ )?no tests ran|No tests (?:were )?found|.*no tests to run"),
    ("o test ", r"(?:Error: )?[Nn]o test (?:files found|specified|configuration)|\?.*no test f"),
    (" deselected", r"(?:=+ )?\d+ deselected(?:, \d+ warnings?)? in "),
    ("0 passing", r"0 passing"),
    ("ok. 0 passed", r"test result: ok\. 0 passed"),
    ("NO TESTS RAN", r"NO TESTS RAN"),
    ("not found", r"sh: (?:\d+: |line \d+: )?(?:jest|vitest|mocha|playwright): .*not found$"),
    ("issing script", r".*Missing script"),
    ("ENOENT", r"npm (?:ERR!|error) code ENOENT"),
    ("could not find `Cargo", r"error: could not find"),
    ("No rule to make", r"g?make\S*: \*\*\* No rule to make"),
    ("unrecognized arguments", r".*: error: unrecognized arguments"),
    ("daemon", r"Cannot connect to the Docker|(?:docker: )?Error response from daemon"),
    ("is not running", r'service "\S+" is not running'),
    ("ssh: ", r"ssh: (?:connect to|Could not resolve)"),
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
NOT_COMMITTED: Signs = ((" to commit", r"(?:nothing|nothing added|no changes added) to commit"),)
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
