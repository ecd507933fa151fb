"""One pet on several machines: joining a shared place, exchanging with it, and leaving it."""

import sys
import time
from contextlib import closing

from msgspec import Struct
from msgspec.structs import replace

from tama.app import receiving, sending, training, upkeep
from tama.app.ledger import Change, Ledger
from tama.app.receiving import Delivery, Receiver, fingerprint
from tama.base.errors import TamaError
from tama.base.files import lock_file
from tama.sim.events import Arrival, Pause
from tama.sim.state import HOUR, World
from tama.store import journal, origin, recovery, workouts
from tama.store import save as tables
from tama.sync import company as companies
from tama.sync.company import Company
from tama.sync.parcels import Checkpoint, Machine, Now, Things
from tama.sync.places import Place, place_at
from tama.text.safe import clean
from tama.text.words import later, tr

SPEAKS_EVERY = 6 * HOUR
"""With no news it still says now and then that it is there, so that the others can move on."""
GIT_PATIENCE = 60
ODD_ONE_OUT = later(
    "This machine has other rules or an older tama than the first one. It keeps recording, and "
    "follows their checkpoints. Give them the same version and overlays."
)
_SYSTEMS = {"darwin": "macOS", "win32": "Windows", "linux": "Linux"}


class Report(Struct, frozen=True):
    company: Company
    skipped: dict[str, str]
    agrees: bool
    """It plays by the rules that hold there."""


def address(ledger: Ledger) -> str:
    """Empty while the pet is not shared."""
    return ledger.stored.meta.get("place", "")


def company_of(ledger: Ledger) -> Company:
    return companies.from_meta(ledger.stored.meta.get("company", ""))


def join(ledger: Ledger, where: str, delivery: Delivery) -> None:
    """Bring home the pet that is there, or else put ours there."""
    parcels = delivery.parcels.values()
    has_pet = any(isinstance(parcel, Checkpoint) for parcel in parcels)
    if delivery.newer or (not has_pet and any(isinstance(parcel, Now) for parcel in parcels)):
        why = next(iter(delivery.skipped.values()), tr("it is cut short, or still on its way"))
        raise TamaError(tr("The pet that is there cannot be read: {why}", why=why))
    # An egg that is laid only now is nobody's pet.
    if not (is_new := recovery.is_new(ledger.home)):
        upkeep.back_up(ledger, "sync")
    with ledger.change() as change:
        company = Company(joined_at=change.folding.now.at)
        change.folding.take([Pause(False)])
        resident = change.folding.world
        change.folding.restart_from(resident)
        change.save.put("place", where)
        if has_pet:
            _move_in(ledger, change, company, delivery, None if is_new else resident)
        companies.store(change.save, company)
    if has_pet:
        training.refresh(ledger)
    upkeep.back_up(ledger, "arrival")


def things_of(delivery: Delivery) -> Things:
    """The theme and overlays that a machine gets when it joins: those of the first to be there."""
    joined = {
        name.replace(".now", ".things"): parcel.machine.joined_at
        for name, parcel in delivery.parcels.items()
        if isinstance(parcel, Now)
    }
    found = (delivery.parcels.get(name) for name in sorted(joined, key=joined.__getitem__))
    return next((each for each in found if isinstance(each, Things)), Things({}, "", {}))


def exchange(ledger: Ledger, *, attended: bool = False, patience: float = GIT_PATIENCE) -> Report:
    """Take in the others' news and leave ours. A failure is remembered, and raised."""
    home = ledger.home
    with closing(lock_file(home.folder(home.sharing) + "/exchanging", patience)):
        try:
            place = place_at(address(ledger), home, attended=attended, patience=patience)
            return _exchange(ledger, place)
        except (TamaError, OSError) as error:
            why = (
                f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else str(error)
            )
            with ledger.change() as change:
                company = companies.load(change.save)
                company.failing_since = company.failing_since or change.folding.now.at
                companies.store(change.save, company)
                since = time.strftime("%Y-%m-%d %H:%M", time.localtime(company.failing_since))
                news = tr("Sync has been failing since {time}: {why}", time=since, why=clean(why))
                change.save.put("trouble", news)
            raise TamaError(why) from None


def leave(ledger: Ledger, *, attended: bool) -> bool:
    """Keep the whole pet here. Returns whether the others could be told."""
    try:
        place = place_at(address(ledger), ledger.home, attended=attended, patience=GIT_PATIENCE)
        told = bool(_exchange(ledger, place, leaving=True))
    except (TamaError, OSError):
        told = False
    with ledger.change() as change:
        change.save.db.execute(
            "DELETE FROM meta WHERE key IN ('place', 'company', 'sent', 'trouble')"
        )
        change.events.append(Pause(not ledger.settings.enabled))
    return told


def settle(ledger: Ledger, change: Change, company: Company) -> None:
    """Move the checkpoint up to where every machine has been heard."""
    if company.leads_or_agrees(_me(ledger, change, company)):
        change.folding.settle(company.complete_until(change.folding.world, change.folding.now.at))


def trouble(ledger: Ledger) -> str:
    """A sentence for the keeper, if exchanges have been failing or this machine is the odd one."""
    return ledger.stored.meta.get("trouble", "")


def _move_in(
    ledger: Ledger, change: Change, company: Company, delivery: Delivery, resident: World | None
) -> None:
    """Start again from the shared checkpoint, under a new name, and let the resident join that."""
    db, folding = change.save.db, change.folding
    _rename(ledger, change)
    folding.world = World()
    tables.write_world(db, folding.world, "checkpoint")
    if resident is None:
        db.execute("DELETE FROM log")
    receiver = Receiver(change, company, delivery, ledger.library.book)
    receiver.hear_machines()
    receiver.take_checkpoints(yielding=False)
    if not folding.world.generation:
        raise TamaError(tr("The pet that is there cannot be read: {why}", why=tr("it is damaged")))
    receiver.take_events()
    receiver.take_workouts()
    # It may have joined by a clock that is behind, but it is not the first.
    company.joined_at = max(
        [company.joined_at, *(m.joined_at + 1 for m in company.others.values())]
    )
    things = things_of(delivery)
    change.set({"theme": ledger.settings.theme or things.theme})
    if resident:
        change.events.append(Arrival(resident, guest=True))
    else:
        company.sent["things"] = sending.things_source(change.save, ledger)


def _exchange(ledger: Ledger, place: Place, *, leaving: bool = False) -> Report:
    company = company_of(ledger)
    delivery = receiving.collect(place, company.taken)
    foreign = any(not name.startswith(company.origin) for name in delivery.parcels)
    if not (leaving or foreign or _has_news(ledger, company, delivery)):
        assert company.me
        return Report(company, delivery.skipped, company.leads_or_agrees(company.me))
    with ledger.change() as change:
        company = companies.load(change.save)
        trained = _receive(ledger, change, company, delivery)
        companies.store(change.save, company)
    if trained:
        training.refresh(ledger)
    with ledger.change() as change:
        change.folding.take()
        me, name = replace(_me(ledger, change, company), left=leaving), change.folding.now.origin
        if company.me and me.heard - company.me.heard in range(SPEAKS_EVERY):
            me = company.me if replace(me, heard=company.me.heard) == company.me else me
        agrees, there = company.leads_or_agrees(me), delivery.listing.keys() - delivery.skipped
        dispatch = sending.prepare(change, ledger, company, me, there, agrees=agrees)
    ours = {each for each in delivery.listing if each.startswith(f"{name}.")}
    if dispatch.changed:
        place.publish(name, dispatch.changed, ours - dispatch.sent.keys())
    company = replace(company, me=me, origin=name, sent=dispatch.sent, failing_since=0)
    with ledger.change() as change:
        companies.store(change.save, company)
        change.save.put("trouble", "" if agrees else tr(ODD_ONE_OUT))
        change.save.put("sent", f"{name} {me.last}")
    return Report(company, delivery.skipped, agrees)


def _has_news(ledger: Ledger, company: Company, delivery: Delivery) -> bool:
    me, name = company.me, ledger.stored.origin
    return (
        not me
        or (company.origin, me.last) != (name, ledger.world.has(name))
        or not 0 <= ledger.clock() - me.heard < SPEAKS_EVERY
        or bool(company.failing_since or company.newer_seen != delivery.newer)
        or not company.sent.keys() - {"things"} <= delivery.listing.keys() - delivery.skipped
        or company.sent.get("things") != ledger.read(lambda s: sending.things_source(s, ledger))
    )


def _receive(ledger: Ledger, change: Change, company: Company, delivery: Delivery) -> bool:
    """Returns whether workouts came."""
    change.folding.take()
    _part_from_twin(ledger, change, company, delivery)
    receiver = Receiver(change, company, delivery, ledger.library.book)
    receiver.hear_machines()
    # With the events first, our own checkpoint often gets as far as theirs, which spares a replay.
    receiver.take_events()
    settle(ledger, change, company)
    receiver.take_checkpoints(yielding=not company.leads_or_agrees(_me(ledger, change, company)))
    receiver.take_events()
    before, unsent = (
        workouts.fingerprint(change.save.db),
        sending.things_source(change.save, ledger),
    )
    receiver.take_workouts()
    if company.sent.get("things") == unsent:
        company.sent["things"] = sending.things_source(change.save, ledger)
    return workouts.fingerprint(change.save.db) != before


def _part_from_twin(ledger: Ledger, change: Change, company: Company, delivery: Delivery) -> None:
    """A machine that was cloned whole shares its origin. The twin that notices takes another."""
    name, me = change.folding.now.origin, company.me
    said = delivery.parcels.get(f"{name}.now")
    if not (me and company.origin == name and isinstance(said, Now)):
        return
    theirs = [event for event in said.events if event.origin == name and event.number > me.last]
    if theirs and theirs != journal.between(
        change.save.db, name, theirs[0].number - 1, theirs[-1].number
    ):
        change.folding.unsay(name, after=me.last)
        _rename(ledger, change)
        change.folding.take()


def _rename(ledger: Ledger, change: Change) -> None:
    origin.renew(change.save.db)
    change.folding.now = replace(
        change.folding.now, origin=origin.origin_of(change.save.db, ledger.home)
    )


def _me(ledger: Ledger, change: Change, company: Company) -> Machine:
    now = change.folding.now
    return Machine(
        system=_SYSTEMS.get(sys.platform, "Unix"),
        heard=now.at,
        last=change.folding.world.has(now.origin),
        rules=fingerprint(ledger.library.book),
        joined_at=company.joined_at,
    )
