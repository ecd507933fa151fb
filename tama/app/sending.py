"""What this machine leaves in the shared place."""

import os
from collections.abc import Callable

import msgspec
from msgspec import Struct

from tama.app import training, transfer
from tama.app.ledger import Change, Ledger
from tama.app.receiving import fingerprint
from tama.content.loader import stamp
from tama.sim.log import MILESTONES, Entry
from tama.store import journal, workouts
from tama.store import save as tables
from tama.store.save import Save
from tama.sync.company import Company
from tama.sync.parcels import BUNDLE_EVENTS, Bundle, Checkpoint, Machine, Now, Parcel, Things, pack


class Dispatch(Struct):
    changed: dict[str, bytes] = {}
    sent: dict[str, str] = {}
    """For every file that this machine now has there, a digest of what it was made from."""


def prepare(
    change: Change, ledger: Ledger, company: Company, me: Machine, there: set[str], *, agrees: bool
) -> Dispatch:
    """Only the files that differ from those `there` are made."""
    save, origin, dispatch = change.save, change.folding.now.origin, Dispatch()

    def offer(kind: str, source: str, make: Callable[[], Parcel]) -> None:
        name = f"{origin}.{kind}"
        dispatch.sent[name] = source
        if company.sent.get(name) != source or name not in there:
            dispatch.changed[name] = pack(make())

    checkpoint = tables.read_world(save.db, "checkpoint")
    pet = company.sent.get(f"{origin}.pet")
    if agrees or pet:
        source = pet if pet and not agrees else fingerprint(checkpoint)
        offer("pet", source, lambda: Checkpoint(checkpoint, _milestones(save)))
    # A machine that has only received things has nothing to add to them.
    things = things_source(save, ledger)
    if f"{origin}.things" in there or company.sent.get("things") != things:
        news = company.sent.get("things") != things
        source = things if news else company.sent.get(f"{origin}.things", "")
        offer("things", source, lambda: _things(save, ledger))
    dispatch.sent["things"] = things

    last_bundle = me.last // BUNDLE_EVENTS
    for number in range(checkpoint.has(origin) // BUNDLE_EVENTS, last_bundle):

        def bundle(first: int = number * BUNDLE_EVENTS) -> Parcel:
            return Bundle(journal.between(save.db, origin, first, first + BUNDLE_EVENTS))

        offer(str(number), "", bundle)
    events = journal.between(save.db, origin, last_bundle * BUNDLE_EVENTS, me.last)
    # A folder that has been copied or restored has events under a name that nobody publishes.
    for other, share in change.folding.world.shares.items():
        published = company.others[other].last if other in company.others else 0
        if other != origin and share.number > max(published, checkpoint.has(other)):
            events += journal.between(save.db, other, published, share.number)
    offer("now", fingerprint([me, len(events)]), lambda: Now(me, events))
    return dispatch


def things_source(save: Save, ledger: Ledger) -> str:
    theme = ledger.settings.theme
    files = stamp([os.path.join(ledger.home.themes, f"{theme}.toml")])
    return fingerprint([workouts.fingerprint(save.db), theme, files])


def _things(save: Save, ledger: Ledger) -> Things:
    theme, history = ledger.settings.theme, msgspec.to_builtins(training.read_history(save))
    files = {
        name: text
        for name, text in transfer.own_files(ledger.home).items()
        if transfer.is_overlay(name) or name == f"themes/{theme}.toml"
    }
    return Things(history, theme, files)


def _milestones(save: Save) -> list[Entry]:
    return [entry for entry in tables.read_settled_log(save.db) if entry.occasion in MILESTONES]
