"""One pet on several machines: joining a shared place, and leaving it."""

from tama.app import background, exchange, sending, training, upkeep
from tama.app.ledger import Change, Ledger
from tama.app.receiving import Delivery, Receiver
from tama.base.errors import TamaError
from tama.sim.events import Arrival, Pause
from tama.sim.state import World
from tama.store import format1, recovery
from tama.sync import company as companies
from tama.sync.company import Company
from tama.sync.parcels import Checkpoint, Now, Things
from tama.sync.reach import place_at
from tama.text.words import tr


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
    with exchange.turn(ledger.home), ledger.change() as change:
        company = Company(joined_at=change.folding.now.at)
        change.folding.take([Pause(False)])
        resident = format1.without_logins(change.folding.world)
        change.folding.restart_from(resident)
        change.save.put("place", where)
        if has_pet:
            _move_in(ledger, change, company, delivery, None if is_new else resident)
        companies.store(change.save, company)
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


def leave(ledger: Ledger, *, attended: bool) -> bool:
    """Keep the whole pet here. Returns whether the others could be told."""
    where, told = exchange.address(ledger), True
    with exchange.turn(ledger.home):
        try:
            place = place_at(where, ledger.home, attended=attended, patience=background.PATIENCE)
            exchange.trade(ledger, place, leaving=True)
        except (TamaError, OSError):
            told = False
        with ledger.change() as change:
            change.save.db.execute(
                "DELETE FROM meta WHERE key IN ('place', 'company', 'sent', 'trouble')"
            )
            change.events.append(Pause(not ledger.settings.enabled))
    return told


def trouble(ledger: Ledger) -> str:
    """A sentence for the keeper, if exchanges have been failing or this machine is the odd one."""
    return ledger.stored.meta.get("trouble", "")


def _move_in(
    ledger: Ledger, change: Change, company: Company, delivery: Delivery, resident: World | None
) -> None:
    """Start again from the shared checkpoint, under a new name, and let the resident join that."""
    receiver = Receiver(ledger, change, company, delivery)
    receiver.take_another_name()
    change.folding.restart_blank()
    if resident is None:
        change.save.db.execute("DELETE FROM log")
    receiver.hear_machines()
    receiver.take_checkpoints(yielding=False)
    if not change.folding.world.generation:
        raise TamaError(tr("The pet that is there cannot be read: {why}", why=tr("it is damaged")))
    receiver.take_events()
    receiver.take_workouts()
    # It may have joined by a clock that is behind, but it is not the first.
    company.joined_at = max(
        [company.joined_at, *(m.joined_at + 1 for m in company.others.values())]
    )
    theme = ledger.settings.theme or things_of(delivery).theme
    change.set({"theme": theme})
    if resident:
        change.folding.take([Arrival(resident, guest=True)])
    else:
        company.things = sending.things_version(change.save, ledger)
    training.refresh_in(ledger, change)
