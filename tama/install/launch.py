"""The commands that hosts run, written for each shell."""

import os
import re
import shlex
import shutil
import sys

import msgspec

import tama
from tama.base.home import Home
from tama.hosts.host import SIGNATURE
from tama.root import ROOT

ANY_MINOR = "python3.X"
"""The scripts in `hooks/` put their own Python's version here, so a hook outlives a rebuild."""
EITHER_START, EITHER_MIDDLE = "echo `# <#` >/dev/null; ", "; exit #> >$null; "
_THIS_MINOR = rf"python3\.{sys.version_info.minor}(?=t?/site-packages)"


def on_windows() -> bool:
    return sys.platform == "win32"


def portable(path: str) -> str:
    """Windows takes forward slashes too, and no shell or JSON has to escape them."""
    return path.replace("\\", "/") if on_windows() else path


def words(script: str, home: Home, *arguments: str) -> list[str]:
    """Run a script of `hooks/` with a bare Python, which is told where everything is."""
    packages = (
        os.path.dirname(os.path.abspath(package.__path__[0])) for package in (tama, msgspec)
    )
    roots = dict.fromkeys(re.sub(_THIS_MINOR, ANY_MINOR, folder) for folder in packages)
    places = map(portable, [home.data, home.config, *roots])
    return [portable(python()), "-I", "-S", script_path(script), *arguments, *places]


def script_path(name: str) -> str:
    """A file of `hooks/`. The wheel has a second copy where no Python version is in the path."""
    prefix, *below = re.split(rf"/lib(?:64)?/{_THIS_MINOR}", ROOT)
    lasting = f"{prefix}/libexec/tama/hooks/{name}"
    return portable(lasting if below and os.path.exists(lasting) else f"{ROOT}/hooks/{name}")


def is_on_path() -> bool:
    """Whether typing `tama` starts this copy."""
    found = shutil.which("tama")
    return bool(found and os.path.realpath(found) == os.path.realpath(program()))


def as_typed(text: str) -> str:
    """Spell the commands in a text so that they run, where this copy is not on PATH."""
    if is_on_path():
        return text
    path = program().removeprefix(os.getcwd() + os.sep)
    typed = shlex.quote(portable(path if os.path.dirname(path) else f"./{path}"))
    return re.sub(
        r"(?<![/.a-z])tama(?= (?:(?:un)?install|dock|band|config)\b)", lambda _: typed, text
    )


def program() -> str:
    """This copy's `tama` command."""
    started = os.path.abspath(sys.argv[0])
    if os.path.basename(started) in ("tama", "tama.exe"):
        return shutil.which(started) or started
    beside = os.path.join(os.path.dirname(sys.executable), "tama")
    return shutil.which(beside) or beside


def quiet(shell: str, command: list[str], answer: str = "") -> str:
    """A line that succeeds, and prints only the answer, even once tama has been deleted."""
    if shell == "either":
        return for_either_shell(quiet("sh", command, answer), quiet("powershell", command, answer))
    if shell == "powershell":
        reply = f"{quote(shell, answer)}; " if answer else ""
        # It begins with the call, since Cursor puts a pipe before it. A trap covers the whole line.
        return f"{call(shell, command)} 2>$null; trap {{ continue }}; {reply}exit 0"
    line = f"{call(shell, command)} 2>/dev/null || true"
    return f"{line}; echo {shlex.quote(answer)}" if answer else line


def call(shell: str, command: list[str]) -> str:
    words = " ".join(quote(shell, word) if word[0] != "-" else word for word in command)
    return f"& {words}" if shell == "powershell" else words


def for_either_shell(sh: str, powershell: str) -> str:
    """One line for a host that uses Git Bash if it finds it, and PowerShell if not.

    PowerShell takes all from `<#` to `#>` for a comment. To sh the first is inside an empty
    command, and the second begins a comment.
    """
    return f"{EITHER_START}{sh}{EITHER_MIDDLE}{powershell}"


def quote(shell: str, word: str) -> str:
    if shell == "powershell":
        return "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
    if shell == "fish":
        return "'" + re.sub(r"(['\\])", r"\\\1", word) + "'"
    return shlex.quote(word).replace("#>", "#''>")  # See `for_either_shell`.


def runner(shell: str, line: str) -> list[str]:
    """How to run a line as its host would."""
    if shell in ("sh", "either") and on_windows():
        shell = _git_bash() or ("powershell" if shell == "either" else "sh")
    options = {"powershell": ["-NoProfile", "-Command"], "fish": ["--no-config", "-c"]}
    return [shell, *options.get(shell, ["-c"]), line]


def is_ours(command: object, host: str) -> bool:
    """Whether some tama installed this command, wherever that tama lived."""
    pattern = rf" -I -S .*{re.escape(SIGNATURE)}'? '?{host}'? "
    return isinstance(command, str) and bool(re.search(pattern, command, re.DOTALL))


def _git_bash() -> str | None:
    """Git for Windows puts only `git` on PATH, from a folder one or two below its own."""
    git = os.path.dirname(shutil.which("git") or "")
    beside = (os.path.join(git, up, "bin", "bash.exe") for up in ("..", "../..") if git)
    named = os.environ.get("CLAUDE_CODE_GIT_BASH_PATH", "")
    return next(filter(os.path.isfile, (named, *beside)), None)


def python() -> str:
    """The same spelling however tama was started, since Codex distrusts a hook that changes."""
    usual = os.path.join(os.path.dirname(sys.executable), "python")
    same = os.path.exists(usual) and os.path.samefile(usual, sys.executable)
    return usual if same else sys.executable
