"""Finding a host's process from its hook, and telling later whether it is still there.

Process ids are used again, and mean nothing in another container, so a process is known by its
id, its start time and where it runs. Linux tells these in `/proc` and macOS with `ps`. Windows
tells nothing that is cheap enough to ask for.
"""

from __future__ import annotations

import os
import sys
import time

Kin = tuple[int, ...]
"""The ids of the processes that started a hook, the nearest first."""

GENERATIONS = 4
"""A hook runs under a shell or two, and sometimes a script."""


class Process:
    def __init__(self, pid: int, parent: int, started: str, words: list[str]) -> None:
        self.pid, self.parent, self.started, self.words = pid, parent, started, words

    def runs(self, programs: tuple[str, ...]) -> bool:
        """As itself, or as the script that an interpreter such as `node` was given."""
        names = [word for word in self.words if not word.startswith("-")][:2]
        if names and not os.path.basename(names[0]).startswith(("node", "bun")):
            del names[1:]
        return any(os.path.basename(name).partition(".")[0] in programs for name in names)


def host_of(kin: Kin, programs: tuple[str, ...]) -> Process | None:
    """The nearest of these processes and their ancestors that runs one of the programs."""
    for pid in kin:
        for _ in range(GENERATIONS):
            if not (process := look_up(pid)):
                break
            if process.runs(programs):
                return process
            pid = process.parent
    return None


def look_up(pid: int) -> Process | None:
    if pid <= 1 or sys.platform == "win32":
        return None
    if sys.platform != "linux":
        told = _ps(pid, "ppid=,command=")
        return Process(pid, int(told[0]), "", told[1:]) if told else None
    if not (status := _status(pid)):
        return None
    words = os.fsdecode(_read(f"/proc/{pid}/cmdline")).split("\0")
    return Process(pid, int(status[1]), status[19], words)


def identify(process: Process) -> str:
    return f"{process.pid} {process.started} {_where()}"


def pid_of(identity: str) -> int:
    return int(identity.partition(" ")[0])


def is_alive(identity: str) -> bool | None:
    """None when that cannot be seen from here."""
    pid, started, where = identity.split(" ", 2) if identity else ("", "", "")
    if not pid or sys.platform == "win32" or where != _where():
        return None
    if sys.platform == "linux":
        return _status(int(pid))[19:20] == [started]
    try:
        os.kill(int(pid), 0)
    except OSError:
        return False
    return True


def terminal_of(identity: str) -> str:
    """The device that a living process draws on, if it has one."""
    if not is_alive(identity):
        return ""
    pid = pid_of(identity)
    if sys.platform == "linux":
        device = os.path.realpath(f"/proc/{pid}/fd/1")
    else:
        device = "/dev/" + "".join(_ps(pid, "tty="))
    return device if device.startswith(("/dev/pts/", "/dev/tty")) else ""


def began_a_command(identity: str, since: float) -> bool:
    """Whether a living process has a child from after then, in a session of its own.

    That is how a host runs the agent's commands, and not how it runs hooks or servers.
    """
    if not is_alive(identity):
        return False
    pid = pid_of(identity)
    if sys.platform == "linux":
        children = _read(f"/proc/{pid}/task/{pid}/children").decode().split()
    else:
        with os.popen(f"pgrep -P {pid} 2>/dev/null") as answer:
            children = answer.read().split()
    leaders = (child for child in map(int, children) if os.getsid(child) == child)
    return any(_age(child) < time.time() - since for child in leaders)


def _age(pid: int) -> float:
    """In seconds, and never too few. Raises ValueError if the process has gone."""
    if sys.platform == "linux":
        ticks = int("".join(_status(pid)[19:20]))
        return time.clock_gettime(time.CLOCK_BOOTTIME) - ticks / os.sysconf("SC_CLK_TCK")
    parts = "".join(_ps(pid, "etime=")).replace("-", ":").split(":")[::-1]
    return 1 + sum(
        int(part) * unit for part, unit in zip(parts, (1, 60, 3600, 86400), strict=False)
    )


def _where() -> str:
    """A data folder may be shared with a container, or with another machine."""
    if sys.platform != "linux":
        return sys.platform
    try:
        return f"{os.uname().nodename} {os.readlink('/proc/self/ns/pid')}"
    except OSError:
        return ""


def _status(pid: int) -> list[str]:
    """The fields after its name. There are none once it has ended, even if nobody has noticed."""
    fields = _read(f"/proc/{pid}/stat").rpartition(b")")[2].decode().split()
    return [] if fields[:1] == ["Z"] else fields


def _ps(pid: int, columns: str) -> list[str]:
    with os.popen(f"ps -o {columns.replace(',', ' -o ')} -p {pid} 2>/dev/null") as answer:
        return answer.read().split()


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", 0) as file:
            return file.read(4096)
    except OSError:
        return b""
