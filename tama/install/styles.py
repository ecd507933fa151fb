"""The ways in which hosts take hooks. A host's `style` names a row of `STYLES`."""

import os
from collections.abc import Callable
from functools import partial

from tama.base.home import Home
from tama.install import claims, extensions, launch, plugin
from tama.install.following import Repository
from tama.install.pet_folder import PetFolder
from tama.install.scripts import EventScript
from tama.install.settings_file import Dialect, SettingsFile
from tama.install.shells import startup_files
from tama.install.sites import Site, spec
from tama.install.status_line import QwenStatusLine, StatusLine
from tama.install.target import Target

Style = Callable[[Site, Home, list[str]], list[Target]]
"""The files that take tama's hooks at a site, given the words of the hook's command."""


def targets(site: Site, home: Home) -> list[Target]:
    hooks = STYLES[spec(site.host).style](site, home, launch.words("hook.py", home, site.host))
    return hooks + LINES[site.host](site.path, home) if site.host in LINES else hooks


class _ClaudeSettings(SettingsFile):
    """Claude Code opens a warning at each start for an event that it does not know."""

    newest_events = ("Interrupt",)

    def known_events(self) -> tuple[str, ...]:
        unknown = self.newest_events if plugin.is_client_old() else ()
        return tuple(event for event in self.host.events if event not in unknown)


def _settings(layout: Dialect, site: Site, home: Home, command: list[str]) -> list[Target]:
    if site.host != "claude":
        return [SettingsFile(site.path, site.host, spec(site.host), layout, command, "")]
    guard = "" if launch.on_windows() else claims.guard(home)
    return [_ClaudeSettings(site.path, site.host, spec(site.host), layout, command, guard)]


def _scripts(suffixes: list[str], site: Site, home: Home, command: list[str]) -> list[Target]:
    if launch.on_windows():
        suffixes = [".ps1"]
    elif site.workspace:
        suffixes = sorted(suffixes, key=lambda suffix: suffix != ".sh")
    names = [[path + suffix for suffix in suffixes] for path in _named_after_events(site)]
    return [EventScript(choices, site.host, spec(site.host), command) for choices in names]


def _repository(site: Site, home: Home, command: list[str]) -> list[Target]:
    return [Repository(site.path, site.workspace, home)]


def _startup_files(site: Site, home: Home, command: list[str]) -> list[Target]:
    return startup_files(home, command)


def _extension(site: Site, home: Home, command: list[str]) -> list[Target]:
    return [extensions.Extension(site.path, site.host, command)]


def _named_after_events(site: Site) -> list[str]:
    return [os.path.join(site.path, event) for event in spec(site.host).events]


STYLES: dict[str, Style] = {
    "groups": partial(_settings, Dialect(grouped=True)),
    "versioned": partial(_settings, Dialect(versioned=True)),
    "two shells": partial(_settings, Dialect(versioned=True, both_shells=True, own_file=True)),
    "scripts": partial(_scripts, ["", ".sh", ".zsh"]),
    "bare scripts": partial(_scripts, [""]),
    "extension": _extension,
    "git": _repository,
    "shell": _startup_files,
}
LINES: dict[str, Callable[[str, Home], list[Target]]] = {
    "claude": lambda path, home: [StatusLine(path, home), *plugin.parts(path, home)],
    "codex": lambda path, home: [PetFolder(path, home)],
    # On Windows it runs the line in cmd.exe, for which tama writes no commands.
    "qwen": lambda path, home: [] if launch.on_windows() else [QwenStatusLine(path, home)],
    "pi": extensions.pi_line,
    "opencode": extensions.opencode_line,
}
"""The files that show the pet in a host, given the place of its hooks."""
