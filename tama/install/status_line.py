"""The pet in a host's status line, below the user's own if there is one."""

import re
import shlex
from collections.abc import Mapping

from tama.base.home import Home
from tama.install import launch
from tama.install.calls import words_in
from tama.install.document import Document, Path
from tama.install.settings_file import misshapen, read_settings
from tama.install.target import Target
from tama.text.words import tr

REFRESH_SECONDS = 3

# The command itself records what to give back, so it outlives tama's data as well as tama.
_THEIRS = "own_line="
_THEIR_WORD = re.compile(
    rf"""(?:{re.escape(launch.EITHER_START)})?{_THEIRS}((?:'[^']*'|"'"|[^\s'";])+);"""
)
_ADDED_REFRESH = " # tama added refreshInterval"
"""Ends a line that 1.0.0 wrote."""

# The pet's part reads the input, since it can stop waiting for its end, and repeats it as its
# first line. If tama is gone, the input is still unread and the user's command runs alone.
_BOTH_IN_SH = (
    _THEIRS + """{theirs}; both=$({pet} 2>/dev/null); """
    """[ -n "$both" ] || {{ eval "$own_line"; exit; }}; """
    """printf '%s\\n' "$both" | {{ IFS= read -r input; """
    """own=$(printf '%s\\n' "$input" | eval "$own_line"); """
    """[ -z "$own" ] || printf '%s\\n' "$own"; cat; }}"""
)
_IN_UTF8 = "$OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new(); "
_BOTH_IN_POWERSHELL = (
    "$own = [Convert]::ToBase64String([Text.Encoding]::Unicode.GetBytes({theirs})); "
    "$shell = (Get-Process -Id $PID).Path; $both = @(try {{ {pet} 2>$null }} catch {{}}); "
    "$run = '-NoProfile', '-OutputFormat', 'Text', '-EncodedCommand', $own; "
    "if ($both) {{ $both[0] | & $shell @run; $both | Select-Object -Skip 1 }} "
    "else {{ & $shell @run }}; exit 0"
)
_ENDINGS = (" 2>/dev/null || true", "; cat; }", "; exit 0")


class StatusLine(Target):
    """Claude Code's. `place` is its key in the settings, and `new` what a fresh one has."""

    is_hook = False
    place: Path = ("statusLine",)
    new: Mapping[str, object] = {"type": "command"}
    comments = False

    def __init__(self, path: str, home: Home) -> None:
        super().__init__(path)
        self.home = home
        self.command, self.refresh = (*self.place, "command"), (*self.place, "refreshInterval")

    def add(self, text: str) -> str:
        document, command = self._read(text)
        if re.search(r"\btama['\"]? statusline\b", command):
            return text  # The user has put the pet there by hand.
        theirs = _their_command(command) if _is_ours(command) else command
        if not command:
            for key, value in self.new.items():
                document.put((*self.place, key), value)
        document.put(self.command, self._line(theirs))
        self._drop_added_refresh(document, command)
        # A timer would also run the user's own command, which may be slow or cost money.
        if not theirs and document.get(self.refresh) is None:
            document.put(self.refresh, REFRESH_SECONDS)
        return document.text

    def remove(self, text: str) -> str:
        document, command = self._read(text)
        if not _is_ours(command):
            return text
        if not (theirs := _their_command(command)):
            document.delete(self.place)
            return document.text
        document.put(self.command, theirs)
        self._drop_added_refresh(document, command)
        return document.text

    def probes(self, text: str) -> list[list[str]]:
        """Only the pet's part is run, since the user's own may do anything."""
        _, command = self._read(text)
        if not _is_ours(command):
            return []
        if theirs := _THEIR_WORD.match(command):
            command = launch.quiet(_shell(), words_in(command[theirs.end() :]))
        return [launch.runner(_shell(), command)]

    def _line(self, theirs: str) -> str:
        pet = launch.words("statusline.py", self.home, *["--below"] * bool(theirs))
        in_sh, in_powershell = launch.quiet("sh", pet), launch.quiet("powershell", pet)
        if theirs:
            in_sh, in_powershell = (
                both.format(theirs=launch.quote(shell, theirs), pet=launch.call(shell, pet))
                for shell, both in (("sh", _BOTH_IN_SH), ("powershell", _BOTH_IN_POWERSHELL))
            )
        if launch.on_windows():
            return launch.for_either_shell(in_sh, _IN_UTF8 + in_powershell)
        return in_sh

    def _read(self, text: str) -> tuple[Document, str]:
        document = read_settings(self.path, text, comments=self.comments)
        if not isinstance(document.get(self.place), dict | None):
            raise misshapen(self.path, "statusLine")
        if not isinstance(command := document.get(self.command), str | None):
            raise misshapen(self.path, "statusLine.command")
        return document, command or ""

    def _drop_added_refresh(self, document: Document, command: str) -> None:
        if command.endswith(_ADDED_REFRESH) and document.get(self.refresh) == REFRESH_SECONDS:
            document.delete(self.refresh)


class QwenStatusLine(StatusLine):
    place = ("ui", "statusLine")
    new: Mapping[str, object] = {"type": "command", "respectUserColors": True}
    comments = True

    def obstacle(self, text: str) -> str:
        document, _ = self._read(text)
        if document.get((*self.place, "type")) != "preset":
            return ""
        return tr("The status line that you picked stays, so the pet is not in it")

    def _read(self, text: str) -> tuple[Document, str]:
        document, command = super()._read(text)
        if not isinstance(document.get(("ui",)), dict | None):
            raise misshapen(self.path, "ui")
        return document, command


def _is_ours(command: str) -> bool:
    ending = command.removesuffix(_ADDED_REFRESH).endswith(_ENDINGS)
    return ending and bool(re.search(r" -I -S .*hooks/statusline\.py", command, re.DOTALL))


def _their_command(ours: str) -> str:
    theirs = _THEIR_WORD.match(ours)
    return shlex.split(theirs[1])[0] if theirs else ""


def _shell() -> str:
    return "either" if launch.on_windows() else "sh"
