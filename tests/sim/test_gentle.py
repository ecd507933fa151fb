"""In gentle mode nothing lingers."""

import pytest

from tama.sim.state import MINUTE, MINUTES_A_DAY
from tests.story import Story

TROUBLES = {
    "sick": {"doses": 2},
    "hungry": {"food": 0},
    "bored": {"fun": 0},
    "bugs": {"bugs": 4},
    "tantrum": {"tantrum": True},
}


@pytest.fixture
def story():
    """A pet that was last cared for long ago, and that catches nothing by chance."""
    story = Story(mode="gentle").with_rules("body", sick_per_bug=0, sick_starving=0)
    story.set(forgiving=0)
    return story


@pytest.mark.parametrize("need", TROUBLES)
def test_an_unanswered_call_ends_by_itself_and_is_one_mistake(story, need):
    lasts = getattr(story.book.rules.gentle.call_minutes, need)
    story.set(**TROUBLES[need])
    story.stay(lasts - 1, every=1)
    assert (story.pet.calling, story.pet.mistakes) == (need, 0)
    assert story.stay(1, every=1)[:2] == ["mistake", "made_do"]
    assert story.pet.calling != need


@pytest.mark.parametrize("need", TROUBLES)
def test_a_call_that_nobody_hears_ends_in_its_sleep_and_is_no_mistake(story, need):
    story.do("session_end")
    story.set(**TROUBLES[need])
    assert "made_do" in story.wait(90)
    assert (story.pet.calling, story.pet.mistakes) == ("", 0)


def test_an_adult_is_soon_over_a_tantrum_and_holds_nothing_against_you(story):
    story.set(stage="adult", form="unicorn", tantrum=True)
    story.stay(19, every=1)
    assert story.pet.calling == "tantrum"
    assert "made_do" in story.stay(1, every=1)
    assert (story.pet.calling, story.pet.mistakes) == ("", 0)


def test_the_crumbs_of_edits_do_not_keep_a_hungry_pet_calling(story):
    story.set(food=0)
    for _ in range(5):
        story.stay(5)
        story.call("edit")
    story.stay(10)
    assert story.when("made_do")
    assert story.food > 20


def test_a_call_soon_after_care_is_excused(story):
    story.do("pat")
    story.set(bugs=4)
    assert "made_do" in story.stay(30)
    assert story.pet.mistakes == 0


def test_a_call_that_was_answered_leaves_the_next_its_whole_time(story):
    story.set(food=0)
    story.stay(10)
    story.do("feed")
    story.set(bugs=4)
    story.stay(30)
    lasted = story.when("made_do")[0] - story.when("call_bugs")[0]
    assert lasted == story.book.rules.gentle.call_minutes.bugs * MINUTE


@pytest.mark.parametrize("greeting", ["prompt", "pat", "lights"])
def test_left_for_a_day_it_rests_needing_nothing_and_ages_until_it_is_woken(story, greeting):
    story.call("read")
    story.set(doses=2, food=5, bugs=4)
    assert "rest" not in story.wait(hours=23, minutes=59)
    assert "rest" in story.wait(1)
    assert not [told for told in story.wait(days=20) if told.startswith(("call_", "bug"))]
    assert (story.food, story.pet.bugs, story.pet.age) == (75, 0, 21 * MINUTES_A_DAY)

    assert "welcome_back" in story.do(greeting)
    assert (story.pet.resting, story.pet.calling) == (False, "")


def test_classic_mode_ends_a_rest(story):
    story.wait(days=2)
    story.choose(mode="classic")
    assert "call_hungry" in story.wait(days=2)
