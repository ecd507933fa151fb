"""What is explained once, and what points to the right command."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tama.app.ledger import Ledger
from tama.sim.state import DAY, MINUTE
from tests.story import shortcut

RELEASE = Path(__file__).parents[1] / "releases" / "1.0.0"
OFFER = "tama mode gentle"


@pytest.fixture
def line(tama, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setenv("NO_COLOR", "1")
    return lambda: tama("statusline", stdin="{}")


@pytest.fixture
def work(tama, clock):
    def for_minutes(minutes):
        for _ in range(minutes // 10):
            clock.shift(10 * MINUTE)
            tama("emit", "prompt")

    return for_minutes


@pytest.fixture
def released(home, clock):
    """A save of 1.0.0 whose keeper never chose a mode."""
    clock.move_to(json.loads((RELEASE / "expected.json").read_text("utf-8"))["now"])
    Path(home.data).mkdir()
    with closing(sqlite3.connect(shutil.copy(RELEASE / "tama.db", home.save))) as db, db:
        db.execute("DELETE FROM meta WHERE key = 'settings'")


def test_a_released_pet_stays_classic_and_is_offered_gentle_once(released, tama, status):
    assert status()["mode"] == "classic"
    assert OFFER in tama("status")
    assert OFFER not in tama("status")
    assert status()["mode"] == "classic"


def test_the_status_line_makes_the_offer_for_a_few_minutes(released, work, line):
    work(10)
    assert OFFER in line()
    work(10)
    assert OFFER not in line()


def test_whoever_has_chosen_classic_is_not_offered_gentle(released, tama):
    tama("mode", "classic")
    assert OFFER not in tama("status")


def test_debt_shows_from_its_first_band_and_is_explained_the_first_time(work, line, tama, clock):
    work(120)
    assert "debt" not in line() + tama("status")
    work(10)
    assert "debt 37" in line()
    assert "tama nag off" in line()
    assert "breaks repay it" in tama("status")

    clock.shift(DAY)
    work(130)
    assert "debt 37" in line()
    assert "nag off" not in line() + tama("status")


def test_with_nag_off_nothing_is_said_of_screen_time(work, line, tama, status):
    tama("nag", "off")
    work(240)
    assert "debt" not in line() + tama("status")
    assert not [e for e in Ledger().log() if e.occasion.startswith(("debt", "touch_grass"))]
    assert status()["screen"]["debt"] > 80


def test_status_says_the_nag_level_and_a_snooze(tama, clock):
    tama("snooze", "45m")
    assert "nudges: normal · snoozed 45m" in tama("status")


def test_a_new_nag_level_is_answered_with_what_it_does(tama):
    assert tama("nag", "normal") == "It will send you outside after 1h at the screen.\n"
    assert "after 45m at the screen, and then every 30m" in tama("nag", "persistent")
    assert "never" in tama("nag", "off")
    assert tama("nag") == "off\n"


def test_the_status_line_of_a_departed_pet_names_the_way_back(tama, clock, line):
    tama("mode", "classic")
    clock.shift(8 * DAY)
    tama("emit", "prompt")
    clock.shift(4 * DAY)
    assert "in the cloud → tama recall" in line()


def test_the_status_line_shows_path_and_prestige(clock, line):
    with shortcut(Ledger()) as world:
        world.pet.path, world.keeper.prestige = "sage", 2
    assert "Lv.1+2 ✦ 📖" in line()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("hatch", "tama pat"),
        ("Evolve", "tama stats"),
        ("mode lively", "tama config presence lively"),
        ("quiet", "tama config presence quiet"),
        ("nag fast", "tama config speed fast"),
    ],
)
def test_a_word_from_elsewhere_points_to_its_command(tama, typed, meant):
    assert f"did you mean {meant}?" in tama(*typed.split(), code=2)


def test_a_setting_and_its_value_are_a_command(tama):
    assert tama("spinner", "OFF") == "spinner = off\n"
    assert "gentle" in tama("mode", "hard", code=2)
