"""Where a host's hooks go."""

import glob
import os
import shutil
from collections.abc import Sequence

from msgspec import Struct

from tama import hosts
from tama.base.errors import TamaError
from tama.hosts.host import Host
from tama.install import disk, following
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


def name_of(site: Site) -> str:
    """The host's title, and the place too unless it is the usual one."""
    usual = site.path == spec(site.host).hooks_path(moved=False) or not spec(site.host).folder
    place = site.workspace or ("" if usual else site.path)
    return title(site.host) + (f" ({disk.short(place)})" if place else "")


def advice(names: Sequence[str]) -> list[str]:
    """What is left to do once these hosts are connected. Their restarts make one sentence."""
    restarted = [title(name) for name in names if not spec(name).advice]
    others = [tr(spec(name).advice) for name in names if spec(name).advice]
    if len(restarted) > 1:
        several = tr(", ").join(restarted)
        return [tr("Restart {agents} if they are open.", agents=several), *others]
    restart = tr("Restart {agent} if it is open. Its work then feeds your pet.")
    return [restart.format(agent=each) for each in restarted] + others


def detected() -> list[str]:
    """The coding agents that are on this machine."""
    return [
        name
        for name in hosts.NAMES
        if (host := spec(name)).folder
        and (_has_its_folder(host) or any(map(shutil.which, host.programs)))
    ]


def _has_its_folder(host: Host) -> bool:
    """Antigravity keeps its own files in Gemini CLI's folder, and runs none of the hooks there."""
    folder = host.own_folder()
    return os.path.isdir(folder) and not glob.glob("antigravity*", root_dir=folder)


def site_of(name: str, workspace: str = "") -> Site:
    host = spec(name)
    if not workspace and name != "git":
        return Site(name, host.hooks_path())
    workspace = os.path.abspath(os.path.expanduser(workspace))
    if name == "git":
        return Site(name, *following.locate(workspace))
    if not os.path.isdir(workspace):
        raise TamaError(tr("There is no folder {path}", path=workspace))
    if not host.workspace:
        raise TamaError(tr("--workspace is only for cline, cline-vscode and git"))
    return Site(name, os.path.normpath(os.path.join(workspace, host.workspace)), workspace)
