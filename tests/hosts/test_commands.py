"""The shell classifier. Expectations are model-labelled."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tama.events import ACTIONS, MARKS
from tama.hosts.commands.line import Line

OK, BAD, UNTOLD = False, True, None
PASSED, FAILED = "3 passed in 0.02s", "1 failed, 2 passed in 0.02s"
COMMITTED = "[main 75a0cfc] Tidy up\n 1 file changed"
PUSHED = "To example.com:shop.git\n   b1e873b..545a6b6  main -> main"


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


RUNS_TESTS = lines(r"""
    python3.12 -W error -m pytest
    py -3 -m unittest
    python -m coverage run --source shop -m pytest
    python manage.py test shop
    uv run --with pytest-xdist --python 3.12 pytest -n 4
    uv --directory api run python -m pytest
    uvx tox -e py312
    nox -s tests
    hatch test
    hatch run test
    pdm run test
    conda run -n shop pytest
    env -u DEBUG CI=1 nice -n 5 pytest
    sudo -u ci timeout -k 5 10m pytest
    time pytest
    xvfb-run -a npm run test:e2e
    npm t
    npm --prefix web test
    npm -w web run test
    npm run -s test -- --coverage
    pnpm --filter web test
    pnpm -w test
    pnpm exec vitest run
    pnpm vitest run
    yarn workspace web test
    yarn jest src
    bun test
    bunx vitest@latest
    npx --yes jest -t "lists things"
    npx nx run web:test
    npx nx run-many -t test
    turbo run lint test
    node --experimental-vm-modules node_modules/jest/bin/jest.js
    node --import tsx --test
    deno test -A
    npx cypress run
    cargo +nightly test --workspace
    cargo nextest run
    go test -run TestCart -count=1 -v ./...
    go -C api test ./...
    make -j4 -C build test
    make check
    make lint test-unit
    just test
    ./gradlew :app:testDebugUnitTest
    ./mvnw -pl api verify
    sbt "testOnly shop.CartSpec"
    bazel test //...
    swift test
    xcodebuild -scheme Shop test
    flutter test
    mix test
    zig build test
    bin/rails test
    bundle exec rake test
    php artisan test
    vendor/bin/phpunit
    composer test
    docker compose exec -T web pytest
    docker compose -f ci.yml run --rm web npm test
    docker run --rm -v "$PWD:/src" python:3.12 sh -c "pytest -q"
    ./scripts/test.sh
    bash run_tests.sh
    bash -lc 'set -e; pytest; echo done'
    pwsh -NoProfile -Command "Invoke-Pester"
    cmd /c npm.cmd test
    & "C:\Program Files\nodejs\npm.cmd" test
    "pytest" -q
    2>&1 pytest >log.txt
    { cd api; pytest; } > log.txt
    set -o pipefail; pytest | tee log.txt
    set -euo pipefail; pytest; echo done
    pytest || exit 1
    result=$(pytest -q)
    for version in 11 12; do pytest; done
    ls; pytest # && git push
    cd api; and pytest
    eval "pytest -q"
    find tests -name '*.py' | xargs pytest
    pytest tests/test_help.py -k "not --version"
""")

RUNS_NONE = lines(r"""
    command -v pytest
    man pytest
    python -c "import pytest"
    python -m pip install pytest
    python tests/fixtures.py
    uv add --dev pytest
    uv run ruff check tests
    tox -e lint
    npx playwright install
    npx playwright test --list
    npx vitest list
    npx jest --listTests
    npm run build:test
    npm view jest version
    npm help test
    yarn add jest
    cargo test --no-run
    cargo build --tests
    go test -c ./cart
    go help test
    go vet ./test
    make -n test
    make -C test clean
    mvn package -DskipTests
    mvn test-compile
    ./gradlew testClasses
    docker build -t test .
    git checkout -b test
    git push -n
    git push -fn origin main
    git commit --short
    git help commit
    git commit-tree abc
    git config alias.p push
    echo 'pytest; git commit' '$(git push)'
    echo pytest \; git push
    # git push
    alias t='pytest -q'
    check() { pytest; git push; }
    function check { pytest; }
    steps=(pytest jest)
    bash -n run_tests.sh
    true || pytest
    false && git push; true
    pytest &
    pytest; echo done
    pytest | tee log.txt
    git push || true
    if pytest; then echo good; fi
    [ -d tests ] && pytest || echo none
    echo "$(pytest)"
    exit 0; pytest
""")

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
    ("pytest > log; tail -1 log", OK, FAILED, "test_fail"),
    ("bash <<'END'\nset -e\npytest\ngit push -q\nEND", OK, "", "test_pass push"),
    ("cat <<-END | wc\n\tgit push\n\tEND\ngit commit -qm x", OK, "", "commit"),
    ("git commit -F - <<END\nRun pytest\nEND", OK, "", "commit"),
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
    ("git push", OK, "Everything up-to-date", "shell"),
    ("git fetch; git push | cat", OK, PUSHED.replace("To", "From"), "shell"),
    ("git push -u origin x | cat", OK, "To a.git\n * [new branch]      x -> x", "push"),
    ("git push -f | cat", OK, "To a.git\n + 1234567...89abcde x -> x (forced update)", "push"),
    ("git commit -m x | cat", OK, "[main (root-commit) 75a0cfc] x", "commit"),
    ("git commit -m x | cat", OK, "[detached HEAD 75a0cfc] x", "commit"),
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


@pytest.mark.parametrize("command", RUNS_TESTS)
def test_a_test_run_is_judged_by_its_exit_status(command):
    assert Line(command).marks(OK, "") == ("test_pass",)
    assert Line(command).marks(BAD, "") == ("test_fail",)


@pytest.mark.parametrize("command", RUNS_NONE)
def test_a_mention_or_a_hidden_result_earns_nothing(command):
    assert Line(command).marks(OK, "") == ("shell",)


@pytest.mark.parametrize(("command", "failed", "output", "marks"), STORIES)
def test_only_what_is_certain_is_marked(command, failed, output, marks):
    assert Line(command).marks(failed, output) == tuple(marks.split())


@pytest.mark.parametrize(("command", "passing", "failing"), SUMMARIES)
def test_behind_a_pipe_the_summary_decides(command, passing, failing):
    line = Line(f"{command} 2>&1 | tail")
    assert line.marks(OK, passing) == ("test_pass",)
    assert line.marks(OK, failing) == ("test_fail",)


@pytest.mark.parametrize(
    ("command", "action", "label"),
    [
        ("sed -n '1,80p' src/SECRET/app.ts", "read", "app.ts"),
        ("cd SECRET && nl -ba app.ts | sed -n 1,9p", "read", "app.ts"),
        ("head -n 5 app.ts", "read", "app.ts"),
        ("sed s/SECRET/b/", "read", ""),
        ("sed -i -e s/a/b/ -e s/c/SECRET/", "edit", ""),
        ("sed -i s/SECRET/b/ app.ts", "edit", "app.ts"),
        ("cat > a/app.ts <<END\nSECRET\nEND", "edit", "app.ts"),
        ("apply_patch <<END\n*** Update File: a/app.ts\n+SECRET\nEND", "edit", "app.ts"),
        ("rg -n SECRET src | head", "search", ""),
        ("git grep SECRET", "search", ""),
        ("curl -s https://me:SECRET@example.com:8443/SECRET?k=SECRET | jq .", "web", "example.com"),
        ("curl -H 'Referer: https://SECRET.example' example.com", "web", ""),
        ("TOKEN=SECRET npm test -- SECRET", "shell", "npm test"),
        ("npm run SECRET", "shell", "npm run"),
        ("make SECRET", "shell", "make"),
        ("echo SECRET", "shell", "echo"),
        ("sudo -p SECRET ls", "search", ""),
        ("docker run --label SECRET --unknown x SECRET echo", "shell", "docker run"),
        ("python --unknown SECRET app.py", "shell", "python"),
        ("git -C SECRET status", "shell", "git status"),
        ("$SECRET", "shell", ""),
    ],
)
def test_a_line_is_acted_out_with_a_label_that_gives_nothing_away(command, action, label):
    line = Line(command)
    assert (line.action, line.label) == (action, label)


def test_a_search_that_finds_nothing_is_no_mishap():
    assert Line("grep -r TODO .").marks(BAD, "Exit code 1") == ("search",)
    assert Line("ls gone").marks(BAD, "ls: gone: No such file or directory") == ("error",)


def test_a_commit_after_a_huge_document_still_counts():
    command = f"cat > big <<END\n{'pytest ( x' * 500_000}\nEND\ngit commit -qm x"
    assert Line(command).marks(OK, "y" * 5_000_000) == ("commit",)


@pytest.mark.parametrize("piece", ["(", "$(", "`a` ", "if ", "bash -c ", "eval ", "a;", "@'\n"])
def test_a_monstrous_line_is_plain_shell_work(piece):
    assert Line(piece * 300_000).marks(OK, "") == ("shell",)


def test_the_shared_cases(samples):
    names = {"tests_passed": "test_pass", "tests_failed": "test_fail"}
    names |= {"commits": "commit", "pushes": "push"}
    for case in map(json.loads, (samples / "commands/cases.jsonl").read_text().splitlines()):
        marks = Line(case["command"]).marks(case["failed"], case["output"])
        assert {name: int(mark in marks) for name, mark in names.items()} == case["expect"], case


PIECES = """pytest git commit push ( ) { } $( ` ' " @' '@ \\ && || | ; & << <<- > 2>&1 END if then
    elif else fi for do done case esac function ! exit set -e bash -c eval sudo npm run -- # $?"""
soup = st.lists(st.sampled_from([*PIECES.split(), *"   \n\n"]) | st.text(max_size=2), max_size=30)


@settings(max_examples=400)
@given(soup, st.sampled_from(["", " "]), st.sampled_from([OK, BAD, UNTOLD]))
@example(["pytest", "|"], " ", OK)
def test_any_text_gets_an_answer(pieces, gap, failed):
    line = Line(gap.join(pieces))
    marks = line.marks(failed, "")
    assert line.action in ACTIONS
    assert marks
    assert set(marks) <= set(MARKS)


@given(soup)
def test_nothing_in_single_quotes_is_run(pieces):
    quoted = " ".join(pieces).replace("'", "")
    assert Line(f"echo '{quoted}'").marks(OK, PASSED) == ("shell",)
