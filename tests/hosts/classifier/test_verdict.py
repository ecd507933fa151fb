"""What a finished line has earned. Expectations are model-labelled."""

import pytest

from tama.hosts.classifier.command_line import CommandLine

OK, BAD, UNTOLD = False, True, None
PASSED, FAILED = "3 passed in 0.02s", "1 failed, 2 passed in 0.02s"
COMMITTED = "[main 75a0cfc] Tidy up\n 1 file changed"
PUSHED = "To example.com:shop.git\n   b1e873b..545a6b6  main -> main"


STORIES = [
    # What the exit status proves about the steps before the last.
    ("pytest && git commit -qm x && git push -q", OK, "", "test_pass commit push"),
    ("npm run build && npm test", BAD, "", "error"),
    ("npm run build && npm test", BAD, "Tests:  1 failed, 1 total", "test_fail"),
    ("cd api && source .env && pytest", BAD, "", "test_fail"),
    ("cd api && pytest", BAD, "cd: no such file or directory: api", "error"),
    ("cd api && pytest", BAD, "(eval):cd:1: no such file or directory: api", "error"),
    ("cd api && pytest", BAD, "sh: 1: cd: can't cd to api", "error"),
    ("ruff check; pytest", BAD, "", "test_fail"),
    ("pytest; ruff check", BAD, "Found 1 error.", "error"),
    ("pytest && echo good", BAD, "", "test_fail"),
    ("! pytest", OK, "", "test_fail"),
    ("git commit -qm x; git push -q", OK, "", "push"),
    ("git commit -qm x && git push -q", BAD, "", "error"),
    ("git commit -qm x && git push", BAD, "error: failed to push some refs", "commit error"),
    ("pytest -q >log && git commit -m x | cat", OK, COMMITTED, "test_pass commit"),
    ("git commit -qm x && git push | cat", OK, PUSHED, "commit push"),
    ("if pytest >log; then git commit -m x; fi", OK, COMMITTED, "test_pass commit"),
    ("dotnet test; if ($?) { git commit -m x }", OK, COMMITTED, "test_pass commit"),
    ("pytest && npm test", OK, "", "test_pass"),
    ("pytest && npm test", BAD, f"{PASSED}\nTests: 1 failed, 1 total", "test_pass test_fail"),
    ("go test ./a; go test ./b", BAD, "ok  \tb/x\t0.1s\nFAIL\tb/y\t0.1s", "test_fail"),
    ("for d in a b; do pytest $d; done", OK, f"{FAILED}\n{PASSED}", "test_pass test_fail"),
    ("pytest --cov", BAD, f"FAIL Required test coverage not reached\n{PASSED}", "test_fail"),
    ("pytest -s", OK, f"FAILED to connect, retrying\n2 failed logins\n{PASSED}", "test_pass"),
    ("pytest | tail -3", OK, f"FAILED to connect, retrying\n{PASSED}", "test_pass"),
    ("pytest | grep FAILED", BAD, "", "error"),
    ("pytest | grep Error", OK, "E   AssertionError: 9 != 10", "test_fail"),
    (
        "cargo test | tail",
        OK,
        "thread 'a' panicked at a.rs:3\ntest result: ok. 1 passed",
        "test_pass",
    ),
    ("pytest > log; tail -1 log", OK, FAILED, "test_fail"),
    ("bash <<'END'\nset -e\npytest\ngit push -q\nEND", OK, "", "test_pass push"),
    ("cat <<-END | wc\n\tgit push\n\tEND\ngit commit -qm x", OK, "", "commit"),
    ("git commit -F - <<END\nRun pytest\nEND", OK, "", "commit"),
    ("git commit -qm 'Round the tax'; git log --oneline", OK, "75a0cfc Round the tax", "commit"),
    ("git commit -qm 'Round the tax'; git log --oneline", OK, "75a0cfc An older one", "shell"),
    ("go vet | head -1; go test ./... | tail", OK, "ok  \ta\t0.1s\nok  \tb\t0.1s", "test_pass"),
    ("git commit -m -h -m --dry-run", OK, "", "commit"),
    ("git commit -nm $'It\\'s; git push'", OK, "", "commit"),
    ('git add . `\r\n && git commit -m "$(date) ($USER)"', OK, "", "commit"),
    ("case $1 in a) git push;; esac; pytest", OK, "", "test_pass"),
    # A runner that never started, or had nothing to run.
    ("pytest", BAD, "Exit code 127\n/bin/bash: line 1: pytest: command not found", "error"),
    ("pytest", BAD, "zsh: command not found: pytest", "error"),
    (".venv/bin/pytest", BAD, "bash: .venv/bin/pytest: No such file or directory", "error"),
    ("python -m pytest", BAD, "/usr/bin/python: No module named pytest", "error"),
    ("uv run pytest", BAD, "error: Failed to spawn: `pytest`", "error"),
    ("uv run pytest", BAD, "bash: uv: command not found", "error"),
    ("npm test", BAD, "sh: 1: jest: not found", "error"),
    ("npm test", BAD, 'npm error Missing script: "test"', "error"),
    ("make test", BAD, "make: *** No rule to make target 'test'.  Stop.", "error"),
    ("pytest nosuch.py", BAD, "no tests ran in 0.00s", "error"),
    ("pytest", BAD, f"sh: 1: convert: not found\n{FAILED}", "test_fail"),
    ("pytest", BAD, f"bash: pytest: No such file or directory\n{FAILED}", "test_fail"),
    ("go test ./...", BAD, "Exit code 1\ngo: inconsistent vendoring in /src", "error"),
    ("go test ./gone", BAD, "stat gone: not there\nFAIL\t./gone [setup failed]\nFAIL", "error"),
    ("go test .", BAD, "a_test.go:3:1: no such import\nFAIL\t. [setup failed]", "test_fail"),
    ("go test -v . | cat", OK, "PASS\nok  \tshop\t0.1s [no tests to run]", "shell"),
    ("pnpm test", BAD, "sh: jest: command not found\n ELIFECYCLE  Test failed.", "error"),
    ("docker exec api pytest", BAD, "Error response from daemon: No such container", "error"),
    ("./test.sh", BAD, "total: got 9, wanted 10", "test_fail"),
    ("echo start; pytest >log", BAD, "Warming up\nstart", "test_fail"),
    ("git push", OK, "Everything up-to-date", "shell"),
    ("git fetch; git push | cat", OK, PUSHED.replace("To", "From"), "shell"),
    ("git push -u origin x | cat", OK, "To a.git\n * [new branch]      x -> x", "push"),
    ("git push -f | cat", OK, "To a.git\n + 1234567...89abcde x -> x (forced update)", "push"),
    ("git commit -m x | cat", OK, "[main (root-commit) 75a0cfc] x", "commit"),
    ("git commit -m x | cat", OK, "[detached HEAD 75a0cfc] x", "commit"),
    ("pytest", BAD, "Exit code 124", "error"),
    ("./venv/bin/pytest", BAD, "zsh:1: no such file or directory: ./venv/bin/pytest", "error"),
    # An echo shows which way the line went, and is never taken for the runner's word.
    ("pytest >log; echo status $?", OK, "status 1", "test_fail"),
    ("pytest | tail -0; echo status $?", OK, "status 0", "shell"),
    ("python -m unittest 2>log; echo OK", OK, "OK", "shell"),
    ("pytest >log && echo done || echo done", OK, "done", "shell"),
    # Any other program counts only by a runner's summary, and not by an old one.
    ("sandbox --quiet pytest", OK, PASSED, "test_pass"),
    ("git push", BAD, f"{FAILED}\nerror: failed to push some refs", "test_fail"),
    ("mise run ci", OK, f"[lint] ok\n[unit] {PASSED}", "test_pass"),
    ("turbo run ci", BAD, f"web:ci: {FAILED}", "test_fail"),
    ("docker compose up", OK, f"api-1  | {PASSED}", "test_pass"),
    ("./ci.sh >log; tail log", OK, PASSED, "test_pass"),
    ("docker compose logs", OK, f"api-1  | {PASSED}", "shell"),
    ("gh run view 7 --log | cut -f3", OK, FAILED, "shell"),
    ("git -C api log -1", OK, PASSED, "shell"),
    ("make ci", OK, "OK", "shell"),
    ("make ci", BAD, f"{PASSED}\nFound 1 error.", "test_pass error"),
    ("cat old.log; make docs", OK, PASSED, "shell"),
    # Lines that look like a result, and are another's.
    ("pytest -s", OK, f"{FAILED}\n{PASSED}", "test_pass"),
    ("pytest && git commit -m x", BAD, f"{COMMITTED}\n{FAILED}", "test_fail"),
    ("go test ./... | head -2", OK, "ok  \ta\t0.1s\nok  \tb\t0.1s", "shell"),
    (
        "yarn test | tail; yarn lint | tail",
        OK,
        "2 passing (1ms)\nerror Command failed with exit code 1.",
        "test_pass",
    ),
    ("for d in a b; do git -C $d commit -m x; done", BAD, COMMITTED, "commit error"),
    # With no exit status at all, only the output can tell.
    ("pytest", UNTOLD, "", "shell"),
    ("pytest && git commit -m x", UNTOLD, f"{PASSED}\n{COMMITTED}", "test_pass commit"),
    ("pytest && git commit -m x", UNTOLD, FAILED, "test_fail"),
]

SUMMARIES = [
    ("pytest", "=== 2 passed, 1 warning in 65.2s (0:01:05) ===", "=== 1 error in 0.05s ==="),
    ("pytest", "1 xfailed, 2 passed in 1s", "ERROR tests/test_a.py - ImportError"),
    ("python -m unittest", "OK (skipped=1)", "FAILED (errors=1)"),
    ("npx jest", "Tests: 1 skipped, 2 passed, 3 total", "Test Suites: 1 failed, 1 total"),
    ("npx playwright test", "  3 passed (2.1s)", "  1 failed\n    cart.spec.ts\n  2 passed (2s)"),
    ("npx ava", "  2 tests passed", "  1 test failed"),
    ("bun test", " 3 pass\n 0 fail", " 2 pass\n 1 fail"),
    ("bun test", " 0 fail\n 4 expect() calls", " 3 pass\n 0 fail\n 1 error"),
    ("pytest -qq", "..s.   [100%]", "..F.   [100%]"),
    ("deno test", "ok | 2 passed | 0 failed (3ms)", "FAILED | 1 passed | 1 failed (3ms)"),
    ("node --test", "ℹ pass 3\nℹ fail 0", "ℹ pass 2\nℹ fail 1"),
    ("rspec", "3 examples, 0 failures, 1 pending", "3 examples, 1 failure"),
    (
        "rails test",
        "2 runs, 4 assertions, 0 failures, 0 errors, 0 skips",
        "2 runs, 4 assertions, 0 failures, 1 errors, 0 skips",
    ),
    ("mix test", "1 doctest, 3 tests, 0 failures", "1 doctest, 3 tests, 2 failures"),
    ("phpunit", "OK (3 tests, 5 assertions)", "Tests: 3, Assertions: 5, Failures: 1."),
    (
        "mvn test",
        "[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0",
        "[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 0",
    ),
    ("mvn test", "[INFO] BUILD SUCCESS", "[INFO] BUILD FAILURE"),
    ("gradle test", "BUILD SUCCESSFUL in 2s", "3 tests completed, 1 failed"),
    ("dotnet test", "Passed!  - Failed: 0, Passed: 3", "Failed!  - Failed: 1, Passed: 2"),
    (
        "dotnet test",
        "Test summary: total: 3, failed: 0, succeeded: 3",
        "Test summary: total: 3, failed: 1, succeeded: 2",
    ),
    ("swift test", "Executed 3 tests, with 0 failures", "Executed 3 tests, with 1 failure"),
    ("flutter test", "00:02 +3: All tests passed!", "00:02 +2 -1: Some tests failed."),
    (
        "cargo nextest run",
        "Summary [ 0.1s] 3 tests run: 3 passed, 0 skipped",
        "Summary [ 0.1s] 3 tests run: 2 passed, 1 failed, 0 skipped",
    ),
    ("cargo test", "test result: ok. 1 passed; 0 failed", "error: could not compile `cart`"),
    ("go test ./...", "ok  \tshop\t(cached)", "FAIL\tshop [build failed]"),
    ("tox", "  congratulations :) (3.1 seconds)", "  evaluation failed :( (3.1 seconds)"),
]


@pytest.mark.parametrize(("command", "failed", "output", "marks"), STORIES)
def test_only_what_is_certain_is_marked(command, failed, output, marks):
    assert CommandLine(command).marks(failed, output) == tuple(marks.split())


@pytest.mark.parametrize(("command", "passing", "failing"), SUMMARIES)
def test_behind_a_pipe_the_summary_decides(command, passing, failing):
    line = CommandLine(f"{command} 2>&1 | tail")
    assert line.marks(OK, passing) == ("test_pass",)
    assert line.marks(OK, failing) == ("test_fail",)


def test_a_search_that_finds_nothing_is_no_mishap():
    assert CommandLine("grep -r TODO .").marks(BAD, "Exit code 1") == ("search",)
    assert CommandLine("ls gone").marks(BAD, "ls: gone: No such file or directory") == ("error",)
