"""The best score at Bug Hop, on several machines."""

from tama.sim.events import Hopped
from tests.sync.machines import Fleet


def test_the_highest_wins_whichever_machine_played_last(tmp_path):
    fleet = Fleet(tmp_path)
    fleet.one_world()

    for machine, score in zip(fleet.machines, (31, 12), strict=False):
        fleet.now += 60
        machine.does(Hopped(score))

    assert fleet.one_world().keeper.totals["best_hop"] == 31
