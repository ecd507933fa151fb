"""From egg to adult, and what decides the way."""

import pytest

from tama.app import eggs
from tama.sim import chance, growth
from tama.sim.state import DAY, Work
from tests.story import Story, library

LINEAGE = library().book.lineage
STEPS = ("hatched", "grew", "grew", "adult")


def ripen(story):
    """Give it the age for its next stage, and all but one of the calls."""
    goal = story.book.rules.growth.stages[story.pet.stage]
    story.pet.age, story.pet.work.calls = goal.minutes, goal.calls - 1


def grow(story):
    ripen(story)
    return story.call("read")


def test_each_stage_takes_its_calls_and_is_told_with_the_form_left_behind():
    story = Story()
    ripen(story)
    story.do("pat")
    assert story.pet.stage == "baby"
    for _ in range(3):
        grow(story)
    steps = [(h.occasion, h.facts["thing"]) for h in story.happenings if h.occasion in STEPS]
    before = ["egg", LINEAGE.baby, LINEAGE.child, LINEAGE.neat_teen]
    assert steps == list(zip(STEPS, before, strict=True))
    totals = story.world.keeper.totals
    assert (story.pet.hatched_at, totals["hatched"], totals["adults"]) == (story.now, 1, 1)
    assert {*before, story.pet.form, story.pet.identity.species} == set(story.world.keeper.album)


@pytest.mark.parametrize(("mistakes", "form"), [(3, LINEAGE.neat_teen), (4, LINEAGE.wild_teen)])
def test_a_fourth_mistake_makes_a_wild_teen(mistakes, form):
    story = Story()
    story.set(mistakes=mistakes)
    grow(story)
    grow(story)
    assert story.pet.form == form


@pytest.mark.parametrize(
    ("life", "tier", "adult"),
    [
        ({"mistakes": 8}, "thriving", LINEAGE.neglected),
        ({"mistakes": 7}, "thriving", LINEAGE.athlete),
        ({"mistakes": 6, "form": LINEAGE.wild_teen}, "", LINEAGE.neglected),
        ({"mistakes": 1, "tantrums_ended": 3}, "thriving", LINEAGE.model),
        ({"mistakes": 2, "tantrums_ended": 3}, "thriving", LINEAGE.athlete),
        ({"work": Work(turns=20, night_turns=8)}, "", LINEAGE.night_owl),
        ({"work": Work(turns=20, night_turns=7, marks={"edit": 1, "read": 3})}, "", "refactopus"),
        ({"work": Work(turns=19, night_turns=19, marks={"edit": 1, "read": 4})}, "", "grepossum"),
    ],
)
def test_the_first_adult_that_fits_is_the_one_it_becomes(life, tier, adult):
    story = Story()
    story.set(**life)
    assert growth.adult_form(story.pet, story.book, tier) == adult


def test_an_adopted_pet_arrives_hatched_and_as_old_as_it_is():
    story = Story()
    identity, hatched_at = story.pet.identity, story.now - 9 * DAY
    assert "laid" in story.do("egg", uid="new", identity=identity)
    assert "adopted" in story.do("egg", uid="old", identity=identity, hatched_at=hatched_at)
    assert (story.pet.stage, story.pet.hatched_at, story.pet.age) == ("baby", hatched_at, 9 * 1440)


def test_its_seventh_day_is_a_birthday():
    story = Story(mode="gentle")
    story.wait(days=9)
    assert [h.facts["n"] for h in story.happenings if h.occasion == "birthday"] == [7]


def test_chance_falls_as_it_did_in_1_0_0():
    """Machines that drew differently would fold the same events into different worlds."""
    seed = chance.seed_of("story")
    assert [chance.draw(seed, n, chance.BUG, 1000) for n in range(5)] == [574, 377, 130, 541, 773]


def test_a_seed_hatches_the_pet_that_it_always_has():
    who = eggs.next_identity(library(), None, "2")
    assert (who.name, who.species, who.personality) == ("Tilde", "ghost", "sarcastic")
    assert (who.rarity, who.hat, who.colour, who.trait) == ("uncommon", "wizard", "sky", "")
    assert list(who.stats.values()) == [34, 15, 50, 18, 16]


def test_hats_and_colours_begin_at_uncommon_and_traits_at_rare():
    rolled = [eggs.next_identity(library(), None, str(seed)) for seed in range(40)]
    extras = {(who.rarity, bool(who.hat), bool(who.colour), bool(who.trait)) for who in rolled}
    assert {each for each in extras if each[0] not in ("epic", "legendary")} == {
        ("common", False, False, False),
        ("uncommon", True, True, False),
        ("rare", True, True, True),
    }


def test_extra_weight_is_carried_into_the_next_form():
    story = Story()
    story.pet.weight += 3
    grow(story)
    assert story.pet.weight == story.book.grams[LINEAGE.child] + 3
