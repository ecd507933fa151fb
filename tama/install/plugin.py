"""The Claude Code plugin, copied from this package to where Claude Code loads it unasked.

A folder among the user's skills needs no marketplace, and no list of Claude Code's is edited.
"""

import json
import os
import re
import shutil
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from tama.base.errors import TamaError
from tama.base.files import discard
from tama.base.home import Home
from tama.hosts import claude
from tama.install import disk, launch
from tama.install.document import Document
from tama.install.settings_file import misshapen, read_settings
from tama.install.target import Target
from tama.root import ROOT
from tama.text.words import tr

FIRST_WITH_MODS = (2, 1, 336)
"""An earlier Claude Code lacks events or calls that the plugin needs."""
OURS, FROM_MARKETPLACE = "tama@skills-dir", "tama@tama"
"""Claude Code's names for this copy, and for one that the user has installed."""
_SOURCE = Path(ROOT, "hooks", "plugin")
_CLAUDE_CODES_OWN = (".claude-plugin/types", "tsconfig.json")
"""It writes these beside any mod that it loads from a folder."""


class CopyNote(Struct):
    """Tells the copy which tama to run and where its pet is, and tama which files it copied."""

    program: str
    variables: dict[str, str]
    files: list[str]


class Copy(Target):
    """The file is the copy's `CopyNote`. The rest of the folder comes and goes with it."""

    is_hook = is_line = False

    def __init__(self, settings: str, home: Home) -> None:
        self.claude = Path(settings).parent
        self.folder, self.home = self.claude / "skills" / "tama", home
        super().__init__(str(self.folder / "installed.json"))

    def add(self, text: str) -> str:
        if not text and not has_mods():
            return text
        note = CopyNote(os.path.realpath(launch.program()), _variables(self.home), _files())
        return json.dumps(msgspec.to_builtins(note), indent=2) + "\n"

    def remove(self, text: str) -> str:
        return ""

    def probes(self, text: str) -> list[list[str]]:
        return []

    def obstacle(self, text: str) -> str:
        if not text and self.is_taken():
            path = disk.short(str(self.folder))
            return tr("{path} is a file of your own, so it was left alone", path=path)
        if not text and is_client_old():
            return tr("For the pet above the prompt, update Claude Code and run this again")
        return ""

    def describe(self, *, on: bool) -> str:
        path = disk.short(str(self.folder))
        if on:
            return tr("Put the pet above the prompt, with /tama, by a plugin in {path}", path=path)
        return tr("Remove the plugin from {path}", path=path)

    def is_taken(self) -> bool:
        """By a skill or plugin of the user's that has the same name."""
        marks = ("SKILL.md", ".claude-plugin/plugin.json")
        return not os.path.exists(self.path) and any((self.folder / m).exists() for m in marks)

    def is_impaired(self) -> bool:
        return os.path.exists(self.path) and bool(self._outdated())

    def accompany(self, before: str, after: str) -> None:
        copied = []
        with suppress(msgspec.DecodeError):
            copied = msgspec.json.decode(before, type=CopyNote).files
        unwanted = set(copied) - set(_files()) if after else {*copied, *_files()}
        for path in self.folder.rglob("*"):
            if path.relative_to(self.folder).as_posix() in unwanted:
                path.unlink()
        if not after:
            self._clear_away()
        for name in self._outdated() if after else ():
            disk.write(str(self.folder / name), (_SOURCE / name).read_bytes(), executable=False)

    def _outdated(self) -> list[str]:
        return [
            name
            for name in _files()
            if disk.read(str(self.folder / name)) != (_SOURCE / name).read_bytes()
        ]

    def _clear_away(self) -> None:
        for name in _CLAUDE_CODES_OWN:
            shutil.rmtree(self.folder / name, ignore_errors=True)
            discard(str(self.folder / name))
        data = self.claude / "plugins" / "data" / OURS.replace("@", "-")
        ends = self.folder, data, data.parent
        for folder in [*sorted(self.folder.rglob("*"), reverse=True), *ends]:
            with suppress(OSError):  # Something of the user's is in it.
                folder.rmdir()


class Handover(Target):
    """A plugin from the marketplace would keep the copy from loading, and no upgrade renews it.

    So its entry in the settings passes to the copy, and passes back when the copy goes.
    """

    is_hook = is_line = False

    def __init__(self, path: str, copy: Copy) -> None:
        super().__init__(path)
        self.copy = copy

    def add(self, text: str) -> str:
        document, enabled = _switches(self.path, text)
        if enabled.get(FROM_MARKETPLACE) is not True or self.copy.is_taken() or not has_mods():
            return text
        document.put(("enabledPlugins", OURS), True)
        document.delete(("enabledPlugins", FROM_MARKETPLACE))
        return document.text

    def remove(self, text: str) -> str:
        document, enabled = _switches(self.path, text)
        if OURS not in enabled:
            return text
        listed = disk.read_text(str(self.copy.claude / "plugins" / "installed_plugins.json"))
        if f'"{FROM_MARKETPLACE}"' in listed and FROM_MARKETPLACE not in enabled:
            document.put(("enabledPlugins", FROM_MARKETPLACE), enabled[OURS])
        document.delete(("enabledPlugins", OURS))
        return document.text

    def probes(self, text: str) -> list[list[str]]:
        return []

    def describe(self, *, on: bool) -> str:
        if on:
            return tr("Turn off the plugin from the marketplace, which tama's own replaces")
        return tr("Put your own choice of plugins back")


def parts(settings: str, home: Home) -> list[Target]:
    copy = Copy(settings, home)
    return [copy, Handover(settings, copy)]


def is_enabled(home: Home) -> bool | None:
    """Whether Claude Code loads a plugin of tama's. None if it has none."""
    settings, enabled = claude.HOST.hooks_path(), dict[str, object]()
    with suppress(TamaError, OSError):  # Claude Code ignores such a file too.
        enabled = _switches(settings, disk.read_text(settings))[1]
    if FROM_MARKETPLACE in enabled:
        return bool(enabled[FROM_MARKETPLACE])
    return bool(enabled.get(OURS, True)) if os.path.exists(Copy(settings, home).path) else None


def is_client_old() -> bool:
    return () < _client_version() < FIRST_WITH_MODS


def has_mods() -> bool:
    return _client_version() >= FIRST_WITH_MODS


def _switches(path: str, text: str) -> tuple[Document, dict[str, object]]:
    document = read_settings(path, text)
    if not isinstance(enabled := document.get(("enabledPlugins",)), dict | None):
        raise misshapen(path, "enabledPlugins")
    return document, enabled or {}


def _client_version() -> tuple[int, ...]:
    """Nothing, if Claude Code is neither on PATH nor where its own installers put it."""
    usual = map(os.path.expanduser, ("~/.local/bin", "~/.claude/local"))
    program = shutil.which("claude") or shutil.which("claude", path=os.pathsep.join(usual))
    return _version_of(program, os.path.getmtime(program)) if program else ()


@cache
def _version_of(program: str, _changed: float) -> tuple[int, ...]:
    try:
        said = subprocess.run([program, "--version"], input=b"", capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return ()
    found = re.search(rb"(\d+)\.(\d+)\.(\d+)", said.stdout)
    return tuple(map(int, found.groups())) if found else ()


def _files() -> list[str]:
    names = (path.relative_to(_SOURCE).as_posix() for path in _SOURCE.rglob("*") if path.is_file())
    return sorted(name for name in names if not name.startswith(_CLAUDE_CODES_OWN))


def _variables(home: Home) -> dict[str, str]:
    """With these, the plugin finds the hooks' pet however Claude Code was started."""
    if home.data == home.config:
        return {"TAMA_HOME": home.data}
    data, config = map(os.path.dirname, (home.data, home.config))
    return {"XDG_DATA_HOME": data, "XDG_CONFIG_HOME": config}
