"""One pet on several machines, however the files travel."""

import copy
import random
import shutil
import zlib
from pathlib import Path

import pytest

from tama.app import sharing, training
from tama.app.ledger import Ledger
from tama.base.errors import TamaError
from tama.fitness.workout import Workout
from tama.sim.events import KINDS, Call, Feed, Pat, Prompt, Rename
from tama.sim.state import DAY, HOUR, MINUTE
from tama.store import origin
from tama.sync import parcels
from tests.sync.machines import Fleet


@pytest.fixture
def fleet(tmp_path):
    return Fleet(tmp_path)


def test_a_pet_that_lived_on_the_second_machine_waits_in_the_hall(fleet):
    first = fleet.one_world().pet
    assert fleet.one_world().hall == []
    third = fleet.add()
    third.resets("Local")
    third.commits(3)
    third.joins()
    world = fleet.one_world()
    assert (world.pet.uid, world.hall[-1].identity.name) == (first.uid, "Local")
    assert world.keeper.totals["commits"] == 3


def test_the_place_and_the_save_stay_small(fleet):
    for _ in range(12):
        fleet.now += DAY
        for machine in fleet.machines:
            machine.commits(150)
        fleet.meet()
    assert fleet.one_world().pet.work.marks["commit"] == 12 * 2 * 150
    laptop = fleet.machines[0]
    assert len(laptop.journal()) == 4 * 2 * 150
    assert len(laptop.own_files()) <= 6


def test_a_machine_that_returns_after_sixty_days_adds_to_the_totals(fleet):
    for _ in range(20):
        fleet.now += 3 * DAY
        for machine in fleet.machines:
            machine.commits()
            machine.exchanges()
    world = fleet.one_world()
    assert [pet.work.marks["commit"] for pet in world.everyone] == [40]
    assert world.keeper.totals["commits"] == 40


def test_the_files_of_a_machine_that_is_long_gone_are_cleared_and_nothing_is_lost(fleet):
    laptop, container = fleet.machines
    container.commits(5)
    training.log(container.ledger, Workout(fleet.now - HOUR, 1800, "run", "manual"))
    fleet.meet()
    for _ in range(7):
        fleet.now += 15 * DAY
        laptop.commits()
        laptop.exchanges()
    assert sorted(laptop.files.iterdir()) == laptop.own_files()

    fleet.machines.remove(container)
    newcomer = fleet.add().joins()
    assert newcomer.world.keeper.totals["commits"] == 12
    assert len(newcomer.ledger.read(training.read_history).workouts) == 1

    fleet.machines.append(container)
    for path in container.own_files():
        path.unlink()
    container.commits()
    assert fleet.one_world().keeper.totals["commits"] == 13


@pytest.mark.parametrize("days", [1, 45])
def test_two_machines_that_both_reset_while_apart_lose_no_pet(fleet, days):
    for machine, name in zip(fleet.machines, ("Ann", "Bob"), strict=True):
        fleet.now += HOUR
        machine.resets(name)
    for _ in range(days // 3):
        fleet.now += 3 * DAY
        for machine in fleet.machines:
            machine.commits()
    world = fleet.one_world()
    assert len(world.everyone) == 3
    assert {"Ann", "Bob"} < {pet.identity.name for pet in world.everyone}


def test_a_rename_reaches_the_pet_that_it_was_meant_for(fleet):
    laptop, desktop = fleet.machines
    laptop.resets("New")
    fleet.now += HOUR
    desktop.does(Rename("Old"), Feed())
    assert [pet.identity.name for pet in fleet.one_world().everyone] == ["Old", "New"]


def test_a_gift_is_not_taken_back_when_the_past_turns_out_otherwise(fleet):
    laptop, desktop = fleet.machines
    laptop.does(KINDS["vacation"](True))
    fleet.now += 2 * HOUR
    desktop.commits(40)
    seen = copy.deepcopy(desktop.world.keeper.album)
    assert desktop.world.pet.stage == "child"
    world = fleet.one_world()
    assert (world.pet.stage, world.keeper.album) == ("baby", seen)


def test_a_server_on_utc_does_not_make_two_days_of_one(fleet):
    laptop, server = fleet.machines
    fleet.now += 8 * HOUR
    laptop.does(Prompt(at=fleet.now, offset=-480))
    fleet.now += 9 * HOUR
    server.does(Prompt(at=fleet.now, offset=0))
    assert fleet.one_world().keeper.totals["active_days"] == 1


def test_the_pets_settings_are_shared_and_a_machines_are_not(fleet):
    laptop, desktop = fleet.machines
    for machine, key, value in [
        (laptop, "goal", "150"),
        (desktop, "nag", "persistent"),
        (desktop, "labels", "off"),
        (desktop, "enabled", "off"),
    ]:
        machine.ledger.configure(key, value)
    assert not fleet.one_world().paused
    settings = laptop.ledger.settings
    assert (settings.goal, settings.nag, settings.labels) == (150, "persistent", "short")


def test_a_machine_on_other_rules_records_and_says_so(fleet):
    laptop, odd = fleet.machines
    Path(odd.home.config, "rules.toml").write_text("[work]\ncommit_fun = 90\n")
    before = (odd.files / f"{odd.ledger.stored.origin}.pet").read_bytes()
    for _ in range(7):
        fleet.now += DAY
        odd.commits()
        fleet.meet()
    assert laptop.world.keeper.totals["commits"] == 7
    assert (odd.files / f"{odd.ledger.stored.origin}.pet").read_bytes() == before
    assert ("other rules" in sharing.trouble(odd.ledger), sharing.trouble(laptop.ledger)) == (
        True,
        "",
    )


def test_a_clock_that_leaps_ahead_on_one_machine_does_not_reach_the_others(fleet):
    laptop, wrong = fleet.machines
    right = wrong.ledger.clock
    wrong.ledger.clock = lambda: right() + 3650 * DAY
    wrong.commits()
    fleet.meet()
    assert laptop.world.at < fleet.now + MINUTE
    wrong.ledger.clock, fleet.now = right, fleet.now + HOUR
    wrong.commits()
    world = fleet.one_world()
    assert (world.keeper.totals["commits"], world.at // MINUTE) == (2, fleet.now // MINUTE)


def test_a_copied_data_folder_gets_an_origin_of_its_own(fleet):
    laptop, _ = fleet.machines
    laptop.commits()
    clone = fleet.add()
    shutil.copytree(laptop.home.data, clone.home.data)
    with clone.ledger.change() as change:
        change.save.put("place", str(clone.folder))
    for machine in laptop, clone:
        machine.commits(2)
    assert fleet.one_world().keeper.totals["commits"] == 5


def test_so_does_a_machine_that_was_cloned_whole(fleet, monkeypatch):
    laptop, _ = fleet.machines
    laptop.commits(4)
    salt = laptop.ledger.stored.meta["salt"]
    name, twin = laptop.ledger.stored.origin, fleet.add()
    shutil.copytree(laptop.home.data, twin.home.data)
    twin.folder = laptop.folder
    real = origin.origin_of

    def alike(db, home):
        same = db.execute("SELECT 1 FROM meta WHERE value = ?", (salt,)).fetchone()
        return name if same else real(db, home)

    monkeypatch.setattr("tama.app.ledger.origin_of", alike)
    laptop.commits(2)
    fleet.now += MINUTE
    twin.does(Call(["commit"]), Call(["push"]), Pat())
    for machine in laptop, twin:
        machine.exchanges()
    assert twin.ledger.stored.origin != name
    assert fleet.one_world().keeper.totals["commits"] == 4 + 2 + 1


def test_leaving_keeps_a_whole_pet_and_coming_back_counts_nothing_twice(fleet):
    laptop, desktop = fleet.machines
    laptop.commits(3)
    fleet.meet()
    sharing.leave(desktop.ledger, attended=False)
    assert desktop.world.keeper.totals["commits"] == 3
    fleet.now += HOUR
    laptop.commits(1)
    desktop.commits(2)
    laptop.receives()
    assert [each.left for each in laptop.exchanges().company.others.values()] == [True]
    desktop.joins()
    assert [pet.work.marks["commit"] for pet in fleet.one_world().everyone] == [6]


def packed(content):
    return b"tama 2\n" + zlib.compress(content)


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("notes.txt", b"mine", "not one of tama's"),
        ("0123456789abcdef.now", b"", "not one of tama's"),
        ("0123456789abcdef.now", packed(b"{}")[:-3], "cut short"),
        ("0123456789abcdef.pet", packed(b'{"world": {}, "milestones": []}'), "damaged"),
        ("0123456789abcdef.0", packed(b'{"events": [{"kind": "rm"}]}'), "damaged"),
        ("0123456789abcdef.0", packed(bytes(40 << 20)), "over the limit"),
        ("0123456789abcdef.0", bytes(5 << 20), "over the limit"),
        ("0123456789abcdef.now", b"tama 3\n", "newer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_strange_file_is_named_and_skipped(fleet, name, content, why):
    laptop, desktop = fleet.machines
    (laptop.files / name).write_bytes(content)
    desktop.commits()
    assert fleet.one_world().keeper.totals["commits"] == 1
    assert why in laptop.exchanges().skipped[name]


def test_no_change_to_a_file_can_damage_the_save(fleet):
    laptop, desktop = fleet.machines
    desktop.commits(5)
    desktop.exchanges()
    chance = random.Random(1)
    for _ in range(60):
        path = chance.choice(desktop.own_files())
        text = zlib.decompress(path.read_bytes().partition(b"\n")[2])
        at = chance.choice([i for i, byte in enumerate(text) if chr(byte).isdigit()])
        spoilt = text[:at] + chance.choice([b"-9", b"99999999999", b"7"]) + text[at + 1 :]
        (laptop.files / path.name).write_bytes(packed(spoilt))
        laptop.exchanges()
        assert Ledger(laptop.home, clock=laptop.ledger.clock).present().everyone


def test_a_link_in_the_place_is_neither_read_nor_written_through(fleet, tmp_path):
    laptop, _ = fleet.machines
    (precious := tmp_path / "precious").write_text("mine")
    for path in laptop.own_files():
        path.unlink()
        path.symlink_to(precious)
    laptop.commits()
    laptop.exchanges()
    assert precious.read_text() == "mine"
    assert fleet.one_world().keeper.totals["commits"] == 1


def test_a_place_that_is_out_of_reach_is_remembered_and_nothing_is_lost(fleet):
    laptop, _ = fleet.machines
    laptop.folder.rename(away := laptop.folder.with_name("unmounted"))
    laptop.commits()
    with pytest.raises(TamaError):
        laptop.exchanges()
    assert "failing since" in sharing.trouble(laptop.ledger)
    away.rename(laptop.folder)
    assert fleet.one_world().keeper.totals["commits"] == 1
    assert not sharing.trouble(laptop.ledger)


def test_text_from_the_place_cannot_steer_a_terminal():
    event = Rename("\x1b[2JPix\nel", at=1, origin="0" * 16, number=1)
    name = parcels.unpack("0", parcels.pack(parcels.Bundle([event]))).events[0].name
    assert name.isprintable()
