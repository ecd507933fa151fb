"""What may be shown of a command. Any other word in it could be a secret."""

from tama.hosts.classifier.runners import ALWAYS, BUILD_TOOLS, BY_ARGUMENT, BY_SUBCOMMAND
from tama.hosts.classifier.wrappers import GIT_VALUED, INTERPRETERS, SHELLS, from_first_operand
from tama.hosts.labels import file_name

WITH_SUBCOMMANDS = """
    git gh npm pnpm yarn bun deno cargo go dotnet docker podman kubectl helm terraform uv pip poetry
    make just task mvn mvnw gradle gradlew bundle rake rails mix swift composer brew apt playwright
"""
SUBCOMMANDS = """
    add apply bench branch build check checkout cherry-pick ci clean clippy clone commit compose
    deploy dev diff exec fetch fmt format generate get init install issue lint log logs merge mod
    plan pr ps publish pull push rebase remove reset restore run show start stash status switch
    revert sync tag test typecheck update vet
"""
OTHER_PROGRAMS = """
    awk aws biome black brew chmod clang cmake cp diff esbuild eslint ffmpeg flake8 g++ gcc gcloud
    gofmt golangci-lint gzip java javac jq kill ln mise mv mypy mysql next npx nx oxlint
    pre-commit prettier ps psql pylint pyright rm rsync rubocop ruff rustc scp shellcheck sort
    sqlite3 ssh tar tmux touch tsc unzip uvx vite webpack which yq zip
"""
_KNOWN = {*f"{WITH_SUBCOMMANDS} {OTHER_PROGRAMS} {ALWAYS}".split(), *INTERPRETERS, *SHELLS}
_KNOWN |= {*BUILD_TOOLS, *BY_ARGUMENT, *BY_SUBCOMMAND}


def program_label(name: str, arguments: list[str]) -> str:
    """Only names that we know: an unknown one may be a password typed at the wrong prompt."""
    if name.endswith((".sh", ".ps1")):
        return _spelt_out(name)
    subcommand, *_ = from_first_operand(arguments, GIT_VALUED) or [""]
    if name in WITH_SUBCOMMANDS.split() and subcommand in SUBCOMMANDS.split():
        return f"{name} {subcommand}"
    return name if name in _KNOWN else ""


def runner_label(name: str) -> str:
    """A runner's name says that it tests. A task's is the project's own, so it shows as `test`."""
    return name if name in ALWAYS.split() or name.endswith((".sh", ".ps1")) else f"{name} test"


def file_label(name: str, arguments: list[str]) -> str:
    """The last argument, if it can only be a file."""
    *before, last = ["", *(word for word in arguments if word)]
    if last.startswith(("-", "+")) or last.isdigit():
        return ""
    after_option = bool(before) and before[-1].startswith("-")
    if name in ("sed", "git"):
        # Its script or subcommand comes first, and `sed -i .bak` has a suffix before that.
        is_file = not after_option and any(word[0] not in "-." for word in before[1:])
    else:
        is_file = not after_option or "." in last or "/" in last
    return _spelt_out(file_name(last)) if is_file else ""


def _spelt_out(name: str) -> str:
    return name if set(name).isdisjoint("$*{") else ""  # A variable or a glob names no file.
