"""The ways in which hosts take hooks. A host's `style` names a row of `STYLES`."""

import os
import shutil
from collections.abc import Callable
from functools import partial

from tama.base.home import Home
from tama.install import launch
from tama.install.git_hooks import GitHook
from tama.install.scripts import EventScript, StartupFile
from tama.install.settings_file import Layout, SettingsFile
from tama.install.sites import Site, spec
from tama.install.status_line import StatusLine
from tama.install.target import Target

Style = Callable[[Site, Home, list[str]], list[Target]]
"""The files that take tama's hooks at a site, given the words of the hook's command."""


def targets(site: Site, home: Home) -> list[Target]:
    hooks = STYLES[spec(site.host).style](site, home, launch.words("hook.py", home, site.host))
    return [*hooks, StatusLine(site.path, home)] if site.host == "claude" else hooks


def _settings(layout: Layout, site: Site, home: Home, command: list[str]) -> list[Target]:
    return [SettingsFile(site.path, site.host, spec(site.host), layout, command)]


def _scripts(suffixes: list[str], site: Site, home: Home, command: list[str]) -> list[Target]:
    if launch.on_windows():
        suffixes = [".ps1"]
    elif site.workspace:
        suffixes = sorted(suffixes, key=lambda suffix: suffix != ".sh")
    names = [[path + suffix for suffix in suffixes] for path in _named_after_events(site)]
    return [EventScript(choices, site.host, spec(site.host), command) for choices in names]


def _git_hooks(site: Site, home: Home, command: list[str]) -> list[Target]:
    return [GitHook(path, home, command) for path in _named_after_events(site)]


def _startup_files(site: Site, home: Home, command: list[str]) -> list[Target]:
    user = os.path.expanduser("~")
    config = os.environ.get("XDG_CONFIG_HOME") or os.path.join(user, ".config")
    files = {
        "bash": os.path.join(user, ".bashrc"),
        "zsh": os.path.join(os.environ.get("ZDOTDIR") or user, ".zshrc"),
        "fish": os.path.join(config, "fish", "conf.d", "tama.fish"),
    }
    return [
        StartupFile(path, shell, command, home)
        for shell, path in files.items()
        if shutil.which(shell) or os.path.exists(path)
    ]


def _named_after_events(site: Site) -> list[str]:
    return [os.path.join(site.path, event) for event in spec(site.host).events]


STYLES: dict[str, Style] = {
    "groups": partial(_settings, Layout(grouped=True)),
    "versioned": partial(_settings, Layout(versioned=True)),
    "two shells": partial(_settings, Layout(versioned=True, both_shells=True, own_file=True)),
    "scripts": partial(_scripts, ["", ".sh", ".zsh"]),
    "bare scripts": partial(_scripts, [""]),
    "git": _git_hooks,
    "shell": _startup_files,
}
