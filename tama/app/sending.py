"""What this machine leaves in the shared place."""

import os
from collections.abc import Callable
from functools import partial

import msgspec
from msgspec import Struct

from tama.app.ledger import Change, Ledger
from tama.app.receiving import fingerprint
from tama.content.loader import stamp
from tama.occasions import MILESTONES
from tama.sim.events import Event
from tama.sim.state import World
from tama.store import journal, workouts
from tama.store import save as tables
from tama.store.save import Save
from tama.sync.company import Company
from tama.sync.parcels import BUNDLE_EVENTS, Bundle, Checkpoint, Machine, Now, Parcel, Things, pack


class Dispatch(Struct):
    things: str
    changed: dict[str, bytes] = {}
    versions: dict[str, str] = {}
    """For every file that this machine now has there, a digest of what it was made from."""


def prepare(
    ledger: Ledger, change: Change, company: Company, me: Machine, there: set[str]
) -> Dispatch:
    """Only the files that differ from those `there` are made. `.now` goes last."""
    save, origin = change.save, change.folding.now.origin
    dispatch = Dispatch(things_version(save, ledger))

    def offer(kind: str | int, make: Callable[[], Parcel], version: str | None) -> None:
        """With no version, the file stays as it was last sent, if it ever was."""
        name = f"{origin}.{kind}"
        if version := version or company.sent.get(name):
            dispatch.versions[name] = version
            if company.sent.get(name) != version or name not in there:
                dispatch.changed[name] = pack(make())

    checkpoint = tables.read_world(save.db, "checkpoint")
    # Even on other rules: work that was settled while it was alone is nowhere else.
    is_needed = company.leads_or_agrees(me) or checkpoint.has(origin) > company.held
    offer("pet", partial(_pet, save, checkpoint), fingerprint(checkpoint) if is_needed else None)

    is_needed = company.things != dispatch.things or not any(".things" in name for name in there)
    offer("things", partial(_things, save, ledger), dispatch.things if is_needed else None)

    full_bundles = me.last // BUNDLE_EVENTS
    for number in range(checkpoint.has(origin) // BUNDLE_EVENTS, full_bundles):
        offer(number, partial(_bundle, save, origin, number), "full")

    events = journal.between(save.db, origin, full_bundles * BUNDLE_EVENTS, me.last)
    events += _unpublished(change, company, there)
    offer("now", partial(Now, me, events), fingerprint([me, len(events)]))
    return dispatch


def things_version(save: Save, ledger: Ledger) -> str:
    theme = str(tables.read_settings(save.db).get("theme", ""))
    files = stamp([os.path.join(ledger.home.themes, f"{theme}.toml")])
    return fingerprint([workouts.fingerprint(save.db), theme, files])


def _pet(save: Save, checkpoint: World) -> Checkpoint:
    log = tables.read_settled_log(save.db)
    return Checkpoint(checkpoint, [entry for entry in log if entry.occasion in MILESTONES])


def _things(save: Save, ledger: Ledger) -> Things:
    from tama.app import training, user_files

    theme, history = ledger.settings.theme, msgspec.to_builtins(training.read_history(save))
    files = {
        name: text
        for name, text in user_files.own_files(ledger.home).items()
        if user_files.is_overlay(name) or name == f"themes/{theme}.toml"
    }
    return Things(history, theme, files)


def _bundle(save: Save, origin: str, number: int) -> Bundle:
    after = number * BUNDLE_EVENTS
    return Bundle(journal.between(save.db, origin, after, after + BUNDLE_EVENTS))


def _unpublished(change: Change, company: Company, there: set[str]) -> list[Event]:
    """Events under a name that has no file there, as after a copy, a restore or a lost place."""
    events = []
    for origin, last in journal.reach(change.save.db).items():
        machine = company.others.get(origin)
        published = machine.last if machine and f"{origin}.now" in there else 0
        if origin != change.folding.now.origin and last > published:
            events += journal.between(change.save.db, origin, published, last)
    return events
