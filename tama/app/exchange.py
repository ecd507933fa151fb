"""One exchange with the shared place: take in the others' news, and leave ours."""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from msgspec import Struct
from msgspec.structs import replace

from tama.app import background, receiving, sending
from tama.app.ledger import Change, Ledger
from tama.app.receiving import Delivery, Receiver, fingerprint
from tama.base.errors import TamaError
from tama.base.files import lock_file
from tama.base.home import Home
from tama.sim.state import HOUR
from tama.store import workouts
from tama.store.save import read_world
from tama.sync import company as companies
from tama.sync.company import Company
from tama.sync.parcels import Machine
from tama.sync.places import MeetingPlace
from tama.sync.reach import place_at
from tama.text.safe import clean
from tama.text.words import later, tr

SPEAKS_EVERY = 6 * HOUR
"""With no news it still says now and then that it is there, so that the others can move on."""
ODD_ONE_OUT = later(
    "This machine has other rules or an older tama than the first one. It keeps recording, and "
    "follows their checkpoints. Give them the same version and overlays."
)
_SYSTEMS = {"darwin": "macOS", "win32": "Windows", "linux": "Linux"}


class Report(Struct, frozen=True):
    company: Company
    skipped: dict[str, str]


def address(ledger: Ledger) -> str:
    """Empty while the pet is not shared."""
    return ledger.stored.meta.get("place", "")


def run(ledger: Ledger, *, attended: bool = False, patience: float = background.PATIENCE) -> Report:
    """A failure is remembered for `doctor`, and raised."""
    with turn(ledger.home, patience):
        background.forget_wish(ledger.home)
        if not (where := address(ledger)):  # It has left while we waited.
            return Report(Company(), {})
        try:
            return trade(ledger, place_at(where, ledger.home, attended=attended, patience=patience))
        except OSError as error:
            why = f"{error.filename or where}: {error.strerror}"
        except TamaError as error:
            why = str(error)
        _remember_failure(ledger, why)
        raise TamaError(why)


@contextmanager
def turn(home: Home, patience: float = background.PATIENCE) -> Iterator[None]:
    """One process at a time exchanges, joins or leaves."""
    try:
        lock = lock_file(os.path.join(home.folder(home.sharing), "exchanging"), patience)
    except sqlite3.OperationalError:
        raise TamaError(tr("Another exchange is still running")) from None
    with closing(lock):
        yield


def trade(ledger: Ledger, place: MeetingPlace, *, leaving: bool = False) -> Report:
    """The save is never locked while the place is read or written, which can take long."""
    company = companies.from_meta(ledger.stored.meta.get("company", ""))
    delivery = receiving.collect(place, company.taken)
    if leaving or delivery.parcels or _has_news(ledger, company, delivery):
        _receive(ledger, company, delivery)
        _send(ledger, company, delivery, place, leaving)
    return Report(company, delivery.skipped)


def settle(ledger: Ledger, change: Change, company: Company) -> None:
    """Move the checkpoint up to where every machine has been heard."""
    if company.leads_or_agrees(_me(ledger, change, company)):
        change.folding.settle(company.complete_until(change.folding.world, change.folding.now.at))


def _has_news(ledger: Ledger, company: Company, delivery: Delivery) -> bool:
    me, name = company.me, ledger.stored.origin
    return (
        not me
        or (company.origin, me.last) != (name, ledger.world.has(name))
        or not 0 <= ledger.clock() - me.heard < SPEAKS_EVERY
        or bool(company.failing_since or company.newer_seen != delivery.newer)
        or not company.sent.keys() <= delivery.whole
        or company.things != ledger.read(lambda save: sending.things_version(save, ledger))
    )


def _receive(ledger: Ledger, company: Company, delivery: Delivery) -> None:
    with ledger.change() as change:
        change.folding.take()
        receiver = Receiver(ledger, change, company, delivery)
        receiver.part_from_twin()
        receiver.hear_machines()
        # With events first, our own checkpoint often gets as far as theirs, and spares a replay.
        receiver.take_events()
        settle(ledger, change, company)
        agrees = company.leads_or_agrees(_me(ledger, change, company))
        receiver.take_checkpoints(yielding=not agrees)
        receiver.take_events()

        had = workouts.fingerprint(change.save.db)
        all_sent = company.things == sending.things_version(change.save, ledger)
        receiver.take_workouts()
        if all_sent:  # What has only been received need not be sent back.
            company.things = sending.things_version(change.save, ledger)
        if workouts.fingerprint(change.save.db) != had:
            from tama.app import training

            training.refresh_in(ledger, change)
        companies.store(change.save, company)


def _send(
    ledger: Ledger, company: Company, delivery: Delivery, place: MeetingPlace, leaving: bool
) -> None:
    with ledger.change() as change:
        change.folding.take()
        me, name = replace(_me(ledger, change, company), left=leaving), change.folding.now.origin
        said = company.me
        # Saying the same again, only later, would give the others a file to fetch for nothing.
        if said and 0 <= me.heard - said.heard < SPEAKS_EVERY:
            me = said if replace(me, heard=said.heard) == said else me
        leftovers = _leftovers(change, company, delivery) if company.leads_or_agrees(me) else []
        if leftovers:  # Their workouts must stay in the place, for the next machine to join.
            company.things = ""
        dispatch = sending.prepare(ledger, change, company, me, delivery.whole)
    ours = {each for each in delivery.listing if each.startswith(f"{name}.")}
    if dispatch.changed:
        place.publish(name, dispatch.changed, gone=ours - dispatch.versions.keys())
    place.tidy(leftovers)
    company.me, company.origin, company.failing_since = me, name, 0
    company.sent, company.things = dispatch.versions, dispatch.things
    with ledger.change() as change:
        companies.store(change.save, company)
        change.save.put("trouble", "" if company.leads_or_agrees(me) else tr(ODD_ONE_OUT))
        change.save.put("sent", f"{name} {me.last}")


def _leftovers(change: Change, company: Company, delivery: Delivery) -> list[str]:
    """The files of machines that are gone, such as old containers, once we have all of each."""
    names = []
    for origin in company.gone(read_world(change.save.db, "checkpoint"), change.folding.now.at):
        theirs = [name for name in delivery.listing if name.startswith(f"{origin}.")]
        if all(company.taken.get(name) == delivery.listing[name].stamp for name in theirs):
            names += theirs
    return names


def _remember_failure(ledger: Ledger, why: str) -> None:
    with ledger.change() as change:
        company = companies.load(change.save)
        company.failing_since = company.failing_since or change.folding.now.at
        companies.store(change.save, company)
        since = time.strftime("%Y-%m-%d %H:%M", time.localtime(company.failing_since))
        news = tr("Sync has been failing since {time}: {why}", time=since, why=clean(why))
        change.save.put("trouble", news)


def _me(ledger: Ledger, change: Change, company: Company) -> Machine:
    now = change.folding.now
    return Machine(
        system=_SYSTEMS.get(sys.platform, "Unix"),
        heard=now.at,
        last=change.folding.world.has(now.origin),
        rules=fingerprint(ledger.library.book),
        joined_at=company.joined_at,
    )
