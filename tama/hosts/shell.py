"""The commands that the user types.

A payload is a line `STATUS MILLISECONDS [END]`, then the command. END is in microseconds since
the epoch, from the shells that can tell.
"""

import os
import time

from tama.hosts.host import Host
from tama.hosts.payload import Fields
from tama.hosts.session import Session, ToolCall
from tama.signals import Signal
from tama.text.words import later

STOPPED_BY_A_KEY = (130, 146, 148)  # Ctrl-C; Ctrl-Z on macOS and on Linux
HOOK_DELAY = 1.5
"""Without END, the seconds that may have passed between a command's end and this code."""

HOST = Host(
    later("Your shell"),
    style="shell",
    advice=later("Open a new terminal. The commands that you type there feed your pet."),
    sample=b"0 120\npytest -q",
)


def signals(raw: bytes) -> list[Signal]:
    figures, _, command = raw.decode(errors="replace").partition("\n")
    status, ms, *told = map(int, figures.split())
    began = (told[0] / 1e6 if told else time.time() - HOOK_DELAY) - ms / 1000
    call, user = ToolCall("", "shell", Fields({"command": command})), Session("", "")
    if status in STOPPED_BY_A_KEY or (call.line and call.line.main.name == "tama"):
        return user.says("prompt")
    (end,) = user.exits(call, status, ms=ms)
    elsewhere = "-C " in command or "(" in command
    if "push" in end.marks and not elsewhere and _nothing_pushed(began):
        end.marks = tuple(mark for mark in end.marks if mark != "push") or ("shell",)
    return [*user.says("prompt"), end]


def _nothing_pushed(since: float) -> bool:
    """A push with nothing to send succeeds too. One that sent something is in a ref's log."""
    with os.popen(f"git rev-parse --git-path logs/refs 2>{os.devnull}") as answer:
        logs = answer.read().rstrip("\n")
    return os.path.isdir(logs) and not any(
        _pushed(os.path.join(folder, name), since)
        for folder, _, names in os.walk(os.path.join(logs, "remotes"))
        for name in names
    )


def _pushed(log: str, since: float) -> bool:
    if os.path.getmtime(log) < since:
        return False
    with open(log, "rb") as file:
        return file.read().endswith(b"update by push\n")  # A pull moves the ref too.
