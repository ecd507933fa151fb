"""Which commands run tests. Expectations are model-labelled."""

import pytest

from tama.hosts.classifier.command_line import CommandLine

OK, BAD = False, True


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
    op run --env-file .env -- npm test
    rtk test cargo test
    kubectl exec api -- pytest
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
    pytest build -k list
    ctest --test-dir build
    pixi run -e dev test
    time (pytest -q)
    pytest >log; status=$?; tail log; exit $status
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
    ./gradlew check -x test
    git cherry-pick --abort
    git revert -n HEAD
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


@pytest.mark.parametrize("command", RUNS_TESTS)
def test_a_test_run_is_judged_by_its_exit_status(command):
    assert CommandLine(command).marks(OK, "") == ("test_pass",)
    assert CommandLine(command).marks(BAD, "") == ("test_fail",)
    assert CommandLine(command).label


@pytest.mark.parametrize("command", RUNS_NONE)
def test_a_mention_or_a_hidden_result_earns_nothing(command):
    assert CommandLine(command).marks(OK, "") == ("shell",)
