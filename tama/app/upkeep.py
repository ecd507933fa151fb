"""Keeping the save small, backed up and well."""

import os
import sqlite3
from contextlib import suppress

from tama.app import hemisphere
from tama.app.ledger import Ledger
from tama.base.errors import TamaError
from tama.sim.state import DAY
from tama.store import backups, journal, sessions
from tama.store import save as tables
from tama.store.database import DamageError, pulse
from tama.text.words import tr

LONG_PULSE = 50_000
"""Bytes. A shorter one, once emptied, could soon be as long as a kept status line remembers it."""
MET = "met_keeper"
"""A note in the save that its keeper has run tama at a keyboard, and been made the first offers."""


def tend(ledger: Ledger) -> None:
    """Prune and back up, once a day. Trouble here must not fail the command that met it."""
    # The day is UTC's, so that two processes in different zones agree on it.
    today = str(int(ledger.clock()) // DAY)
    meta = ledger.stored.meta
    if not ledger.is_writable:
        return
    with suppress(sqlite3.OperationalError, OSError, TamaError):
        sessions.sweep(ledger.home, ledger.clock())
        if meta.get("upkeep_day") == today:
            return
        with ledger.change(patience=0.25) as change:
            if change.save.get("upkeep_day") == today:
                return
            change.save.put("upkeep_day", today)
            if change.folding.world.zone_origin in ("", ledger.stored.origin):
                change.events += hemisphere.news(change.folding.world)
        prune(ledger)
        if pulse(ledger.home)[1] > LONG_PULSE:
            os.truncate(ledger.home.pulse, 0)
        back_up(ledger, "daily")


def note_meeting(ledger: Ledger) -> None:
    """A save that is busy or cannot be written gets the note another time."""
    with suppress(sqlite3.OperationalError, OSError), ledger.change(patience=0.25) as change:
        change.save.put(MET, "yes")


def share(ledger: Ledger, *, listening: bool = False, ending: bool = False) -> None:
    """Start an exchange if there is news to send. One who is `listening` wants the others' too.

    A process that is `ending` will not be there to reap the one that it starts.
    """
    stored, home = ledger.stored, ledger.home
    if "place" not in stored.meta or not stored.settings.enabled:
        return
    from tama.app import background, quiet_exchange

    with suppress(OSError):
        news = stored.meta.get("sent") != f"{stored.origin} {stored.world.has(stored.origin)}"
        if not (news or (listening and background.has_been_quiet(home))):
            return
        if ending and not background.orphans_are_reaped():
            from tama.sync.places import is_git

            if not is_git(stored.meta["place"]):  # That is slow, and waits for a turn's end.
                quiet_exchange.run(home, patience=0)
        elif background.wish_for_exchange(home, urgent=True):
            background.start(home, "sync", "--quiet")


def prune(ledger: Ledger) -> None:
    with ledger.change() as change:
        if change.save.get("place"):
            from tama.app import exchange
            from tama.sync import company

            exchange.settle(ledger, change, company.load(change.save))
        else:
            change.folding.settle()
        tables.prune_log(change.save.db)


def back_up(ledger: Ledger, reason: str) -> None:
    ledger.refresh()
    try:
        backups.take(ledger.home, reason)
    except DamageError:
        ledger.mend()
        backups.take(ledger.home, reason)


def check(ledger: Ledger) -> str:
    """Read the whole save, mend it if it is damaged, and describe it."""
    ledger.mend()
    home = ledger.home
    size, count = os.path.getsize(home.save) // 1000, len(backups.existing(home))
    text = tr("{path}: {size} kB, backups: {count}", path=home.save, size=size, count=count)
    if unread := ledger.read(lambda save: journal.count_set_aside(save.db)):
        text += tr("; unreadable events set aside: {count}", count=unread)
    return text
