"""What one simple command is, going by its program and arguments alone."""

from tama.hosts.classifier import wrappers
from tama.hosts.classifier.runners import runs_tests
from tama.hosts.classifier.short_name import file_label, program_label, runner_label
from tama.hosts.labels import host_name, patched_file

_PROGRAMS = {
    "read": "cat head tail less more bat nl wc sed get-content gc",
    "search": "rg grep egrep fgrep ag ack find fd ls tree dir select-string get-childitem gci",
    "web": "curl wget http invoke-webrequest iwr",
    "edit": "apply_patch applypatch patch",
    # Chores, such as `cd`, only prepare. They are assumed to succeed unless they print an error.
    "chore": "cd pushd popd source . export unset set echo printf true : sleep mkdir pwd clear "
    "date tee set-location write-host write-output",
}
ROLES = {name: role for role, names in _PROGRAMS.items() for name in names.split()}
_REPLAYS = {"gh", "glab", "jq", "awk", "diff", "sort", "tmux", "journalctl", "python", "node"}
_REPLAYS |= {"log", "logs", "show", "view", "capture"}
_GIT_MESSAGES = ("--message", "--file", "--author", "--date", "--trailer")
_NO_GIT_EFFECT = {
    "commit": ("--dry-run", "--short", "--porcelain", "--long", "--help", "-h"),
    "push": ("--dry-run", "-n", "--help", "-h"),
    **dict.fromkeys(
        ("revert", "cherry-pick"),
        ("-n", "--no-commit", "--abort", "--quit", "--skip", "--help", "-h"),
    ),
}


class Program:
    """A command's innermost program.

    role:    `test`, `commit`, `push`, `chore`, or one of ACTIONS
    label:   what may be shown of it
    wrapper: the outermost program, which is itself when nothing wraps it
    script:  the line it hands to a shell, which then stands in its place
    filters: the roles of the programs that are piped into it, whose output it only trims
    writes:  its output goes to a file
    replays: it shows old or given text, so a test summary in its output is no run of its own
    """

    def __init__(self, name: str, arguments: list[str], role: str, label: str = "") -> None:
        self.name, self.arguments, self.role, self.label = name, arguments, role, label
        self.wrapper, self.script, self.writes = name, "", False
        self.filters: set[str] = set()
        self.replays = role in ("read", "search", "web") or bool(_REPLAYS & {name, *arguments[:3]})
        self.replays |= "-list" in arguments  # `go test -list` ends with the `ok` of a pass.


def identify(given: list[str], document: str, written: str) -> Program:
    """`document` is the command's here-document, `written` the file its output goes to."""
    outer, words = wrappers.without_assignments(given), wrappers.unwrap(given)
    if not words or words[0].lower().startswith("$env:"):
        return Program("", given, "chore")
    name, arguments = wrappers.program_name(words[0]), words[1:]
    if name == "cat" and document and written:
        return Program(name, arguments, "edit", file_label(name, [written]))
    role = _role(name, arguments)
    if role == "shell" and "--" in arguments[:20] and not program_label(name, []):
        # An unknown wrapper, as in `doppler run --config ci -- bun test`.
        inner = identify(arguments[arguments.index("--") + 1 :], document, written)
        if inner.script or inner.role in ("test", "commit", "push"):
            return inner
    program = Program(name, arguments, role, _label(name, arguments, role, document))
    program.script = wrappers.script_in(name, arguments, document)
    program.wrapper, program.writes = wrappers.program_name(outer[0]), bool(written)
    if role == "shell" and not program.label:
        program.label = program_label(program.wrapper, outer[1:])
    return program


def _role(name: str, arguments: list[str]) -> str:
    if name == "git":
        return _git_role(arguments)
    if name == "sed" and any(word.startswith(("-i", "--in-place")) for word in arguments):
        return "edit"
    return ROLES.get(name) or ("test" if runs_tests(name, arguments) else "shell")


def _git_role(arguments: list[str]) -> str:
    subcommand, *rest = wrappers.from_first_operand(arguments, wrappers.GIT_VALUED) or [""]
    if subcommand not in _NO_GIT_EFFECT or arguments[0] in ("--help", "-h"):
        return {"grep": "search", "ls-files": "search", "apply": "edit"}.get(subcommand, "shell")
    words = iter(rest)
    for word in words:
        short = word[:1] == "-" and word[1:].isalpha()
        if word in _NO_GIT_EFFECT[subcommand] or (subcommand == "push" and short and "n" in word):
            return "shell"
        if word in _GIT_MESSAGES or (short and word[-1] in "mF"):
            next(words, "")
    return "push" if subcommand == "push" else "commit"


def _label(name: str, arguments: list[str], role: str, document: str) -> str:
    if role == "web":
        addresses = (word for word in arguments if word.startswith(("http://", "https://")))
        return host_name(next(addresses, ""))
    if name in ("apply_patch", "applypatch"):
        return patched_file(document or " ".join(arguments))
    if role in ("read", "edit"):
        return file_label(name, arguments)
    if role in ("chore", "test"):
        return name if role == "chore" else runner_label(name)
    return "" if role == "search" else program_label(name, arguments)
