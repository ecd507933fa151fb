"""A hook's way into the save. It adds plain rows, which the ledger decodes and numbers later."""

from __future__ import annotations

import os
import sqlite3
import time

from tama.base import quick_json
from tama.base.errors import TamaError
from tama.base.home import Home
from tama.store import spool
from tama.store.database import DamageError, Database, OlderFormatError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

FOLD_EVERY = 250
"""Events. Folding now and then keeps the next command quick for someone who rarely looks."""
_UNSTORABLE = (sqlite3.Error, OSError, DamageError, OlderFormatError, TamaError, ValueError)


def store(
    home: Home, events: list[spool.Arrival], now: float, complain: Callable[[Exception], None]
) -> tuple[dict[str, Any], bool]:
    """Returns the machine's settings, and whether it is time for the slower upkeep."""
    # Until the user's settings have been read, assume the most private ones.
    settings: dict[str, Any] = {"labels": "off"}
    try:
        with Database(home, write=bool(events), patience=0.5) as save:
            settings = quick_json.loads(save.get("settings") or "{}")
            settings |= {"shared": bool(save.get("place")), "read_at": now}
            if not events or not settings.get("enabled", True):
                return settings, False
            earlier = spool.waiting(home)
            rows = spool.store(save, earlier)
            rows += [save.insert(row, once or None) for row, once in events]
            today = str(int(now) // 86_400)
            if new_day := save.get("hook_day") != today:
                save.put("hook_day", today)
        spool.clear(home, earlier)
        return settings, new_day or any(row % FOLD_EVERY == 0 for row in rows if row)
    except _UNSTORABLE as error:
        first_ever = not os.path.exists(home.save) and not os.path.exists(home.backups)
        spool.put(home, events)
        if first_ever:
            return {}, True
        if isinstance(error, OlderFormatError):
            return settings, True
        if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            complain(error)
        return settings, False


def could_store(home: Home) -> str:
    """For `tama doctor`: goes a real event's way into the save, and adds no event."""
    try:
        with Database(home, write=True, patience=1) as save:
            save.put("probed", str(time.time()))
            enabled = quick_json.loads(save.get("settings") or "{}").get("enabled", True)
    except _UNSTORABLE as error:
        return str(error) or type(error).__name__
    return "stored" if enabled else "off"
