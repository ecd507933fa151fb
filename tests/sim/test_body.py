"""What the minutes alone do to it."""

from tests.story import Story


def test_a_meals_bug_comes_at_its_minute_and_joins_the_others():
    story = Story().with_rules("body", bug_one_in=10**9, meal_bug_minutes=(5, 5))
    story.set(food=50, bugs=1)
    story.do("feed")
    story.wait(4)
    assert story.pet.bugs == 1
    story.wait(1)
    assert story.pet.bugs == 2


def test_extra_weight_burns_off_a_gram_in_four_hours():
    story = Story()
    story.pet.weight = heavy = story.pet.weight + 2
    story.wait(239)
    assert story.pet.weight == heavy
    story.wait(1)
    assert story.pet.weight == heavy - 1


def test_it_stays_tucked_in_for_ten_hours():
    story = Story()
    story.do("lights")
    story.wait(hours=9)
    assert story.pet.sleep == "tucked"


def test_neglect_fades_at_half_the_rate_that_it_builds():
    story = Story()
    story.set(food=0, fun=0)
    story.stay(10)
    built = story.pet.neglect
    story.set(food=100, fun=100, doses=0)
    story.stay(10)
    assert story.pet.neglect == built / 2 > 0


def test_a_gentle_pet_says_what_it_has_seen_to_by_itself():
    story = Story(mode="gentle").with_rules("body", sick_per_bug=0)
    story.set(bugs=3)
    story.stay(20)
    assert [h.facts["thing"] for h in story.happenings if h.occasion == "made_do"] == ["bugs"]
    assert story.pet.bugs == 0
