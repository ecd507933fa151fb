import pytest

from tama.sim.state import FULL, HOUR, MINUTE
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


def test_a_long_forgotten_pet_warns_then_leaves_and_can_be_recalled():
    story = Story()
    story.wait(days=10)
    assert story.when("departed")[0] - story.when("warning")[0] >= 72 * HOUR
    assert story.pet is None

    story.do("recall", pet="story")
    assert (story.food, story.pet.neglect, story.world.hall) == (20, 0, [])
    assert [each.reason for each in story.pet.departures] == ["cloud"]


def test_leaving_gentle_mode_starts_the_three_days_afresh():
    story = Story()
    story.choose(mode="gentle")
    assert "warning" not in story.wait(days=20)
    story.choose(mode="classic")
    assert "departed" not in story.wait(hours=72)
    assert "departed" in story.wait(hours=1)


def test_the_pets_clock_rests_after_thirty_days():
    story = Story()
    story.choose(mode="gentle")
    story.wait(days=90)
    assert story.pet.age == 30 * 24 * 60
