"""Machines in one process, each with its own copy of the shared folder, as a sync tool gives it."""

import shutil
from pathlib import Path

from tama.app import eggs, exchange, receiving, sharing, upkeep
from tama.app.ledger import Ledger
from tama.base.home import Home
from tama.sim.events import Call, Pat
from tama.store import journal
from tama.sync.places import SUBFOLDER
from tama.sync.reach import place_at
from tests.story import MONDAY_AT_NINE


class Machine:
    def __init__(self, fleet, name, skew=0):
        self.fleet, self.skew, folder = fleet, skew, str(fleet.root / name)
        self.home, self.folder = Home(folder, folder), fleet.root / f"{name}-dropbox"
        self.ledger = Ledger(self.home, clock=lambda: fleet.now + skew)
        self.names = set()

    @property
    def files(self):
        return self.folder / SUBFOLDER

    @property
    def world(self):
        return self.ledger.world

    def joins(self):
        self.receives()
        place = place_at(str(self.folder), self.home, attended=False, patience=5)
        place.prepare()
        sharing.join(self.ledger, str(self.folder), receiving.collect(place, {}))
        self.exchanges()
        return self

    def does(self, *events):
        self.ledger.record(*events)
        upkeep.tend(self.ledger)

    def commits(self, count=1):
        self.does(*(Call(["commit"]) for _ in range(count)))

    def resets(self, name):
        identity = eggs.next_identity(self.ledger.library, None, name)
        identity.name = name
        self.does(eggs.egg(identity))

    def journal(self):
        return self.ledger.read(lambda save: journal.folded(save.db))

    def exchanges(self):
        report = exchange.run(self.ledger)
        self.names.add(self.ledger.stored.origin)
        return report

    def own_files(self):
        """Under any name that it has had."""
        return sorted(path for path in self.files.iterdir() if path.stem in self.names)

    def receives(self):
        """Its folder catches up with what each of the others has written."""
        self.files.mkdir(parents=True, exist_ok=True)
        for other in self.fleet.machines:
            if other is not self and other.files.exists():
                theirs = other.own_files()
                for stale in self.files.glob(f"{other.ledger.stored.origin}.*"):
                    if not (other.files / stale.name).exists():
                        stale.unlink()
                for path in theirs:
                    target = self.files / path.name
                    if not target.exists() or target.read_bytes() != path.read_bytes():
                        shutil.copy(path, target)


class Fleet:
    def __init__(self, root, count=2, skews=(0,) * 5):
        self.root, self.now, self.machines = Path(root), MONDAY_AT_NINE, []
        first = self.add(skews[0])
        first.ledger.configure("mode", "gentle")
        first.does(*(Pat() for _ in range(5)))
        first.joins()
        for skew in skews[1:count]:
            self.add(skew).joins()
        self.meet()

    def add(self, skew=0):
        self.machines.append(Machine(self, f"machine{len(self.machines)}", skew))
        return self.machines[-1]

    def meet(self, machines=None):
        """Everyone exchanges until nobody has news."""
        for machine in (machines or self.machines) * 3:
            machine.receives()
            machine.exchanges()

    def one_world(self):
        self.meet()
        worlds = [machine.world for machine in self.machines]
        assert all(world == worlds[0] for world in worlds)
        return worlds[0]
