"""What the commands that touch the pet have in common."""

import sqlite3
from contextlib import suppress

from tama.app.ledger import Ledger
from tama.app.watcher import remark_of
from tama.base.errors import TamaError
from tama.cli import console
from tama.cli.command import Args
from tama.occasions import Occasion
from tama.pages import summary
from tama.sim import tips
from tama.sim.events import TipRead
from tama.sim.life import latest_pet
from tama.sim.log import Entry
from tama.sim.state import Pet
from tama.text.words import tr
from tama.view.wording import TIPS


def switched_off() -> str:
    return tr("tama is switched off; tama config enabled on brings it back")


def switched_on(args: Args) -> Ledger:
    """The ledger, for a command that records something."""
    ledger: Ledger = args.ledger
    if not ledger.settings.enabled:
        raise TamaError(switched_off())
    return ledger


def living_pet(ledger: Ledger) -> Pet:
    world = ledger.present()
    if world.pet is None:
        raise TamaError(summary.departed(latest_pet(world).identity.name))
    return world.pet


def relay(ledger: Ledger, entries: list[Entry]) -> None:
    """Print what the pet said, if it is here to say it."""
    for entry, remark in zip(entries, map(remark_of, entries), strict=True):
        if entry.occasion in (Occasion.KEEPSAKE, Occasion.HOME, Occasion.LONG_ABSENCE):
            from tama.pages.log import describe

            console.say(describe(entry, ledger.library).text)
        if remark.said and ledger.world.pet:
            console.show([summary.says(ledger.world.pet.identity.name, remark)])


def give_tips(ledger: Ledger) -> None:
    """A save that is busy or cannot be written keeps them for another time."""
    if not ledger.settings.enabled or not ledger.is_writable:
        return
    for tip in tips.due(ledger.present(), ledger.rules):
        with suppress(sqlite3.OperationalError, OSError):
            with ledger.change(patience=0.25) as change:
                change.events.append(TipRead(tip))
            console.say(tr(TIPS[tip][0]))
