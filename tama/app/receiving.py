"""Taking in what the other machines have left in the shared place."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tama.app.ledger import Change, Ledger
from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.base.tags import digest
from tama.sim import invariants, timeline
from tama.sim.events import Event
from tama.sim.state import DAY, World
from tama.store import journal, origin
from tama.store import save as tables
from tama.sync import parcels
from tama.sync.company import Company
from tama.sync.parcels import Bundle, Checkpoint, NewerParcelError, Now, Parcel, Things
from tama.sync.places import Listed, MeetingPlace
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

    @property
    def whole(self) -> set[str]:
        return self.listing.keys() - self.skipped

    @property
    def events(self) -> dict[str, list[Event]]:
        """By the file that carries them."""
        return {n: p.events for n, p in self.parcels.items() if isinstance(p, Now | Bundle)}


def collect(place: MeetingPlace, taken: dict[str, str]) -> Delivery:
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
        self, ledger: Ledger, change: Change, company: Company, delivery: Delivery
    ) -> None:
        self._change, self._company, self._delivery = change, company, delivery
        self._db, self._folding = change.save.db, change.folding
        self._home, self._book = ledger.home, ledger.library.book
        self._soon = self._folding.now.at + SOON

    def part_from_twin(self) -> None:
        """A machine that was cloned whole shares its origin. Whichever notices takes another."""
        name = self._folding.now.origin
        settled = tables.read_world(self._db, "checkpoint").has(name)
        carried = (event for events in self._delivery.events.values() for event in events)
        theirs = {e.number: e for e in carried if e.origin == name and e.number > settled}
        if not theirs:
            return
        recent = journal.between(self._db, name, min(theirs) - 1, max(theirs))
        ours = {event.number: event for event in recent}
        if forks := [n for n, event in theirs.items() if not parcels.is_copy(event, ours.get(n))]:
            self._folding.unsay(name, after=min(forks) - 1)
            self.take_another_name()
            self._folding.take()

    def take_another_name(self) -> None:
        origin.renew(self._db)
        name = origin.origin_of(self._db, self._home)
        self._folding.now = replace(self._folding.now, origin=name)

    def hear_machines(self) -> None:
        company, listing, now = self._company, self._delivery.listing, self._folding.now
        company.newer_seen = self._delivery.newer
        company.taken = {name: stamp for name, stamp in company.taken.items() if name in listing}
        company.held = company.held if company.origin == now.origin else 0
        company.others.pop(now.origin, None)
        for name in company.gone(tables.read_world(self._db, "checkpoint"), now.at):
            if f"{name}.now" not in listing:
                del company.others[name]
        for name, parcel in self._delivery.parcels.items():
            if isinstance(parcel, Now) and not name.startswith(now.origin):
                machine = replace(parcel.machine, heard=min(parcel.machine.heard, now.at))
                company.others[name.partition(".")[0]] = machine

    def take_checkpoints(self, *, yielding: bool) -> None:
        """`yielding` prefers theirs, where both have folded the same events differently."""
        me = self._folding.now.origin
        for name, parcel in self._delivery.parcels.items():
            if isinstance(parcel, Checkpoint) and parcel.world.at <= self._soon:
                with self._trying(name):
                    ours, is_theirs = tables.read_world(self._db, "checkpoint"), me not in name
                    if (best := self._best(ours, parcel.world, yielding and is_theirs)) is not ours:
                        self._folding.restart_from(best)
                        tables.merge_log(self._db, parcel.milestones)
                    if is_theirs:
                        self._company.held = max(self._company.held, parcel.world.has(me))
                    self._done(name)

    def take_events(self) -> None:
        carriers = self._delivery.events
        with self._trying():
            self._fold_in(*carriers.values())
        # If that has failed, one bad file must not keep out the rest.
        reach = self._reach()
        for name, events in carriers.items():
            if any(event.number == reach.get(event.origin, 0) + 1 for event in events):
                with self._trying(name):
                    self._fold_in(events)
                reach = self._reach()
            if all(event.number <= reach.get(event.origin, 0) for event in events):
                self._done(name)

    def _fold_in(self, *carried: list[Event]) -> None:
        """Each origin's in the order of their numbers, as far as there is no gap."""
        offered = {(event.origin, event.number): event for events in carried for event in events}
        reach, due = self._reach(), []
        for event in timeline.in_order(offered.values()):
            if event.number == reach.get(event.origin, 0) + 1 and event.at <= self._soon:
                reach[event.origin] = event.number
                due.append(offered[event.origin, event.number])
        if due:
            journal.add(self._db, due, journal.NEW)
            self._folding.take()

    def _reach(self) -> dict[str, int]:
        """The world may be further, by an import. The others still fold those events one by one."""
        shares = tables.read_world(self._db, "checkpoint").shares
        return {name: share.number for name, share in shares.items()} | journal.reach(self._db)

    def take_workouts(self) -> None:
        for name, parcel in self._delivery.parcels.items():
            if isinstance(parcel, Things):
                from tama.app import training

                with self._trying(name):
                    history = msgspec.convert(parcel.training, training.History)
                    training.merge_history(self._change.save, history)
                    self._done(name)

    def _best(self, ours: World, theirs: World, yielding: bool) -> World:
        """The one that holds all of the other's events, or else the two of them joined."""
        origins = ours.shares.keys() | theirs.shares.keys()
        we_have_more = any(ours.has(name) > theirs.has(name) for name in origins)
        they_have_more = any(theirs.has(name) > ours.has(name) for name in origins)
        if we_have_more != they_have_more:
            return ours if we_have_more else theirs
        if ours == theirs:
            return ours
        first, second = sorted((theirs, ours), key=lambda world: (world.at, fingerprint(world)))
        if we_have_more:
            from tama.sim import reunion

            return reunion.joined(second, first, self._book)
        return theirs if yielding else second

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
        except sqlite3.Error:
            raise
        except Exception:
            self._db.execute("ROLLBACK TO parcel")
            self._folding.world = tables.read_world(self._db)
            self._delivery.skipped |= dict.fromkeys(names, tr("it is damaged"))
            for name in names:
                self._company.taken.pop(name, None)
        self._db.execute("RELEASE parcel")


def fingerprint(value: object) -> str:
    return digest(msgspec.json.encode(value, order="sorted"))
