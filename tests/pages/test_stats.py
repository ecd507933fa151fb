import re

import pytest

from tama.pages.blocks import Fact, lay_out
from tama.pages.stats import pages
from tama.sim import vitality
from tama.sim.state import DAY, Work
from tama.sim.tiers import tier_at
from tama.text.spans import plain, width
from tests.hands import Hands


def pages_now(columns, **options):
    ledger = Hands()
    return pages(ledger.look(), ledger.present(), ledger.library, ledger.log(), columns, **options)


@pytest.mark.parametrize(
    ("fields", "adult", "reason"),
    [
        ({"mistakes": 9}, "Spaghetto", "Its care mistakes (9)"),
        ({"mistakes": 0, "tantrums_ended": 3}, "Unicorn", "Near-perfect care"),
        ({"work": Work(calls=9, turns=20, night_turns=10)}, "Owlgorithm", "50% of turns"),
        ({"work": Work(calls=9, marks={"read": 7, "commit": 2})}, "Commitmunk", "highest score"),
    ],
)
def test_the_growth_page_names_the_adult_and_the_rule(keeper, prose, fields, adult, reason):
    keeper.works(50)
    keeper.sets(**fields)
    text = prose("stats")
    assert f"Heading for {adult}" in text
    assert reason in text


def test_scores_are_the_weights_of_the_rules_highest_first(keeper, prose):
    keeper.works(50)
    keeper.sets(work=Work(calls=19, marks={"read": 7, "commit": 2, "edit": 10}))
    assert "Refactopus: 36. Commitmunk: 34. Grepossum: 7." in prose("stats", "--plain")


def test_there_is_a_fitness_page_only_with_data(keeper, prose):
    assert "Fitness" not in [page.title for page in pages_now(40)]
    keeper.trains(vitality=60, loads=(50, 0, 70))
    text = prose("stats", "--plain")
    assert "Vitality: 60 healthy. 7-day points: 120/300." in text
    assert "oldest first: 0, 0, 0, 120." in text
    assert "tama fit sync" not in text


def test_the_points_it_asks_for_do_reach_the_next_tier(keeper, prose):
    keeper.trains(vitality=60)
    load = int(re.search(r"To be thriving, hold (\d+) points", prose("stats"))[1])
    rules = Hands().rules.fitness

    def tier_after_holding(weekly):
        runs = [vitality.Exercise(0, day, 60, "run", 0, weekly * 10) for day in range(0, 70, 7)]
        tally = vitality.replay(vitality.begin(runs, rules), 70, runs, set(range(70)), 300, rules)
        return tier_at(tally.vitality, rules)

    assert (tier_after_holding(load - 1), tier_after_holding(load)) == ("healthy", "thriving")


def test_old_data_says_how_to_refresh_it_and_claims_no_tier(keeper, prose, clock):
    keeper.trains()
    clock.shift(20 * DAY)
    text = prose("stats", "--plain")
    assert "Vitality: no data." in text
    assert "The data is 20d old. Refresh it: tama fit log" in text


def test_the_care_page_names_what_the_next_levels_bring(keeper, prose):
    assert "Level 5: spots edit loops Level 7: minds the clock" in prose("stats")


def test_a_small_screen_gets_more_pages_and_loses_no_row(keeper):
    keeper.works()
    keeper.trains()
    whole, split = pages_now(30), pages_now(30, height=6)

    def rows(found):
        return [row for page in found if page.title != "Log" for row in page.rows]

    assert rows(split) == rows(whole)
    assert all(len(page.rows) <= 6 for page in split)
    assert all(width(row) <= 30 and "…" not in plain(row) for row in rows(whole))


@pytest.mark.parametrize(("value", "filled"), [(0, 0), (1, 1), (99, 19), (100, 20), (250, 20)])
def test_only_nothing_leaves_a_bar_empty_and_only_everything_fills_it(value, filled):
    [row] = lay_out([Fact("XP", "", "good", (value, 100))], 80)
    assert plain(row).count("■") == filled


def test_a_resting_view_with_workouts_does_not_change_from_second_to_second(tama, clock):
    tama("fit", "log", "30")
    clock.shift(3 * 3600)
    ledger = Hands()
    before = ledger.look()
    clock.shift(1)
    assert ledger.look().training == before.training
