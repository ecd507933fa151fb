"""The commands that the user types. A payload is `STATUS MILLISECONDS`, then the command line."""

import os
import time

from tama.events import Signal
from tama.hosts.host import Host
from tama.hosts.payload import Fields
from tama.hosts.session import Call, Session
from tama.text.words import later

STOPPED_BY_A_KEY = (130, 146, 148)  # Ctrl-C; Ctrl-Z on macOS and on Linux
NEVER_STARTED = (126, 127)
HOOK_DELAY = 0.5
"""Seconds that may have passed between a command's end and this code."""

HOST = Host(
    later("Your shell"),
    style="shell",
    advice=later("Open a new terminal. The commands that you type there feed your pet."),
    sample=b"0 120\npytest -q",
)


def signals(raw: bytes) -> list[Signal]:
    figures, _, command = raw.decode(errors="replace").partition("\n")
    status, ms = map(int, figures.split())
    call, user = Call("", "shell", Fields({"command": command})), Session("", "")
    if status in STOPPED_BY_A_KEY or call.label == "tama":
        return user.says("prompt")
    (end,) = user.ends(call, status != 0, ms=ms)
    if status in NEVER_STARTED:
        end.marks = ("error",)
    elsewhere = "-C " in command or "(" in command
    if "push" in end.marks and not elsewhere and _remotes_unmoved(ms / 1000 + HOOK_DELAY):
        end.marks = tuple(mark for mark in end.marks if mark != "push") or ("shell",)
    return [*user.says("prompt"), end]


def _remotes_unmoved(seconds: float) -> bool:
    """A push with nothing to send succeeds too. One that sent something is in a ref's log."""
    since = time.time() - seconds
    with os.popen("git rev-parse --git-path logs/refs 2>/dev/null") as answer:
        logs = answer.read().rstrip("\n")
    return os.path.isdir(logs) and not any(
        os.path.getmtime(os.path.join(folder, name)) >= since
        for folder, _, names in os.walk(os.path.join(logs, "remotes"))
        for name in names
    )
