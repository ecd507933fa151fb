from tama.sim import tiers
from tama.sim.state import Outing, Reading
from tama.sim.vitality import better_goal
from tests.story import Story


def train(story, vitality, healthy_days=0, **more):
    days = list(range(story.world.day - healthy_days + 1, story.world.day + 1))
    reading = Reading(vitality * 1000, story.now, story.world.day, healthy_days=days, **more)
    return story.do("fitness", reading=reading)


def test_training_slows_boredom_and_no_tier_makes_care_harder():
    drained = {}
    for vitality in (None, 5, 30, 60, 90):
        story = Story()
        if vitality:
            train(story, vitality)
        before = story.pet.fun
        story.wait(1)
        drained[vitality] = before - story.pet.fun
    assert drained[None] == drained[5] == drained[30]
    assert (drained[60], drained[90]) == (drained[None] * 0.9, drained[None] * 0.75)


def test_growth_takes_age_and_healthy_days_and_never_goes_back():
    story = Story()
    story.choose(mode="gentle")
    train(story, 60, healthy_days=30)
    assert (story.pet.size, len(story.pet.healthy_days)) == (1, 1)
    story.wait(days=21)
    train(story, 60, healthy_days=30)
    assert story.pet.size == 3
    train(story, 5)
    story.do("fitness")
    assert story.pet.size == 3


def test_days_on_vacation_are_not_healthy_days():
    story = Story()
    story.do("vacation", on=True)
    story.wait(days=9)
    story.do("vacation", on=False)
    train(story, 60, healthy_days=10)
    assert story.pet.healthy_days == []


def test_coding_and_waiting_never_move_vitality_but_old_data_has_no_tier():
    story = Story()
    train(story, 80)
    story.call("commit", times=50)
    story.wait(days=14)
    assert tiers.tier(story.world, story.book.rules.fitness) == "thriving"
    story.wait(days=1)
    assert tiers.tier(story.world, story.book.rules.fitness) == ""
    assert story.world.reading.vitality == 80_000


def test_a_fresh_workout_reboots_a_dormant_pet_and_is_performed_once():
    story = Story()
    train(story, 5)
    run = [Outing("run", story.now, 30, 40)]
    assert train(story, 15, recent=run)[:3] == ["reboot", "workout", "wilting"]
    assert train(story, 15, recent=run) == []


def test_a_thriving_week_puts_shelldon_in_the_album():
    story = Story()
    train(story, 90, thriving_days=6)
    assert "shelldon" not in story.world.keeper.album
    train(story, 90, thriving_days=7)
    assert "shelldon" in story.world.keeper.album


def test_each_tier_begins_exactly_at_its_figure():
    rules = Story().book.rules.fitness
    starts = {"wilting": rules.wilting, "healthy": rules.healthy, "thriving": rules.thriving}
    assert [tiers.tier_at(start * 1000, rules) for start in starts.values()] == list(starts)
    below = [tiers.tier_at(start * 1000 - 1, rules) for start in starts.values()]
    assert below == ["dormant", "wilting", "healthy"]


def test_a_reading_brings_the_keepers_totals_but_an_egg_does_not_grow():
    story = Story(hatched=False)
    assert tiers.tier(story.world, story.book.rules.fitness) == ""
    train(story, 60, healthy_days=1, workouts=4, minutes=90, sports=2)
    totals = story.world.keeper.totals
    assert [totals[each] for each in ("workouts", "workout_minutes", "sports")] == [4, 90, 2]
    assert story.pet.size == 0


def test_a_higher_goal_is_suggested_from_half_as_much_again_in_three_weeks_of_four():
    def advice(*weeks):
        points = [day for week in weeks for day in (week, 0, 0, 0, 0, 0, 0)]
        return better_goal(Reading(100_000, 1, 1, points=points), goal=200)

    assert advice(300, 0, 420, 300) == 300
    assert advice(299, 0, 420, 300) is None
