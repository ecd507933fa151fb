"""What one simple command is, going by its program and arguments alone."""

from tama.hosts.commands.runners import runs_tests
from tama.hosts.commands.wrappers import (
    from_first_operand,
    program_name,
    script_in,
    unwrap,
    without_assignments,
)
from tama.hosts.labels import base_name, host_name, patched_file

_PROGRAMS = {
    "read": "cat head tail less more bat nl wc sed get-content gc",
    "search": "rg grep egrep fgrep ag ack find fd ls tree dir select-string get-childitem gci",
    "web": "curl wget http invoke-webrequest iwr",
    "edit": "apply_patch applypatch patch",
    # Chores set the stage for the real work, and are taken to succeed unless they complain.
    "chore": "cd pushd popd source . export unset set echo printf true : sleep mkdir pwd clear "
    "date tee set-location write-host write-output",
}
ROLES = {name: role for role, names in _PROGRAMS.items() for name in names.split()}
WITH_SUBCOMMANDS = """
    git gh npm pnpm yarn bun deno cargo go dotnet docker podman kubectl helm terraform uv pip poetry
    make just task mvn mvnw gradle gradlew bundle rake rails mix swift composer brew apt playwright
"""
SUBCOMMANDS = """
    add apply bench branch build check checkout cherry-pick ci clean clippy clone commit compose
    deploy dev diff exec fetch fmt format generate get init install issue lint log logs merge mod
    plan pr ps publish pull push rebase remove reset restore run show start stash status switch
    sync tag test typecheck update vet
"""
_GIT_VALUED = "-C -c --git-dir --work-tree --namespace"
_GIT_MESSAGES = ("--message", "--file", "--author", "--date", "--trailer")
_NO_GIT_EFFECT = {
    "commit": ("--dry-run", "--short", "--porcelain", "--long", "--help", "-h"),
    "push": ("--dry-run", "-n", "--help", "-h"),
}


class Program:
    """A command's innermost program.

    role:    `test`, `commit`, `push`, `chore`, or one of ACTIONS
    label:   what may be shown of it
    wrapper: the outermost program, which is itself when nothing wraps it
    script:  the line it hands to a shell, which then stands in its place
    filters: it reads a pipe, so it only trims what the real work printed
    """

    def __init__(self, name: str, arguments: list[str], role: str, label: str = "") -> None:
        self.name = name
        self.arguments = arguments
        self.role = role
        self.label = label
        self.wrapper = name
        self.script = ""
        self.filters = False


def identify(words: list[str], document: str, written: str) -> Program:
    """`document` is the command's here-document, `written` the file its output goes to."""
    outer, words = without_assignments(words), unwrap(words)
    if not words or words[0].lower().startswith("$env:"):
        return Program("", [], "chore")
    name, arguments = program_name(words[0]), words[1:]
    if name == "cat" and document and written:
        return Program(name, arguments, "edit", base_name(written))
    role = _role(name, arguments)
    program = Program(name, arguments, role, _label(name, arguments, role, document))
    program.script = script_in(name, arguments, document)
    program.wrapper = program_name(outer[0])
    if role == "shell" and name not in WITH_SUBCOMMANDS.split():
        # Behind an option that we do not know, the inner program may really be an argument.
        program.label = _label(program.wrapper, outer[1:], role, "")
    return program


def _role(name: str, arguments: list[str]) -> str:
    if name == "git":
        return _git_role(arguments)
    if name == "sed" and any(word.startswith(("-i", "--in-place")) for word in arguments):
        return "edit"
    return ROLES.get(name) or ("test" if runs_tests(name, arguments) else "shell")


def _git_role(arguments: list[str]) -> str:
    subcommand, *rest = from_first_operand(arguments, _GIT_VALUED) or [""]
    if subcommand not in _NO_GIT_EFFECT or arguments[0] in ("--help", "-h"):
        return {"grep": "search", "ls-files": "search", "apply": "edit"}.get(subcommand, "shell")
    words = iter(rest)
    for word in words:
        short = word[:1] == "-" and word[1:].isalpha()
        if word in _NO_GIT_EFFECT[subcommand] or (subcommand == "push" and short and "n" in word):
            return "shell"
        if word in _GIT_MESSAGES or (short and word[-1] in "mF"):
            next(words, "")
    return subcommand


def _label(name: str, arguments: list[str], role: str, document: str) -> str:
    if role == "web":
        return host_name(next((word for word in arguments if word.startswith("http")), ""))
    if name in ("apply_patch", "applypatch"):
        return patched_file(document or " ".join(arguments))
    if role in ("read", "edit"):
        return _file_label(name, arguments)
    if role == "search" or not name.translate(str.maketrans("", "", "._-+")).isalnum():
        return ""
    subcommand, *_ = from_first_operand(arguments, _GIT_VALUED) or [""]
    known = name in WITH_SUBCOMMANDS.split() and subcommand in SUBCOMMANDS.split()
    return f"{name} {subcommand}" if known else name


def _file_label(name: str, arguments: list[str]) -> str:
    """The last operand, if it can only be a file: sed's first ones are its scripts."""
    operands = [word for word in arguments if word and word[0] != "-" and not word.isdigit()]
    not_files = max(1, arguments.count("-e")) if name in ("sed", "git") else 0
    return base_name(operands[-1]) if len(operands) > not_files else ""
