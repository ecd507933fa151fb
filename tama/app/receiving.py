"""Taking in what the other machines have left in the shared place."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct

from tama.app import training
from tama.app.ledger import Change
from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.base.tags import digest
from tama.sim import invariants, reunion, timeline
from tama.sim.events import Event
from tama.sim.rules import Rulebook
from tama.sim.state import DAY, World
from tama.store import journal
from tama.store import save as tables
from tama.sync import parcels
from tama.sync.company import Company
from tama.sync.parcels import Bundle, Checkpoint, NewerParcelError, Now, Parcel, Things
from tama.sync.places import Listed, Place
from tama.text.words import tr

SOON = DAY
"""What is dated further ahead than this comes from a wrong clock, and waits."""


class Delivery(Struct):
    """The files that have changed since they were last taken in."""

    listing: dict[str, Listed]
    parcels: dict[str, Parcel] = {}
    skipped: dict[str, str] = {}
    """For each file that cannot be used, why."""
    newer: bool = False


def collect(place: Place, taken: dict[str, str]) -> Delivery:
    delivery = Delivery(place.listing())
    for name, (size, stamp) in sorted(delivery.listing.items()):
        if taken.get(name) == stamp:
            continue
        try:
            if not (named := parcels.NAME.fullmatch(name)):
                raise TamaError(tr("it is not one of tama's"))
            if size > parcels.FILE_LIMIT_MB * MEGABYTE:
                raise TamaError(tr("it is over the limit of {size} MB", size=parcels.FILE_LIMIT_MB))
            delivery.parcels[name] = parcels.unpack(named["kind"], place.read(name))
        except (TamaError, OSError) as error:
            delivery.skipped[name] = getattr(error, "strerror", None) or str(error)
            delivery.newer |= isinstance(error, NewerParcelError)
    return delivery


class Receiver:
    """Inside one transaction. A file that cannot be used yet is left to be read again."""

    def __init__(
        self, change: Change, company: Company, delivery: Delivery, book: Rulebook
    ) -> None:
        self._change, self._company, self._delivery, self._book = change, company, delivery, book
        self._db, self._folding = change.save.db, change.folding
        self._soon = self._folding.now.at + SOON

    def hear_machines(self) -> None:
        company, listing = self._company, self._delivery.listing
        company.newer_seen = self._delivery.newer
        company.taken = {name: stamp for name, stamp in company.taken.items() if name in listing}
        for name, parcel in self._delivery.parcels.items():
            origin = name.partition(".")[0]
            if isinstance(parcel, Now) and origin != self._folding.now.origin:
                heard = min(parcel.machine.heard, self._folding.now.at)
                company.others[origin] = msgspec.structs.replace(parcel.machine, heard=heard)

    def take_checkpoints(self, *, yielding: bool) -> None:
        """`yielding` prefers theirs, where both have folded the same events differently."""
        for name, parcel in self._delivery.parcels.items():
            if isinstance(parcel, Checkpoint) and parcel.world.at <= self._soon:
                with self._trying(name):
                    ours = tables.read_world(self._db, "checkpoint")
                    if (best := self._best(ours, parcel.world, yielding)) is not ours:
                        self._folding.restart_from(best)
                        tables.merge_log(self._db, parcel.milestones)
                    self._done(name)

    def take_events(self) -> None:
        """Each origin's in the order of their numbers, as far as there is no gap."""
        carriers = {
            name: parcel.events
            for name, parcel in self._delivery.parcels.items()
            if isinstance(parcel, Now | Bundle)
        }
        offered = {(e.origin, e.number): e for events in carriers.values() for e in events}
        reached: dict[str, int] = {}
        due: list[Event] = []
        for event in timeline.in_order(offered.values()):
            has = reached.get(event.origin, self._folding.world.has(event.origin))
            if event.number == has + 1 and event.at <= self._soon:
                reached[event.origin] = event.number
                due.append(offered[event.origin, event.number])
        if due:
            with self._trying(*carriers):
                journal.add(self._db, due, journal.NEW)
                self._folding.take()
        for name, events in carriers.items():
            if all(event.number <= self._folding.world.has(event.origin) for event in events):
                self._done(name)

    def take_workouts(self) -> None:
        for name, parcel in self._delivery.parcels.items():
            if isinstance(parcel, Things):
                with self._trying(name):
                    history = msgspec.convert(parcel.training, training.History)
                    training.merge_history(self._change.save, history)
                    self._done(name)

    def _best(self, ours: World, theirs: World, yielding: bool) -> World:
        """The one that holds all of the other's events, or else the two of them joined."""
        origins = ours.shares.keys() | theirs.shares.keys()
        lead = {(ours.has(o) > theirs.has(o)) - (ours.has(o) < theirs.has(o)) for o in origins} - {
            0
        }
        if len(lead) == 1:
            return ours if lead == {1} else theirs
        first, second = sorted((theirs, ours), key=lambda world: (world.at, fingerprint(world)))
        if lead:
            return reunion.joined(second, first, self._book)
        return theirs if yielding and theirs != ours else second

    def _done(self, name: str) -> None:
        self._company.taken[name] = self._delivery.listing[name].stamp

    @contextmanager
    def _trying(self, *names: str) -> Iterator[None]:
        """A file can be well formed and still make no sense. Then all that it did is undone."""
        self._db.execute("SAVEPOINT parcel")
        try:
            yield
            if self._folding.world.generation and invariants.broken(self._folding.world):
                raise ValueError(names)
        except (ValueError, LookupError, TypeError, ArithmeticError):
            self._db.execute("ROLLBACK TO parcel")
            self._folding.world = tables.read_world(self._db)
            self._delivery.skipped |= dict.fromkeys(names, tr("it is damaged"))
            for name in names:
                self._company.taken.pop(name, None)
        self._db.execute("RELEASE parcel")


def fingerprint(value: object) -> str:
    return digest(msgspec.json.encode(value, order="sorted"))
