import pytest

from tama.sim.state import FULL, HOUR, MINUTE, Reading
from tests.story import Story


def test_an_egg_hatches_after_three_minutes_or_one_with_a_call_or_five_pats():
    alone, helped, patted = (Story(hatched=False) for _ in range(3))
    helped.call("read")

    assert "hatched" not in alone.wait(2)
    assert "hatched" in alone.wait(1)
    assert "hatched" in helped.wait(1)
    assert "hatched" not in patted.do("pat", times=4)
    assert "hatched" in patted.do("pat")


def test_an_egg_refuses_a_meal_and_says_why():
    assert "still_egg" in Story(hatched=False).do("feed")


def test_food_lasts_four_waking_hours():
    story = Story()
    for _ in range(47):
        story.stay(5)
        story.set(bugs=0)
    assert story.food == 3
    assert "call_hungry" in story.stay(5)


def test_asleep_it_gets_hungry_ten_times_more_slowly_and_never_sick():
    story = Story()
    story.do("lights")
    story.set(bugs=4)
    story.wait(hours=8)
    assert story.pet.food == FULL * 8 // 10
    story.wait(days=3)
    assert not story.when("call_sick")


def test_a_meal_fills_a_heart_and_becomes_a_bug():
    story = Story()
    assert story.do("feed") == ["full"]
    story.set(food=50)
    story.do("feed")
    assert (story.food, story.pet.weight) == (75, 6)
    assert 28 <= story.pet.digesting <= 44
    story.stay(45)
    assert story.pet.bugs >= 1


@pytest.mark.parametrize(
    ("care", "before", "answer", "fun"),
    [
        ("snack", {}, "snack", 75),
        ("snack", {"tantrum": True}, "refuse_tantrum", 50),
        ("feed", {"tantrum": True, "food": 10}, "refuse_tantrum", 50),
        ("clean", {"bugs": 2}, "cleaned", 54),
        ("clean", {}, "already_clean", 50),
        ("medicine", {}, "needless_medicine", 45),
        ("medicine", {"doses": 2}, "dose_again", 50),
        ("medicine", {"doses": 1}, "cured", 50),
        ("scold", {"tantrum": True}, "scolded", 50),
        ("scold", {}, "scolded_unfairly", 30),
        ("play", {"doses": 1}, "too_sick", 50),
        ("play", {"food": 0}, "too_hungry", 50),
    ],
)
def test_each_kind_of_care_gets_its_answer(care, before, answer, fun):
    story = Story()
    story.set(fun=50, **before)
    assert story.do(care)[0] == answer
    assert story.fun == fun


def test_pats_cheer_it_up_once_a_minute():
    story = Story()
    story.set(fun=50)
    story.do("pat", times=3)
    assert story.fun == 52


@pytest.mark.parametrize("seed", "abcdef")
def test_a_game_is_five_rounds_and_three_wins_make_its_day(seed):
    story = Story(seed)
    story.set(fun=50, weight=9)
    told = story.do("play", times=5, guess="left")
    won = told.count("round_won") >= 3
    assert ("game_won" if won else "game_lost") in told
    assert (story.fun, story.food, story.pet.weight) == (75 if won else 55, 96, 8)


def test_it_naps_when_things_go_quiet_and_work_wakes_it():
    story = Story()
    assert "nap" not in story.wait(19)
    assert "nap" in story.wait(1)
    story.call("read")
    assert story.pet.sleep == ""


def test_it_naps_when_the_last_of_two_sessions_ends():
    story = Story()
    story.do("session_start", session="a")
    story.do("session_start", session="b")
    assert "nap" not in story.do("session_end", session="a")
    assert "nap" in story.do("session_end", session="b")


def test_tucked_in_it_sleeps_through_work_until_ten_quiet_hours_have_passed():
    story = Story()
    story.set(fun=50)
    story.do("lights")
    story.call("commit")
    assert (story.pet.sleep, story.fun, story.pet.work.calls) == ("tucked", 50, 1)
    story.wait(hours=10)
    assert story.pet.sleep == "napping"


def test_an_unanswered_call_is_a_mistake_at_most_once_in_two_hours():
    story = Story()
    story.set(doses=1)
    story.stay(240)
    first, second = story.when("mistake")
    assert first - story.when("call_sick")[0] == 15 * MINUTE
    assert second - first == 2 * HOUR


def test_nobody_is_blamed_while_the_agent_works_alone():
    story = Story()
    story.stay(35, "call", marks=["read"])
    story.set(doses=1)
    story.stay(600, "call", marks=["read"])
    assert story.pet.mistakes == 0
    assert story.pet.neglect == 60 * 2


def test_an_ignored_tantrum_ends_as_a_mistake():
    story = Story()
    story.set(tantrum=True)
    story.stay(14, every=1)
    assert story.pet.tantrum
    assert "mistake" in story.stay(1, every=1)
    assert (story.pet.tantrum, story.pet.tantrums_ended) == (False, 0)


def sicknesses(vitality=None, **state):
    """In ten waking hours in that state, with a cure each minute and the risks made large."""
    story = Story().with_rules("body", sick_per_bug=500, sick_overweight=1000)
    if vitality:
        story.do("fitness", reading=Reading(vitality * 1000, story.now, story.world.day))
    for _ in range(600):
        story.set(food=50, fun=50, doses=0, calling="", quiet=0, **{"bugs": 0} | state)
        story.wait(1)
    return len(story.when("call_sick"))


def test_thriving_halves_the_risk_of_sickness():
    usual = sicknesses(bugs=4)
    assert sicknesses(vitality=60, bugs=4) == usual
    assert usual * 0.3 < sicknesses(vitality=90, bugs=4) < usual * 0.7


def test_too_much_weight_makes_it_sick():
    assert sicknesses(weight=5) == 0
    assert 30 < sicknesses(weight=50) < 90


def neglected():
    story = Story()
    story.set(doses=1)
    assert "warning" in story.wait(days=10)
    return story


def test_a_forgotten_pet_waits_until_its_keeper_has_seen_the_warning():
    story = neglected()
    story.stay(600, "call", marks=["read"])
    assert "departed" not in story.wait(days=15)

    story.do("prompt")
    assert "departed" not in story.wait(hours=71, minutes=59)
    assert "departed" in story.wait(10)

    story.do("recall", pet="story")
    assert (story.food, story.pet.neglect, story.world.hall) == (20, 0, [])
    assert [each.reason for each in story.pet.departures] == ["cloud"]


def test_a_pet_that_is_well_again_is_no_longer_warned_and_sees_the_weekend_out():
    story = neglected()
    story.do("prompt")
    story.wait(hours=70)
    story.do("medicine")
    story.call("edit")
    assert story.pet.warned_for is not None
    story.do("feed")
    assert story.pet.warned_for is None
    assert "departed" not in story.wait(days=5)


def test_gentle_mode_lifts_a_warning_for_good():
    story = neglected()
    story.do("prompt")
    story.choose(mode="gentle")
    assert story.pet.warned_for is None
    assert not {"warning", "departed"} & set(story.wait(days=20))


def test_the_pets_clock_rests_after_thirty_days():
    story = Story()
    story.choose(mode="gentle")
    story.wait(days=90)
    assert story.pet.age == 30 * 24 * 60
