"""The hook's work, done by the plugin's running process, so that no event starts another."""

import os
import sqlite3
import time
from contextlib import suppress

from msgspec import Struct

from tama import hosts
from tama.app import background, intake, upkeep
from tama.app.ledger import Ledger
from tama.base.errors import TamaError
from tama.base.files import discard, names_in
from tama.base.home import Home
from tama.install import claims, disk, installer, sites
from tama.store import locks, sessions


class HookReport(Struct, tag="event"):
    """`payload` is the text that a hook would be given."""

    number: int
    at: float
    payload: str


class ClaimOffer(Struct):
    """To claim a session, the plugin writes a file named `prefix` and the first part of its id."""

    prefix: str


def take(home: Home, event: HookReport) -> None:
    locks.wait_for_hooks(home)  # The session's first events may have gone to them.
    kinds = intake.take(home, hosts.PLUGIN, event.payload.encode(), event.at)
    if background.is_urgent(kinds):
        with suppress(TamaError, OSError, sqlite3.Error):  # The next exchange carries it.
            upkeep.share(Ledger(home, may_restore=False), ending="session_end" in kinds)


def offer(home: Home) -> ClaimOffer | None:
    """There is an offer if Claude Code has tama's hooks, and each of them heeds a claim."""
    client = os.environ.get("CLAUDE_PID", "")
    if not (client.isdecimal() and _hooks_stand_back(home)):
        return None
    folder = home.folder(claims.folder(home))
    _sweep(folder)
    return ClaimOffer(os.path.join(folder, f"{client}."))


def _sweep(folder: str) -> None:
    """The claims that a crash has left. A container's may only seem to be dead, so not at once."""
    for name in names_in(folder):
        with suppress(OSError):
            holder = disk.read_text(path := os.path.join(folder, name)).strip()
            if time.time() - os.path.getmtime(path) > sessions.WHILE_ALIVE and not _lives(holder):
                discard(path)


def _hooks_stand_back(home: Home) -> bool:
    with suppress(TamaError, OSError):
        hooks = [part for part in installer.holding(sites.site_of("claude"), home) if part.is_hook]
        lines = [probe[-1] for part in hooks for probe in part.probes(disk.read_text(part.path))]
        return bool(lines) and all(line.startswith(claims.guard(home)) for line in lines)
    return False


def _lives(pid: str) -> bool:
    try:
        os.kill(int(pid), 0)
    except (OSError, ValueError):
        return False
    return True
