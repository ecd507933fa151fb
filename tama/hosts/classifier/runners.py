"""Which commands run tests."""

from tama.hosts.classifier.wrappers import from_first_operand

ALWAYS = """
    pytest py.test unittest nose2 nosetests tox nox behave trial jest vitest mocha ava jasmine tap
    uvu karma rspec cucumber cucumber-js phpunit pest paratest behat ctest prove bats gotestsum
    ginkgo busted shellspec invoke-pester doctest tape
"""
# Runners' subcommands that run no tests. Other runners take `build` or `list` for a filter.
OTHER_WORK = {
    "vitest": "list init bench",
    "tox": "list config devenv exec quickstart",
    "ginkgo": "bootstrap build generate help version",
    **dict.fromkeys(("jasmine", "karma"), "init help version"),
}

# Programs that run tests when their subcommand is `test`, or one of those given here.
BY_SUBCOMMAND = {
    **dict.fromkeys(("go", "dotnet", "swift", "deno", "dart", "flutter", "mix"), ""),
    **dict.fromkeys(("bazel", "bazelisk", "buck2", "stack", "cabal", "lein", "gleam"), ""),
    **dict.fromkeys(("rails", "artisan", "manage.py", "django", "django-admin", "setup.py"), ""),
    **dict.fromkeys(("playwright", "ng", "react-scripts", "ember", "hardhat", "forge"), ""),
    **dict.fromkeys(("meson", "hatch", "rye", "pants", "nimble", "terraform", "vp"), ""),
    "cargo": "t nextest tarpaulin llvm-cov",
    "cypress": "run",
    "codecept": "run",
    "crystal": "spec",
    "dune": "runtest",
    "rebar3": "eunit ct",
}
# Programs that run the project's scripts: the first operand names one.
SCRIPT_RUNNERS = ("npm", "pnpm", "yarn", "bun", "composer", "nx", "lerna", "mise", "poe")
# Programs that take a list of targets, each with any target that tests but is not called so.
BUILD_TOOLS = {
    **dict.fromkeys(("just", "task", "turbo", "ninja", "xcodebuild", "sbt", "ant", "zig"), ""),
    **dict.fromkeys(("make", "gmake", "gradle", "gradlew"), "check"),
    **dict.fromkeys(("mvn", "mvnw"), "verify"),
    "rake": "spec",
}
# Programs that run tests when their arguments hold one of these texts.
BY_ARGUMENT = {
    **dict.fromkeys(("node", "tsx"), (" --test ",)),
    **dict.fromkeys(("r", "rscript"), ("devtools::test(", "testthat::test_")),
    **dict.fromkeys(("clojure", "clj"), (":test ",)),
    "python": ("exit(pytest.main(",),
    "julia": ("Pkg.test(",),
    "cmake": (" --target test ", " -t test ", " --target check "),
}
VALUED = """
    -C -f --filter -F --prefix --cwd --dir --workspace --manifest-path -x --exclude-task -pl -P
    --projects -p --project-dir -scheme -destination -project -workspace --tests --scope -c --config
"""
NOT_A_RUN = """
    --help -h --version --collect-only --collectonly --co --fixtures --markers --setup-plan
    --list --list-tests --listTests --listenvs --list-suites -list --showConfig --show-config --init
    --clearCache --no-run --dry-run --show-only --notest --just-print -DskipTests
    -DskipTests=true -Dmaven.test.skip=true -Dmaven.test.skip
"""
# Short options that mean "do not run" to one program and something else to the others.
OWN_NOT_A_RUN = {"make": "-n", "ctest": "-N", "go": "-c", "tox": "-l -a", "nox": "-l"}
OWN_NOT_A_RUN |= {"pytest": "-V", "mocha": "-V", "jest": "-v", "vitest": "-v", "rspec": "-v"}
OWN_NOT_A_RUN |= {"gradle": "-m", "gradlew": "-m", "just": "-n --show", "dotnet": "-t"}
_NOT_TESTING = "build compile lint install setup clean generate gen seed deploy create types data"


def runs_tests(name: str, arguments: list[str]) -> bool:
    excuses = f"{NOT_A_RUN} {OWN_NOT_A_RUN.get(name, '')}".split()
    if any(word in excuses or word.partition("=")[0] in ("--help", "-list") for word in arguments):
        return False
    operands = _operands(arguments)
    first = operands[0] if operands else ""
    if name in ALWAYS.split():
        return first not in OTHER_WORK.get(name, "").split() and not _only_lints(name, arguments)
    if name in SCRIPT_RUNNERS or (name, first) == ("deno", "task"):
        return _script_tests(operands, arguments)
    if name == "cargo" and first in ("miri", "insta", "hack"):
        return operands[1:2] == ["test"]
    if name in BY_SUBCOMMAND:
        tests = ("test", *BY_SUBCOMMAND[name].split())
        return first.replace("test-", "test:").split(":")[0] in tests and operands[1:2] != ["list"]
    if name in BUILD_TOOLS:
        skipped = " -x test " in f" {' '.join(arguments)} "
        others = [] if skipped else BUILD_TOOLS[name].split()
        return any(word in others or _named_test(word) for word in operands)
    if name in BY_ARGUMENT:
        line = f" {' '.join(arguments)} "
        return any(text in line for text in BY_ARGUMENT[name])
    stem, _, suffix = name.replace("-", "_").rpartition(".")
    suites = ("test", "tests", "run_test", "run_tests", "runtests")
    return stem in suites if suffix in ("sh", "ps1") else suffix == "py" and stem in suites[2:]


def _operands(arguments: list[str]) -> list[str]:
    found: list[str] = []
    while len(found) < 8 and (arguments := from_first_operand(arguments, VALUED)):
        found.append(arguments[0])
        arguments = arguments[1:]
    return found


def _script_tests(operands: list[str], arguments: list[str]) -> bool:
    if operands[:1] == ["workspace"]:
        operands = operands[2:]
    elif "-w" in arguments[:1] and len(operands) > 1 and operands[0] != "run":
        operands = operands[1:]
    leads = ("run", "run-script", "run-many", "affected", "task", "workspaces", "foreach")
    script = next((word for word in operands if word not in leads), "")
    if script in ALWAYS.split() or script in BY_SUBCOMMAND:
        return runs_tests(script, arguments[arguments.index(script) + 1 :])
    return script in ("t", "e2e") or _named_test(script)


def _named_test(target: str) -> bool:
    """`test`, `test:unit`, `integration-tests` and `:app:testDebug`, but not `build-test`."""
    target = target.partition(" ")[0]
    if "=" in target or "." in target:
        return False
    spaced = "".join(f" {char}" if char.isupper() else char for char in target[:80]).lower()
    parts = spaced.translate(str.maketrans(":-_/", "    ")).split()
    others = (*_NOT_TESTING.split(), "classes", "assemble", "prepare", "deps", "db", "server")
    return any(part in ("test", "tests", "unittest", "pytest") for part in parts) and not any(
        part in others for part in parts
    )


def _only_lints(name: str, arguments: list[str]) -> bool:
    """Whether tox or nox was asked only for environments such as `lint`."""
    if name not in ("tox", "nox"):
        return False
    chosen = [arguments[at + 1] for at, word in enumerate(arguments[:-1]) if word in ("-e", "-s")]
    checks = ("lint", "docs", "mypy", "type", "format", "flake8", "ruff", "style")
    return bool(chosen) and all(env.startswith(checks) for env in ",".join(chosen).split(","))
