import time

import pytest

from tama.occasions import MILESTONES
from tama.pages.log import describe, in_brief
from tama.sim.events import Event
from tama.sim.log import Entry
from tama.sim.state import DAY, HOUR
from tama.store.save import write_log
from tests.hands import Hands


def test_the_log_tells_what_happened_and_what_was_said(keeper, prose):
    keeper.lives(3)
    text, hatching = (
        prose("log", "--all"),
        next(e for e in Hands().log() if e.occasion == "hatched"),
    )
    assert f"09:01 Pixel hatched. “{hatching.said}”" in text
    assert "Pixel grew into Nibble." in text
    assert "New keepsake: Glued eggshell." in text
    assert text.index("2027-01-04 Mon") < text.index("Reached level 2.") < text.index("01-06 Wed")


def test_only_the_latest_entries_show_unless_all_are_asked_for(keeper, prose):
    keeper.works(600)
    assert "Pixel hatched." not in prose("log")
    assert prose("log").endswith("tama log --all")
    assert "tama log --all" not in prose("log", "--all")


def test_a_stretch_of_work_is_one_line_and_a_call_is_told_once(keeper):
    work = ["test_fail", "fixed", "call_hungry", "test_pass", "commit"]
    day = ["call_hungry", *work, "fed", "push", "call_hungry", "nap", "nap"]
    brief = in_brief([Entry(0, occasion, "Pixel", "bit", "") for occasion in day])
    assert [describe(entry, Hands().library).text for entry in brief] == [
        "Pixel called for food.",
        "At work: green runs 2, red runs 1, commits 1.",
        "Had a meal.",
        "A push.",
        "Pixel called for food.",
        "Fell asleep.",
    ]


@pytest.mark.parametrize("page", ["log", "stats"])
def test_a_long_stretch_of_work_is_counted_from_its_start(keeper, prose, page):
    keeper.works(20)
    now = int(time.time())
    with Hands().change() as change:
        pushes = [(Entry(now, "push", "Pixel", "bit", ""), Event()) for _ in range(250)]
        write_log(change.save.db, [(Entry(now, "fed", "Pixel", "bit", ""), Event()), *pushes])
    assert "At work: pushes 250." in prose(page)


def test_the_whole_log_has_every_run(keeper, prose):
    keeper.works(20)
    keeper.works(10, marks=["push"])
    assert "At work: pushes" in prose("log")
    assert prose("log", "--all").count("A push.") == 10


def test_a_streak_that_ended_while_away_is_there(keeper, prose, clock):
    keeper.lives(2, calls=10)
    clock.shift(2 * DAY)
    assert "A 2-day streak ended." in prose("log", "--all")


def test_days_and_times_are_local(keeper, prose, monkeypatch):
    monkeypatch.setenv("TZ", "HST10")
    time.tzset()
    assert prose("log", "--plain").startswith("2027-01-03 Sun 23:00 Pixel's egg was laid.")


def test_everything_kept_for_good_has_a_description():
    library = Hands().library
    assert not [m for m in MILESTONES if not describe(Entry(0, m, "P", "bit", ""), library).text]


def test_the_hall_is_numbered_as_recall_takes_it(keeper, tama, prose, status, clock):
    assert "hall of fame is empty" in prose("history")
    keeper.works(50)
    tama("reset", "--yes", "--name", "Mochi")
    clock.shift(DAY + HOUR)
    tama("reset", "--yes", "--name", "Tofu")
    text = prose("history", "--plain")
    assert text.startswith("1. Pixel Form: Bit,")
    assert "calls 50, green runs 5, commits 0. 2027-01-04: hatched. 2027-01-04: retired." in text
    assert "2. Mochi" in text
    tama("recall", "2")
    assert status()["name"] == "Mochi"
