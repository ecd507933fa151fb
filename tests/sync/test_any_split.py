"""Seeded lives on several machines. `TAMA_SEEDS=300` tries more of them."""

import os
import random

import pytest

from tama.app import sharing, transfer
from tama.sim import fold, timeline
from tama.sim.events import KINDS, Call, Event, Recall
from tama.sim.state import DAY, HOUR, MINUTE
from tests.sync.machines import Fleet

SEEDS = range(int(os.environ.get("TAMA_SEEDS", "6")))
DEEDS = ["prompt", "turn_end", "feed", "snack", "clean", "medicine", "scold", "pat", "lights"]


class Life:
    """Two to five machines, each with its zone and clock, and a post that cannot be trusted."""

    def __init__(self, root, seed):
        self.chance = chance = random.Random(seed)
        skews = [chance.randint(-4, 4) * MINUTE for _ in range(5)]
        self.fleet = Fleet(root, chance.randint(2, 5), skews)
        self.zones = [chance.choice([-480, 0, 60, 330]) for _ in range(5)]
        self.start, self.events, self.post = self.fleet.one_world(), {}, []
        self.commits = 0

    def step(self, *waits):
        """Some time later, somebody works and gives care on one machine, which is returned."""
        chance, fleet = self.chance, self.fleet
        fleet.now += chance.choice([5, MINUTE, 20 * MINUTE, 3 * HOUR, 30 * HOUR, *waits])
        machine, mark = chance.choice(fleet.machines), chance.choice(["edit", "commit"])
        self.commits += mark == "commit"
        deeds = [KINDS[chance.choice(DEEDS)](), Call([mark])]
        for deed in deeds:
            deed.at = fleet.now + machine.skew
            deed.offset = self.zones[fleet.machines.index(machine)]
        machine.does(*deeds)
        return machine

    def surprise(self, machine):
        """Now and then a reset, a recall, or an import of what another machine has."""
        luck = self.chance.random()
        if luck < 0.05:
            machine.resets("Another")
        elif luck < 0.1 and machine.world.hall:
            machine.does(Recall(pet=self.chance.choice(machine.world.hall).uid))
        elif luck < 0.15:
            export = transfer.gather(self.chance.choice(self.fleet.machines).ledger)
            transfer.take_in(machine.ledger, export, {})

    def carry(self, machine):
        """Any file, of any age, may arrive again, and whole or cut short."""
        chance = self.chance
        if chance.random() < 0.6:
            machine.exchanges()
            self.post += [(path.name, path.read_bytes()) for path in machine.own_files()]
        for name, raw in chance.sample(self.post[-12:], min(4, len(self.post))):
            target = chance.choice(self.fleet.machines)
            if name.partition(".")[0] not in target.names:
                (target.files / name).write_bytes(raw[: chance.choice([None, None, len(raw) // 2])])

    def note(self):
        for machine in self.fleet.machines:
            self.events |= {(event.origin, event.number): event for event in machine.journal()}


@pytest.mark.parametrize("seed", SEEDS)
def test_with_delays_under_thirty_days_it_is_the_pet_that_one_machine_would_have(tmp_path, seed):
    life = Life(tmp_path, seed)
    fleet, book = life.fleet, life.fleet.machines[0].ledger.library.book
    for _ in range(3):
        meeting = fleet.now + life.chance.choice([DAY, 9 * DAY, 29 * DAY + 17 * HOUR])
        while fleet.now < meeting - 4 * DAY or not life.events:
            machine = life.step(3 * DAY)
            life.surprise(machine)
            life.note()
            life.carry(machine)
        fleet.now = max(fleet.now, meeting)
        fleet.meet()
        life.note()

    world = fleet.one_world()
    alone, _ = fold.fold(life.start, timeline.in_order(life.events.values()), book)
    world, alone = (fold.look(each, Event(at=fleet.now + HOUR), book)[0] for each in (world, alone))
    assert (world.everyone, world.keeper.totals) == (alone.everyone, alone.keeper.totals)
    assert world.keeper.totals.get("commits", 0) == life.commits
    for kind, gifts in alone.keeper.gifts.items():
        assert gifts.keys() <= world.keeper.gifts[kind].keys()


@pytest.mark.parametrize("seed", SEEDS)
def test_with_any_delay_all_agree_and_no_work_pet_or_gift_is_lost(tmp_path, seed):
    life, pets, gifts = Life(tmp_path, seed), set(), set()
    for _ in range(40):
        machine = life.step(3 * DAY, 12 * DAY)
        life.surprise(machine)
        if life.chance.random() < 0.03:
            sharing.leave(machine.ledger, attended=False)
            machine.commits()
            machine.joins()
            life.commits += 1
        life.carry(machine)
        pets |= {pet.uid for pet in machine.world.everyone}
        gifts |= {(kind, g) for kind, owned in machine.world.keeper.gifts.items() for g in owned}

    world = life.fleet.one_world()
    assert world.keeper.totals["commits"] == life.commits
    assert {pet.uid for pet in world.everyone} == pets
    kept = machine.ledger.present().keeper.gifts
    assert [(kind, gift) for kind, gift in gifts if gift not in kept.get(kind, ())] == []
