"""Where a host's hooks go, and which files that takes."""

import os
import shutil

from msgspec import Struct

from tama import hosts
from tama.base.errors import TamaError
from tama.base.home import Home
from tama.hosts.host import Host
from tama.install import launch
from tama.install.git_hooks import GitHook, hooks_folder
from tama.install.scripts import EventScript, StartupFile
from tama.install.settings_file import SettingsFile
from tama.install.status_line import StatusLine
from tama.install.target import Target
from tama.text.words import tr


class Site(Struct, frozen=True):
    """A host, and the file or folder that takes its hooks: for one `workspace`, or for all."""

    host: str
    path: str
    workspace: str = ""


def spec(name: str) -> Host:
    host: Host = hosts.module(name).HOST
    return host


def title(name: str) -> str:
    return tr(spec(name).title)


def detected() -> list[str]:
    """The coding agents that are on this machine."""
    return [
        name
        for name in hosts.NAMES
        if (host := spec(name)).folder
        and (os.path.isdir(host.own_folder()) or any(map(shutil.which, host.programs)))
    ]


def site_of(name: str, workspace: str = "") -> Site:
    host = spec(name)
    if not workspace and name != "git":
        return Site(name, host.hooks_path())
    workspace = os.path.abspath(os.path.expanduser(workspace))
    if not os.path.isdir(workspace):
        raise TamaError(tr("There is no folder {path}", path=workspace))
    if name == "git":
        return Site(name, hooks_folder(workspace), workspace)
    if not host.workspace:
        raise TamaError(tr("--workspace is only for cline, cline-vscode and git"))
    return Site(name, os.path.normpath(os.path.join(workspace, host.workspace)), workspace)


def targets(site: Site, home: Home) -> list[Target]:
    host, command = spec(site.host), launch.words("hook.py", home, site.host)
    if host.style == "shell":
        return [StartupFile(path, sh, command, home) for sh, path in _startup_files().items()]
    paths = [os.path.join(site.path, event) for event in host.events]
    if host.style == "git":
        return [GitHook(path, home, command) for path in paths]
    if host.style.endswith("scripts"):
        names = [[path + suffix for suffix in _suffixes(site, host)] for path in paths]
        return [EventScript(choices, site.host, host, command) for choices in names]
    hooks = SettingsFile(site.path, site.host, host, command)
    return [hooks, StatusLine(site.path, home)] if site.host == "claude" else [hooks]


def _suffixes(site: Site, host: Host) -> tuple[str, ...]:
    if launch.on_windows():
        return (".ps1",)
    if host.style == "bare scripts":
        return ("",)
    return (".sh", "", ".zsh") if site.workspace else ("", ".sh", ".zsh")


def _startup_files() -> dict[str, str]:
    user = os.path.expanduser("~")
    config = os.environ.get("XDG_CONFIG_HOME") or os.path.join(user, ".config")
    files = {
        "bash": os.path.join(user, ".bashrc"),
        "zsh": os.path.join(os.environ.get("ZDOTDIR") or user, ".zshrc"),
        "fish": os.path.join(config, "fish", "conf.d", "tama.fish"),
    }
    return {sh: path for sh, path in files.items() if shutil.which(sh) or os.path.exists(path)}
