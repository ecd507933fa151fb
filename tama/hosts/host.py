"""How a host says where its hooks go. It is plain data, since the hook imports it too."""

from __future__ import annotations

import os
import sys

from tama import hosts
from tama.base.files import names_in
from tama.base.home import Home, find_home

SIGNATURE = "hooks/hook.py"
"""In every command that tama installs."""


class Host:
    """
    title:     its name for people
    style:     how hooks are given to it: a row of `install.styles.STYLES`
    folder:    its own folder, under the user's home
    variable:  the environment variable that moves it; `{}` in `moved` stands for the value
    hooks:     the file or folder in there that takes the hooks
    workspace: where they go in one project instead, if the host has such a place
    programs:  commands that show it is installed, as its folder does
    headless:  words on such a command's line that say that nobody is at it
    pid_variable: where it tells its hooks its process id
    status_file:  where, in its folder, it says what the process `{}` is doing
    entry:     what each hook's entry in a settings file has besides the command
    timeouts:  the `timeout` of the entries for these events, where the host's own is too short
    asks_trust: it runs a changed hook only once the user has trusted it again
    answer:    what it must be told after each event
    comments:  its settings may have comments
    windows:   the shell that runs its hooks on Windows: `powershell`, or `either` that or Git Bash
    advice:    what the user must still do once the hooks are in, unless that is to restart it
    sample:    the payload of a passing test run, for `tama doctor` and the benchmarks
    """

    def __init__(
        self,
        title: str,
        *,
        style: str,
        sample: bytes,
        folder: str = "",
        variable: str = "",
        moved: str = "{}",
        hooks: str = "",
        workspace: str = "",
        programs: tuple[str, ...] = (),
        headless: tuple[str, ...] = (),
        pid_variable: str = "",
        status_file: str = "",
        events: tuple[str, ...] = (),
        entry: dict[str, object] | None = None,
        timeouts: dict[str, int] | None = None,
        asks_trust: bool = False,
        answer: str = "",
        comments: bool = False,
        windows: str = "powershell",
        advice: str = "",
    ) -> None:
        self.title, self.style, self.sample = title, style, sample
        self.folder, self.variable, self.moved = folder, variable, moved
        self.hooks, self.workspace, self.programs = hooks, workspace, programs
        self.headless, self.pid_variable, self.status_file = headless, pid_variable, status_file
        self.events, self.entry, self.answer = events, entry or {}, answer
        self.timeouts, self.asks_trust = timeouts or {}, asks_trust
        self.comments, self.windows, self.advice = comments, windows, advice

    def own_folder(self, *, moved: bool = True) -> str:
        elsewhere = moved and os.environ.get(self.variable)
        folder = self.moved.format(elsewhere) if elsewhere else _in_home(self.folder)
        return os.path.abspath(os.path.expanduser(folder))

    def hooks_path(self, *, moved: bool = True) -> str:
        return os.path.normpath(os.path.join(self.own_folder(moved=moved), self.hooks))


def _in_home(folder: str) -> str:
    """Documents may be `~/Dokumente` or in OneDrive, so the system is asked, as Cline asks it."""
    if (below := folder.removeprefix("Documents")) == folder:
        return f"~/{folder}"
    import shutil
    import subprocess

    import platformdirs

    documents = platformdirs.user_documents_dir() if sys.platform == "win32" else ""
    if sys.platform == "linux" and shutil.which("xdg-user-dir"):
        asked = subprocess.run(["xdg-user-dir", "DOCUMENTS"], capture_output=True, check=False)
        documents = os.fsdecode(asked.stdout).strip()
        # With no Documents folder set, the system answers with the home folder. Use that only if
        # the host has already made its own folder there.
        if documents.rstrip("/") == os.path.expanduser("~") and not os.path.isdir(
            documents + below
        ):
            documents = ""
    return (documents or "~/Documents") + below


def calls_tama(path: str, host: str) -> bool:
    """Whether the file holds tama's hook for that host. Some hosts run one another's hooks."""
    return f"{SIGNATURE} {host} ".encode() in _read(path).replace(b"'", b"")


def home_for(host: str, data: str, config: str) -> Home:
    """The home of a script that a host runs, which was installed with `data` and `config`.

    An open agent remembers its hooks after `tama uninstall --purge`. So where there is no pet, they
    begin one only if the host's files still hold them, as when those are copied to a new machine.
    """
    home = find_home() if os.environ.get("TAMA_HOME") else Home(data, config)
    home.may_begin = not home.is_in_use() and (Home(data, config).is_in_use() or _is_hooked(host))
    return home


def _is_hooked(host: str) -> bool:
    about = hosts.module(host).HOST
    if not about.hooks:
        return False
    path = about.hooks_path()
    files = [os.path.join(path, name) for name in names_in(path)] if os.path.isdir(path) else [path]
    return any(SIGNATURE.encode() in _read(file) for file in files)


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""
