"""Following a repository. tama notes it in a file of its own, and changes nothing in it."""

import os
import shutil

from tama.app import repositories
from tama.base.errors import TamaError
from tama.base.home import Home
from tama.hosts.reflog import git, git_folder
from tama.install import disk
from tama.install.target import Target
from tama.text.words import tr


def locate(workspace: str) -> tuple[str, str]:
    """The repository's `.git` folder and the folder that people know it by."""
    if not shutil.which("git"):
        raise TamaError(tr("git is not installed"))
    # One that has been deleted can still be named, so as to forget it.
    gone = not os.path.exists(workspace)
    folder = os.path.realpath(os.path.join(workspace, ".git")) if gone else git_folder(workspace)
    if not folder:
        raise TamaError(tr("{path} is not in a git repository", path=workspace))
    parent, name = os.path.split(folder)
    return folder, parent if name == ".git" else workspace


class Repository(Target):
    def __init__(self, folder: str, workspace: str, home: Home) -> None:
        super().__init__(repositories.file_of(home, folder))
        self.folder, self.workspace = folder, workspace

    def add(self, text: str) -> str:
        return text or self.folder + "\n"

    def remove(self, text: str) -> str:
        return ""

    def probes(self, text: str) -> list[list[str]]:
        return []

    def describe(self, *, on: bool) -> str:
        path = disk.short(self.workspace)
        if on:
            return tr("Count the commits and pushes of {path}; nothing in it changes", path=path)
        return tr("Stop counting the commits and pushes of {path}", path=path)

    def obstacle(self, text: str) -> str:
        if not os.path.isdir(self.folder):
            return tr("There is no folder {path}", path=self.workspace)
        if not git(self.folder, "--git-dir=.", "rev-parse", "--git-dir"):
            return tr("git cannot read {path}", path=self.workspace)
        if git(self.workspace, "config", "--type=bool", "core.logAllRefUpdates") == "false":
            return tr(
                "{path} keeps no reflog, which is what tama reads; turn it on with: {command}",
                path=self.workspace,
                command="git config core.logAllRefUpdates true",
            )
        return ""
