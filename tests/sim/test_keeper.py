"""What the keeper does and sees is counted, and told, as it happened."""

import time

from tama.sim import care
from tama.sim.life import level_of, situation, xp_for
from tama.sim.state import DAY, HOUR, Diary, weekday
from tests.story import Story


def totals(story, *measures):
    return [story.world.keeper.totals.get(measure, 0) for measure in measures]


def test_a_morning_of_work_is_in_the_totals_the_diary_and_the_facts_for_quips():
    story = Story()
    assert "hello" in story.do("session_start", session="s")
    for mark, times in {"edit": 5, "test_fail": 2, "test_pass": 3, "commit": 4, "push": 1}.items():
        story.call(mark, times=times)
    story.do("agent_start")
    assert story.do("turn_end", times=2, tokens=100) == ["turn_end"] * 2

    measures = "calls", "edits", "tests_passed", "tests_failed", "commits", "pushes", "turns"
    assert totals(story, *measures, "agents", "active_days") == [15, 5, 3, 2, 4, 1, 2, 1, 1]
    assert story.world.keeper.diary == [Diary(story.world.day, 15, 5, 3, 2, 4, 1, 2, care=5)]
    assert story.pet.work.tokens == 200
    facts = situation(story.world, story.book)
    assert [facts[key] for key in ("calls", "commits", "passes", "fails")] == [15, 4, 3, 2]
    assert (facts["form"], facts["level"], facts["streak"]) == (story.pet.form, 2, 1)


def test_a_turn_that_ends_in_the_small_hours_is_a_late_night():
    story = Story(mode="gentle")
    story.wait(hours=15)
    assert "late_night" in story.do("turn_end")
    assert story.pet.work.night_turns == 1


def test_each_machine_has_its_own_page_of_the_diary_and_earlier_days_stay():
    story = Story(mode="gentle")
    story.wait(days=1)
    for origin in "laptop", "desktop", "laptop":
        story.call("read", origin=origin)
    pages = [(page.origin, page.calls) for page in story.world.keeper.pages]
    assert pages == [("", 0), ("laptop", 2), ("desktop", 1)]
    assert [page.calls for page in story.world.keeper.diary] == [0, 3]


def test_three_days_away_are_a_weekend_and_four_get_a_welcome():
    story = Story(mode="gentle")
    for days, welcomed in (3, False), (4, True):
        story.wait(days=days)
        assert ("welcome_back" in story.call("read")) == welcomed


def test_a_level_begins_exactly_at_its_xp():
    book = Story().book
    assert [level_of(xp_for(3, book) + more, book) for more in (-1, 0)] == [2, 3]


def test_only_the_last_dose_is_a_cure():
    story = Story()
    story.set(doses=2)
    assert "dose_again" in story.do("medicine")
    assert totals(story, "cures") == [0]
    assert "cured" in story.do("medicine")
    assert totals(story, "cures") == [1]


def test_each_fair_scolding_ends_a_tantrum_and_teaches_it_up_to_the_full():
    story, learnt = Story(), []
    for _ in range(5):
        story.set(tantrum=True)
        assert "scolded" in story.do("scold")
        learnt.append(story.pet.discipline)
    assert learnt == [25, 50, 75, 100, 100]
    assert (story.pet.tantrum, story.pet.tantrums_ended, *totals(story, "tantrums")) == (
        False,
        5,
        5,
    )
    assert story.do("scold") == ["scolded_unfairly"]


def test_a_pat_lets_it_sleep_on_and_a_snack_gets_it_up():
    story = Story()
    assert "tucked" in story.do("lights")
    story.do("pat")
    assert story.pet.sleep == "tucked"
    story.do("snack")
    assert (story.pet.sleep, *totals(story, "tuck_ins", "snacks")) == ("", 1, 1)


def test_only_games_that_are_won_are_counted():
    story = Story()
    told = story.do("play", times=40, guess="left")
    assert 0 < told.count("game_won") == totals(story, "games_won")[0] < 8


def test_an_egg_a_sick_pet_and_one_on_vacation_will_not_play():
    egg, sick, away = Story(hatched=False), Story(), Story()
    assert egg.do("pat") == ["pat_egg"]
    sick.set(doses=1)
    assert "vacation_on" in away.do("vacation", on=True)
    assert [care.will_play(each.world) for each in (egg, sick, away)] == [False] * 3
    assert "vacation_off" in away.do("vacation", on=False)
    assert care.will_play(away.world)


def test_what_was_meant_for_a_pet_that_has_moved_out_does_not_reach_the_new_one():
    story = Story()
    story.do("egg", uid="new", identity=story.pet.identity)
    assert story.do("pat", pet="story") == []
    assert story.do("name", pet="story", name="Elder") == []
    assert story.do("wear", pet="story", look="owl") == []
    (elder,) = story.world.hall
    assert (elder.identity.name, elder.wearing, story.pet.wearing) == ("Elder", "owl", "")
    assert story.do("name", pet="new", name="Junior") == ["renamed"]


def test_work_that_arrives_over_an_hour_late_counts_but_feeds_nobody():
    story = Story()
    story.wait(hours=2)
    story.set(food=50)
    story.now -= HOUR + 1
    story.call("edit")
    story.do("feed")
    assert (story.food, story.pet.work.calls) == (50, 1)
    story.now += 1
    story.call("edit")
    assert story.food == 51


def test_occasions_are_numbered_so_that_quips_take_turns():
    story = Story()
    story.do("pat", times=3)
    assert [each.count for each in story.happenings if each.occasion == "pat"] == [0, 1, 2]


def test_on_vacation_it_takes_only_pats_and_an_extended_vacation_is_still_one():
    story = Story()
    story.do("vacation", times=2, on=True)
    assert story.do("pat") + story.do("feed") == ["pat", "on_vacation"]
    assert totals(story, "vacations", "meals") == [1, 0]


def test_a_starving_pet_is_too_hungry_to_play():
    story = Story()
    story.set(food=0)
    assert "too_hungry" in story.do("play", guess="left")


def test_only_the_very_first_call_is_remarked_on():
    story = Story()
    assert ["first_work" in story.call("read") for _ in range(2)] == [True, False]


def test_a_push_that_the_agent_and_git_both_report_counts_once():
    story = Story()
    for witness in "agent", "git":
        story.call("push", witness=witness)
    assert totals(story, "pushes", "calls") == [1, 1]


def test_each_prize_is_announced_by_name():
    story = Story()
    story.world.keeper.xp = xp_for(story.book.rules.levels.highest, story.book) - 1
    story.call("commit")
    story.do("prestige")

    def announced(occasion, fact="thing"):
        return [each.facts[fact] for each in story.happenings if each.occasion == occasion]

    assert announced("keepsake") == list(story.world.keeper.keepsakes) != []
    assert (announced("path"), announced("prestige", "n")) == ([story.pet.path], [1])
    assert level_of(story.world.keeper.xp, story.book) == 1


def test_weekdays_agree_with_the_calendar():
    days = range(20_820, 20_840)
    assert list(map(weekday, days)) == [time.gmtime(day * DAY).tm_wday for day in days]
