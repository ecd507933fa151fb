import json
import shutil
from pathlib import Path

import msgspec
import pytest

from tama.app.ledger import Ledger
from tama.app.watcher import look
from tama.sim.state import World
from tama.store import format1
from tama.view.looks import look_of
from tests.store.test_formats import NOW, RELEASE, sql


@pytest.fixture
def released(home, clock):
    """A save of 1.0.0, whose pet is a Refactopus."""
    clock.move_to(NOW)
    Path(home.data).mkdir()
    shutil.copy(RELEASE / "tama.db", home.save)
    return json.loads(sql(home, "SELECT world FROM snapshot")[0][0])


def seen():
    view = look(Ledger())
    return view.status.body, view.scene.look.form, view.names.emoji


def test_a_released_adult_keeps_its_look_until_its_keeper_changes_it(released, tama):
    assert seen() == ("refactopus", "refactopus", "🐙")
    tama("wear", "penguin")
    assert seen() == ("penguin", "refactopus", "🐧")
    tama("wear", "Refactopus")
    assert seen() == ("refactopus", "refactopus", "🐙")
    tama("wear", "off")
    assert seen()[:2] == (released["pet"]["identity"]["species"], "refactopus")


def test_a_released_adult_that_wore_a_species_gets_no_costume(released):
    released["pet"]["wearing"] = "owl"
    world = msgspec.convert(format1.upgrade(released, {})[0], World)
    worn = look_of(world.pet, world, Ledger().library)
    assert (worn.form, worn.species) == ("bytey", "owl")


def test_any_species_can_be_worn_but_a_form_must_be_reached(tama, status):
    tama("new", "--species", "cat")
    assert status()["body"] == "egg"
    for _ in range(5):
        tama("pat")
    tama("wear", "goose")
    assert (status()["species"], status()["body"]) == ("cat", "goose")
    assert "not in the album" in tama("wear", "unicorn", code=1)


def test_rules_are_still_found_under_their_released_names(home):
    Path(home.config).mkdir()
    overlay = "[growth]\nunicorn_mistakes = 4\nspaghetto_mistakes = 9\n[fitness]\nshelldon_days = 2"
    Path(home.config, "rules.toml").write_text(overlay)
    rules = Ledger().rules
    assert (rules.growth.model_mistakes, rules.growth.neglected_mistakes) == (4, 9)
    assert rules.fitness.athlete_days == 2
