"""Hooks as scripts: a whole file of tama's, or a marked block in one of the user's."""

import os
import re
import shlex

from tama.hosts.host import Host, calls_tama
from tama.install import launch
from tama.install.target import Target
from tama.text.words import tr

BEGIN, END = "# >>> tama >>>", "# <<< tama <<<"
_BLOCK = re.compile(rf"(?m)^{BEGIN}\r?\n(?:(?!{BEGIN}).*\n)*?{END}(?:\r?\n|\Z)")
SHEBANG = "#!/bin/sh\n"


class Block(Target):
    """Marked lines at the end of a script. `start` is what a new file begins with."""

    start = ""

    def __init__(self, path: str, lines: str) -> None:
        super().__init__(path)
        self.block = f"{BEGIN}\n{lines}\n{END}\n"

    def add(self, text: str) -> str:
        if first := _BLOCK.search(text):
            return text[: first.start()] + self.block + _BLOCK.sub("", text[first.end() :])
        return self.insert(text or self.start)

    def insert(self, text: str) -> str:
        return text + ("\n" if text and not text.endswith("\n") else "") + self.block

    def remove(self, text: str) -> str:
        rest = _BLOCK.sub("", text)
        return "" if rest != text and rest == self.start else rest

    def lines_in(self, text: str) -> list[str]:
        found = _BLOCK.search(text)
        return found[0].splitlines()[1:-1] if found else []

    def probes(self, text: str) -> list[list[str]]:
        return []


class EventScript(Block):
    """An executable named after its event. Of several names that would do, a free one is used."""

    executable = True

    def __init__(self, paths: list[str], name: str, host: Host, command: list[str]) -> None:
        ours = (path for path in paths if calls_tama(path, name))
        free = (path for path in paths if not os.path.lexists(path))
        path = next(ours, None) or next(free, paths[0])
        self.shell = "powershell" if path.endswith(".ps1") else "sh"
        # Without a byte-order mark, Windows PowerShell misreads a path that is not ASCII.
        self.start = "\ufeff\n" if self.shell == "powershell" else SHEBANG
        line = launch.quiet(self.shell, command, host.answer)
        folder, script = os.path.split(path)
        if folder != host.hooks_path():
            line = self._unless_hooked(os.path.join(host.hooks_path(), script), host.answer) + line
        super().__init__(path, line)

    def obstacle(self, text: str) -> str:
        if not os.path.lexists(self.path) or self.holds_tama(text):
            return ""
        return tr("{path} is a hook of your own, so tama leaves that event out", path=self.path)

    def probes(self, text: str) -> list[list[str]]:
        return [launch.runner(self.shell, line) for line in self.lines_in(text)[-1:]]

    def _unless_hooked(self, everywhere: str, answer: str) -> str:
        """A workspace's hook stands back for the user-wide one, which also runs."""
        stem = launch.quote(self.shell, launch.portable(os.path.splitext(everywhere)[0]))
        reply = f"echo {shlex.quote(answer)}; " if answer else ""
        if self.shell == "powershell":
            text = f"Get-Content -LiteralPath ({stem} + '.ps1') -ErrorAction Ignore"
            return f"if (@({text}) -contains '{BEGIN}') {{ {reply}exit 0 }}\n"
        return f"if grep -qs '{BEGIN}' {stem}*; then {reply}exit 0; fi\n"
