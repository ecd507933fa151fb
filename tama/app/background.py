"""Work that nobody should wait for. The hook imports this, so it imports little."""

import _thread
import os
import sys
import time

from tama.base.files import append, discard
from tama.base.home import Home

GATHER_SECONDS = 45
"""Tool calls come in bursts, so their exchange waits this long for more."""
LOOK_SECONDS = 10
"""A look at the pet fetches news, unless an exchange was wished for within this time."""
PATIENCE, BRIEFLY = 60, 5
"""The seconds that git gets, in the background and where a turn's end waits for it."""
FORGOTTEN_SECONDS = GATHER_SECONDS + PATIENCE + 15
CARELESS = "sleep tail cat node npm bun python java ruby claude codex MainThread"
"""A container's first process is often one of these, which leave an orphan a zombie for good."""


def start(home: Home, *words: str) -> None:
    """Run `tama WORDS` in a process of its own, which outlives this one."""
    # -P, or a folder named tama in the working folder would be run instead.
    command = [sys.executable, "-P", "-m", "tama", *words]
    environment = os.environ | ({"TAMA_HOME": home.data} if home.data == home.config else {})
    if sys.platform == "linux":  # Importing subprocess would make the command a tenth slower.
        streams = [(os.POSIX_SPAWN_OPEN, n, os.devnull, os.O_RDWR, 0) for n in range(3)]
        try:
            pid = os.posix_spawn(
                command[0], command, environment, file_actions=streams, setsid=True
            )
        except NotImplementedError:
            pass  # A Python built to run on old systems too, such as conda's, has no `setsid` here.
        else:
            _thread.start_new_thread(os.waitpid, (pid, 0))
            return
    detach(command, env=environment)


def detach(
    command: list[str], *, env: dict[str, str] | None = None, cwd: str | None = None
) -> None:
    """Start a program that has none of this process's files, and no terminal."""
    import subprocess

    child = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=env,
        cwd=cwd,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    _thread.start_new_thread(child.wait, ())


def orphans_are_reaped() -> bool:
    try:
        with open("/proc/1/comm", encoding="utf-8", errors="replace") as file:
            return file.read().partition(" ")[0].strip("0123456789.\n") not in CARELESS.split()
    except OSError:
        return True


def wish_for_exchange(home: Home, *, urgent: bool) -> bool:
    """Leave word. Returns True if nobody is waiting to serve it, so that the caller must."""
    path = _wish(home)
    try:
        unserved = abs(time.time() - os.path.getmtime(path)) > FORGOTTEN_SECONDS
    except OSError:
        unserved = True
    if unserved:
        discard(path)
        append(path, b"!" * urgent)
    elif urgent:
        # Written over and never made, so the wish that has just been served does not come back.
        try:
            if not os.path.getsize(path):
                os.truncate(path, 1)
        except FileNotFoundError:
            pass  # The exchange is starting, and will take our news.
    return unserved


def forget_wish(home: Home) -> None:
    """An exchange is starting. A later wish needs a new one."""
    discard(_wish(home))


def is_urgent(kinds: list[str]) -> bool:
    """The keeper may be about to close the lid, or has just opened it."""
    return not {"turn_end", "session_start", "session_end"}.isdisjoint(kinds)


def has_been_quiet(home: Home) -> bool:
    """Whether nobody has asked for an exchange lately. Each wish dates the folder."""
    return abs(time.time() - os.path.getmtime(home.folder(home.sharing))) > LOOK_SECONDS


def wait_for_more(home: Home) -> None:
    """Until somebody is in a hurry, or long enough has passed."""
    path = _wish(home)
    for _ in range(4 * GATHER_SECONDS):
        if not os.path.exists(path) or os.path.getsize(path):
            break
        time.sleep(0.25)


def _wish(home: Home) -> str:
    return os.path.join(home.folder(home.sharing), "wanted")
