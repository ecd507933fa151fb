"""The pet in Claude Code's status line, below the user's own if there is one."""

import re
import shlex

from tama.base.home import Home
from tama.install import launch
from tama.install.document import Document
from tama.install.settings_file import misshapen, read_settings
from tama.install.target import Target

REFRESH_SECONDS = 3
_LINE = ("statusLine",)
_COMMAND, _REFRESH = (*_LINE, "command"), (*_LINE, "refreshInterval")

# The command itself records what to give back, so it outlives tama's data as well as tama.
_THEIRS = "own_line="
_ADDED_REFRESH = " # tama added refreshInterval"
_BOTH = (
    _THEIRS + "{theirs}; line_input=$(cat); "
    """line_output=$(printf '%s\\n' "$line_input" | eval "$own_line"); """
    """[ -z "$line_output" ] || printf '%s\\n' "$line_output"; """
    """printf '%s\\n' "$line_input" | {pet}"""
)


class StatusLine(Target):
    def __init__(self, path: str, home: Home) -> None:
        super().__init__(path)
        self.home = home

    def add(self, text: str) -> str:
        document, command = self._read(text)
        if re.search(r"\btama['\"]? statusline\b", command):
            return text  # The user has put the pet there by hand.
        theirs = _their_command(command) if _is_ours(command) else command
        flags = ["--beside"] if theirs else []
        line = launch.quiet("sh", launch.words("statusline.py", self.home, *flags))
        if theirs:
            line = _BOTH.format(theirs=shlex.quote(theirs), pet=line)
            if document.get(_REFRESH) is None or command.endswith(_ADDED_REFRESH):
                line += _ADDED_REFRESH
        if not command:
            document.put((*_LINE, "type"), "command")
        document.put(_COMMAND, line)
        if document.get(_REFRESH) is None:
            document.put(_REFRESH, REFRESH_SECONDS)
        return document.text

    def remove(self, text: str) -> str:
        document, command = self._read(text)
        if not _is_ours(command):
            return text
        if not (theirs := _their_command(command)):
            document.delete(_LINE)
            return document.text
        document.put(_COMMAND, theirs)
        if command.endswith(_ADDED_REFRESH) and document.get(_REFRESH) == REFRESH_SECONDS:
            document.delete(_REFRESH)
        return document.text

    def probes(self, text: str) -> list[list[str]]:
        """Only the pet's part is run, since the user's own may do anything."""
        _, command = self._read(text)
        pet = command.rpartition('"$line_input" | ')[2]
        return [launch.runner("sh", pet)] if _is_ours(command) else []

    def _read(self, text: str) -> tuple[Document, str]:
        document = read_settings(self.path, text)
        if not isinstance(document.get(_LINE), dict | None):
            raise misshapen(self.path, "statusLine")
        if not isinstance(command := document.get(_COMMAND), str | None):
            raise misshapen(self.path, "statusLine.command")
        return document, command or ""


def _is_ours(command: str) -> bool:
    ending = command.removesuffix(_ADDED_REFRESH).endswith(" 2>/dev/null || true")
    return ending and bool(re.search(r" -I -S .*hooks/statusline\.py", command, re.DOTALL))


def _their_command(ours: str) -> str:
    if not ours.startswith(_THEIRS):
        return ""
    return shlex.split(ours)[0].removeprefix(_THEIRS).removesuffix(";")
