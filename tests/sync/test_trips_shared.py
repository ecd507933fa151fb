"""Two machines that each thought the keeper was away."""

from tama.sim.events import Call, Prompt
from tama.sim.state import DAY, HOUR
from tests.sync.machines import Fleet


def test_every_postcard_that_either_machine_showed_ends_up_on_both(tmp_path):
    fleet, seen = Fleet(tmp_path), set()
    laptop, desktop = fleet.machines
    laptop.does(*(Call(["edit"]) for _ in range(260)))
    for day in range(12):
        for machine in laptop, desktop:
            fleet.now += DAY // 2 + HOUR
            machine.does(Prompt())
            seen |= machine.world.keeper.gifts.get("postcards", {}).keys()
        if day % 4 == 0:
            fleet.meet()
    assert len(seen) > 3
    assert seen <= fleet.one_world().keeper.gifts["postcards"].keys()
