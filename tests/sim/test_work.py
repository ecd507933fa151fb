from collections import Counter

import pytest

from tama.app import eggs
from tama.sim import keeper
from tama.sim.identity import RARITIES, at_least
from tama.sim.life import level_of
from tests.story import Story, library


@pytest.mark.parametrize(
    ("marks", "food", "fun", "bugs"),
    [
        (["read"], 50, 50, 2),
        (["edit"], 51, 50, 2),
        (["test_pass"], 50, 56, 1),
        (["test_fail"], 50, 46, 3),
        (["commit"], 53, 62, 2),
        (["push"], 50, 58, 2),
        (["test_pass", "commit", "push"], 53, 76, 1),
    ],
)
def test_what_each_call_does_for_the_pet(marks, food, fun, bugs):
    story = Story()
    story.set(food=50, fun=50, bugs=2)
    story.call(*marks)
    assert (story.food, story.fun, story.pet.bugs, story.pet.work.calls) == (food, fun, bugs, 1)


def test_an_epic_pet_squashes_two_bugs_at_once():
    story = Story(rarity="epic")
    story.set(bugs=3)
    story.call("test_pass")
    assert story.pet.bugs == 1


def test_a_commit_seen_by_git_the_shell_and_an_agent_counts_once():
    story = Story()
    story.call("commit", witness="git")
    story.call("commit", witness="shell")
    story.wait(2)
    story.call("commit", "test_pass", witness="agent", took=120)
    assert story.pet.work.marks == {"commit": 1, "test_pass": 1}
    assert story.pet.work.calls == 1

    story.call("commit", witness="agent")
    story.wait(1)
    story.call("commit", witness="git")
    assert story.pet.work.marks["commit"] == 3


def test_xp_for_showing_up_commits_calls_and_recovering():
    story = Story()
    assert story.world.keeper.xp == 10
    story.call("commit")
    story.call("test_fail")
    story.call("test_pass")
    story.call("read", times=7)
    assert story.world.keeper.xp == 10 + 5 + 3 + 1
    story.wait(days=1)
    story.call("read")
    assert story.world.keeper.xp == 19 + 10 + 5 * 2


def test_a_streak_survives_weekends_and_vacations_but_not_a_missed_weekday():
    story = Story()
    story.choose(mode="gentle")
    for days in (1, 1, 1, 1, 3):
        story.wait(days=days)
        story.call("read")
    story.do("vacation", on=True, until=story.world.day + 3)
    story.wait(days=3)
    story.call("read")
    assert story.world.keeper.streak == 7
    assert "streak_ended" in story.wait(days=2)


def test_level_fifteen_gives_a_path_and_prestige_keeps_it():
    story = Story(stats={"debug": 10, "patience": 20, "chaos": 95, "wisdom": 5, "snark": 7})
    assert story.do("prestige") == []
    story.with_rules("levels", most_work_xp=100_000).call("commit", times=1800)
    assert (level_of(story.world.keeper.xp, story.book), story.pet.path) == (20, "storm")
    assert len(story.when("level_up")) == 19

    story.do("prestige")
    person = story.world.keeper
    stats = keeper.stats(story.pet, person, story.book.rules.levels)
    assert (person.xp, person.prestige, keeper.best_level(person)) == (0, 1, 20)
    assert (stats["debug"], stats["chaos"], story.pet.path) == (25, 100, "storm")


def test_work_still_counts_for_the_keeper_when_no_pet_is_at_home():
    story = Story()
    story.wait(days=8)
    story.do("prompt")
    story.wait(days=4)
    story.call("commit")
    assert (story.pet, story.world.keeper.xp) == (None, 35)


def test_a_fix_after_five_failures_is_worth_a_keepsake():
    story = Story()
    story.call("test_fail", times=5)
    story.call("test_pass")
    shelf = library().book.almanac.things
    assert "longest_fix" in {shelf[name].measure for name in story.world.keeper.keepsakes}


def test_a_hundred_thousand_seeds_give_the_stated_odds():
    seeds = 100_000
    pets = [eggs.next_identity(library(), None, str(seed)) for seed in range(seeds)]
    counts = Counter(pet.rarity for pet in pets) + Counter("shiny" for pet in pets if pet.shiny)
    odds = dict(zip(RARITIES, (0.6, 0.25, 0.1, 0.04, 0.01), strict=True)) | {"shiny": 0.01}
    for outcome, chance in odds.items():
        assert abs(counts[outcome] - seeds * chance) < 4 * (seeds * chance * (1 - chance)) ** 0.5

    assert len({pet.species for pet in pets}) == 12
    for pet in pets[:2000]:
        floor = library().book.rules.identity.rarities[pet.rarity].floor
        lowest, *middle, highest = sorted(pet.stats.values())
        assert floor <= lowest <= floor + 14
        assert max(middle) <= floor + 24
        assert floor + 30 <= highest <= floor + 49
        assert at_least(pet.rarity, library().cast.species[pet.species].rarity)
        assert bool(pet.hat) == bool(pet.colour) == (pet.rarity != "common")
        assert bool(pet.trait) == at_least(pet.rarity, "rare")
