"""Sync when things happen at the wrong moment."""

import os
import re
import shutil
import stat
import sys
from pathlib import Path

import pytest

from tama.app import background, exchange, sharing, training, transfer, upkeep
from tama.base.errors import TamaError
from tama.fitness.workout import Findings, Workout
from tama.root import ROOT
from tama.sim.events import Egg
from tama.sim.state import DAY, HOUR
from tama.sync import parcels
from tama.sync.places import FolderPlace
from tests.sync.machines import Fleet


@pytest.fixture
def fleet(tmp_path):
    return Fleet(tmp_path)


def test_an_exchange_that_was_waiting_when_the_machine_left_does_nothing(fleet):
    laptop, _ = fleet.machines
    sharing.leave(laptop.ledger, attended=False)
    laptop.exchanges()
    assert not sharing.trouble(laptop.ledger)


def test_two_exchanges_take_turns(fleet):
    laptop, _ = fleet.machines
    with exchange.turn(laptop.home), pytest.raises(TamaError, match="still running"):
        exchange.run(laptop.ledger, patience=0)


def test_two_machines_that_each_think_they_are_first_end_with_both_pets(tmp_path):
    fleet = Fleet(tmp_path, count=1)
    (second := fleet.add()).commits(2)
    second.receives = lambda: None  # The first one's files are still on their way.
    second.joins()
    del second.receives
    fleet.now += HOUR
    for machine in fleet.machines:
        machine.commits()
    world = fleet.one_world()
    assert (len(world.everyone), world.keeper.totals["commits"]) == (2, 4)


def test_work_arrives_from_a_machine_on_other_rules_that_was_long_alone(fleet):
    laptop, odd = fleet.machines
    Path(odd.home.config, "rules.toml").write_text("[work]\ncommit_fun = 90\n")
    for _ in range(20):
        fleet.now += 3 * DAY
        odd.commits()
    laptop.exchanges()
    odd.receives()
    odd.exchanges()
    fleet.meet()
    assert laptop.world.keeper.totals["commits"] == 20


def test_importing_what_is_already_on_its_way_counts_once_and_alike(fleet):
    laptop, desktop = fleet.machines
    desktop.commits(3)
    fleet.now += 5 * HOUR
    transfer.take_in(laptop.ledger, transfer.gather(desktop.ledger), {})
    assert fleet.one_world().keeper.totals["commits"] == 3


def test_one_senseless_file_does_not_keep_out_the_others(fleet):
    laptop, desktop = fleet.machines
    name, identity = "0" * 16, laptop.world.pet.identity
    twin = Egg(laptop.world.pet.uid, identity, at=fleet.now, origin=name, number=1)
    (laptop.files / f"{name}.0").write_bytes(parcels.pack(parcels.Bundle([twin])))
    desktop.commits()
    assert fleet.one_world().keeper.totals["commits"] == 1
    assert list(laptop.exchanges().skipped) == [f"{name}.0"]


def test_a_place_that_was_emptied_is_filled_again_by_any_one_machine(fleet):
    laptop, desktop = fleet.machines
    training.take_in(laptop.ledger, Findings([Workout(fleet.now - DAY, 1800, "run", "manual")]))
    laptop.commits(3)
    fleet.meet()
    fleet.machines.remove(laptop)
    shutil.rmtree(desktop.files)
    desktop.files.mkdir()
    desktop.exchanges()
    world = fleet.add().joins().world
    assert (world.keeper.totals["commits"], world.reading.workouts) == (3, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs modes")
@pytest.mark.parametrize(("volume", "file"), [(0o777, 0o644), (0o770, 0o640), (0o700, 0o600)])
def test_the_place_is_as_open_as_the_volume_that_it_is_on(tmp_path, volume, file):
    tmp_path.chmod(volume)
    place, usual = FolderPlace(str(folder := tmp_path / "place")), os.umask(0o077)
    try:
        place.prepare()
        place.publish("me", {"me.now": b""}, [])
    finally:
        os.umask(usual)
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (folder, folder / "me.now")]
    assert modes == [volume, file]


def test_where_nothing_reaps_a_command_exchanges_before_it_ends(fleet, monkeypatch):
    laptop, desktop = fleet.machines
    monkeypatch.setattr(background, "orphans_are_reaped", lambda: False)
    monkeypatch.setattr(background, "start", lambda *_: pytest.fail("left a zombie"))
    laptop.commits()
    upkeep.share(laptop.ledger, ending=True)
    desktop.receives()
    desktop.exchanges()
    assert desktop.world.keeper.totals["commits"] == 1


def test_the_hook_and_the_commands_distrust_the_same_first_processes():
    hook = Path(ROOT, "hooks", "hook.py").read_text()
    assert re.search(r'careless = b"(.*?)"', hook)[1] == background.CARELESS
