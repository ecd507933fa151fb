"""Whole lives, through the commands that a person types."""

import json
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tama.base.errors import TamaError
from tama.sim.events import Call, Prompt, TurnEnd
from tama.sim.state import DAY, HOUR, MINUTE, Reading
from tests.hands import Hands


def look_after(ledger):
    pet = ledger.present().pet
    for kind in ["medicine"] * pet.doses + ["clean", "feed", "feed", "snack"]:
        ledger.act(kind)


def raise_pet(clock, marks, *, hour=9, care=look_after, visits=1):
    """Four days, with a short visit each day and enough calls to grow on."""
    ledger = Hands()
    for _ in range(5):
        ledger.act("pat")
    clock.shift((hour - 9) * HOUR)
    for _ in range(4):
        for _ in range(visits):
            calls = (Call(marks) for _ in range(210 // visits + 1))
            ledger.record(Prompt(), *calls, *(TurnEnd() for _ in range(7)))
            care(ledger)
            clock.shift(14 * MINUTE)
        ledger.act("lights")
        clock.shift(DAY - visits * 14 * MINUTE)
        care(ledger)
    return ledger.look().status


@pytest.mark.parametrize(
    ("mark", "adult"),
    [
        ("read", "grepossum"),
        ("edit", "refactopus"),
        ("shell", "shellby"),
        ("test_pass", "assertoise"),
        ("commit", "commitmunk"),
    ],
)
def test_it_grows_into_the_work_that_it_watched(clock, mark, adult):
    assert raise_pet(clock, [mark]).form == adult


def test_a_night_owl_raises_an_owlgorithm(clock):
    assert raise_pet(clock, ["edit"], hour=23).form == "owlgorithm"


def test_a_pet_whose_calls_go_unanswered_becomes_spaghetto(clock, tama):
    tama("mode", "gentle")
    pet = raise_pet(clock, ["test_fail"], care=lambda app: None, visits=40)
    assert (pet.form, pet.mistakes >= 6) == ("spaghetto", True)
    assert "glitchy" in Hands().world.keeper.album


def test_a_firm_and_attentive_keeper_raises_a_unicorn(clock):
    def firmly(ledger):
        if ledger.present().pet.tantrum:
            ledger.act("scold")
        look_after(ledger)

    assert raise_pet(clock, ["edit"], care=firmly, visits=40).form == "unicorn"


def test_a_thriving_keeper_raises_shelldon(clock):
    def train(ledger):
        look_after(ledger)
        ledger.act("fitness", reading=Reading(90_000, int(time.time()), ledger.world.day))

    assert raise_pet(clock, ["edit"], care=train).form == "shelldon"


def test_a_forgotten_pet_warns_leaves_and_is_recalled(clock, tama, status):
    name = status()["name"]
    tama("mode", "classic")
    clock.shift(6 * DAY)
    tama("emit", "prompt")
    assert "tama vacation on" in tama("status")
    assert "tama mode gentle" in tama("status")
    clock.shift(4 * DAY)
    assert status()["state"] == "departed"
    assert "tama recall" in tama("feed", code=1)
    assert name in tama("history")

    tama("recall", name.upper())
    assert (status()["state"], status()["food"]) == ("awake", 20)


def test_a_new_pet_is_gentle_and_stays(clock, tama, status):
    assert status()["mode"] == "gentle"
    clock.shift(200 * DAY)
    assert (status()["state"], status()["warning"]) == ("napping", None)


def test_a_vacation_stops_everything_until_its_date(clock, tama, status):
    tama("status")
    clock.shift(30 * MINUTE)
    before = status()
    tama("vacation", "on", "--until", "2027-01-25")
    clock.shift(20 * DAY)
    tama("emit", "commit")
    away = status()
    assert away["state"] == "vacation"
    assert all(away[key] == before[key] for key in ("food", "fun", "age_minutes", "work", "xp"))
    clock.shift(DAY)
    assert status()["state"] == "napping"


def test_switched_off_it_records_nothing_and_its_clock_stops(clock, tama, status):
    tama("config", "enabled", "off")
    clock.shift(20 * DAY)
    tama("emit", "commit")
    assert "enabled on" in tama("feed", code=1)
    tama("config", "enabled", "on")
    assert (status()["stage"], status()["work"]["calls"]) == ("egg", 0)


def test_two_views_agree_whenever_they_were_opened(clock):
    early = Hands()
    for _ in range(50):
        clock.shift(97 * MINUTE)
        early.look()
    assert early.look().status == Hands().look().status
    assert early.log() == Hands().log()


def test_work_across_the_night_that_the_clocks_go_back_is_all_counted(tama, status, monkeypatch):
    monkeypatch.setenv("TZ", "America/New_York")
    time.tzset()
    start = datetime(2025, 11, 2, 4, tzinfo=UTC).timestamp()
    times = [datetime.fromtimestamp(start + n * 20 * MINUTE, UTC).astimezone() for n in range(12)]
    lines = [json.dumps({"kind": "turn_end", "at": each.isoformat()}) for each in reversed(times)]
    tama("emit", "-", stdin="\n".join(lines))
    assert status()["work"]["turns"] == 12
    assert Hands().world.pet.work.night_turns == 12


def test_a_clock_set_back_by_a_year_brings_home_a_pet_that_never_really_left(clock, tama, status):
    tama("mode", "classic")
    clock.shift(365 * DAY)
    tama("emit", "prompt")
    tama("emit", "edit")
    clock.shift(4 * DAY)
    assert status()["state"] == "departed"
    clock.shift(-369 * DAY)
    assert status()["state"] != "departed"
    tama("emit", "edit")
    clock.shift(5 * MINUTE)
    assert status()["work"]["edits"] == 2
    assert Hands().world.hall == []


def test_a_view_left_open_follows_the_overlays_and_saves_nothing_while_one_is_broken(home, clock):
    view, overlay = Hands(), Path(home.config, "rules.toml")

    overlay.write_text("[care]\npats_to_hatch = 0\n")
    clock.shift(5)
    for attempt in (view.look, lambda: view.act("pat")):
        with pytest.raises(TamaError, match="pats_to_hatch"):
            attempt()

    overlay.write_text("[care]\npats_to_hatch = 2 # mended\n")
    view.act("pat")
    assert view.look().status.stage == "egg"
    view.act("pat")
    assert view.look().status.stage == "baby"
