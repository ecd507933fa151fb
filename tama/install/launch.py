"""The commands that hosts run, written for each shell."""

import os
import re
import shlex
import sys

import msgspec

import tama
from tama.base.home import Home
from tama.hosts.host import SIGNATURE
from tama.root import ROOT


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
    places = [home.data, home.config, *dict.fromkeys(packages)]
    script = portable(os.path.join(ROOT, "hooks", script))
    return [portable(_python()), "-I", "-S", script, *arguments, *map(portable, places)]


def quiet(shell: str, command: list[str], answer: str = "") -> str:
    """A line that succeeds, and prints only the answer, even once tama has been deleted."""
    if shell == "powershell":
        call = " ".join(quote(shell, word) if word[0] != "-" else word for word in command)
        reply = f"{quote(shell, answer)}; " if answer else ""
        # It begins with the call, since Cursor puts a pipe before it. A trap covers the whole line.
        return f"& {call} 2>$null; trap {{ continue }}; {reply}exit 0"
    line = f"{shlex.join(command)} 2>/dev/null || true"
    return f"{line}; echo {shlex.quote(answer)}" if answer else line


def quote(shell: str, word: str) -> str:
    if shell == "powershell":
        return "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
    if shell == "fish":
        return "'" + re.sub(r"(['\\])", r"\\\1", word) + "'"
    return shlex.quote(word)


def runner(shell: str, line: str) -> list[str]:
    """How to run a line as its host would."""
    options = {"powershell": ["-NoProfile", "-Command"], "fish": ["--no-config", "-c"]}
    return [shell, *options.get(shell, ["-c"]), line]


def is_ours(command: object, host: str) -> bool:
    """Whether some tama installed this command, wherever that tama lived."""
    pattern = rf" -I -S .*{re.escape(SIGNATURE)}'? '?{host}'? "
    return isinstance(command, str) and bool(re.search(pattern, command, re.DOTALL))


def _python() -> str:
    """The same spelling however tama was started, since Codex distrusts a hook that changes."""
    usual = os.path.join(os.path.dirname(sys.executable), "python")
    same = os.path.exists(usual) and os.path.samefile(usual, sys.executable)
    return usual if same else sys.executable
