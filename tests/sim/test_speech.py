"""When it speaks, and what it remembers."""

from tama.sim import speech
from tama.sim.state import DAY
from tests.story import Story


def settled():
    """Half an hour after hatching, with nothing that could make it call."""
    story = Story(mode="gentle").with_rules("body", bug_one_in=100_000, most_bugs=1)
    story.with_rules("body", food_minutes=100_000, fun_minutes=100_000, tantrum_one_in=100_000)
    story.call("read")
    story.stay(30)
    return story


def topics(story, occasion):
    return [each.topic for each in story.happenings if each.occasion == occasion]


def next_morning(story, days=1):
    """The topics and numbers that wait on the status line at the first prompt."""
    story.wait(seconds=days * DAY - story.now % DAY + 9 * 3600)
    story.do("prompt")
    return {each.topic: each.facts["n"] for each in story.world.speech.sayings}


def test_a_run_of_commits_is_acted_out_each_time_and_spoken_of_once():
    story = settled()
    for _ in range(10):
        story.stay(5)
        story.call("commit")
    assert topics(story, "commit") == ["commit", *[""] * 9]


def test_no_small_talk_is_spent_on_an_empty_room():
    story = settled()
    story.call("push")
    story.wait(days=2)
    story.call("push")
    assert topics(story, "push") == ["push", ""]


def test_every_key_is_answered_however_often_it_is_pressed():
    story = settled()
    story.do("pat", times=50)
    assert topics(story, "pat") == ["pat"] * 50


def test_a_long_fight_is_cheered_at_once_and_remembered_the_next_morning():
    story = settled()
    story.call("test_fail", times=6)
    story.call("test_pass")
    assert topics(story, "fixed") == ["fixed at_last"]
    assert next_morning(story)["yesterday_fight"] == 6


def test_a_test_left_red_is_brought_up_until_it_passes():
    story = settled()
    story.call("test_fail", times=3)
    assert next_morning(story)["still_red"] == 3
    while speech.current(story.world).topic != "still_red":
        story.wait(minutes=1)
    story.world.keeper.red_runs = 0
    assert speech.current(story.world) is None


def test_the_first_commit_after_a_holiday_is_noticed_and_one_after_a_weekend_is_not():
    story = settled()
    story.call("commit")
    next_morning(story, days=3)
    story.call("commit")
    next_morning(story, days=9)
    story.call("read")
    next_morning(story)
    story.call("commit", times=2)
    assert [topic == "commit after_holiday" for topic in topics(story, "commit")] == [0, 0, 1, 0]


def test_a_month_ago_is_the_same_date():
    story = settled()
    story.call("read", times=41)
    assert "a_month_ago" not in next_morning(story, days=30)
    assert next_morning(story)["a_month_ago"] == 42


def test_a_birthday_at_midnight_waits_for_the_keeper():
    story = settled()
    for _ in range(6):
        next_morning(story)
    assert next_morning(story)["birthday"] == story.world.keeper.totals["days_together"] == 7
    assert story.when("birthday") == [story.now - 9 * 3600]


def test_asked_to_talk_it_changes_the_subject_but_a_need_comes_first():
    story = settled()
    story.call("commit", times=4)
    story.call("test_pass", times=4)
    story.do("talk", times=3)
    assert {"today_commits", "today_green"} <= set(topics(story, "talk"))
    story.set(food=0)
    story.wait(minutes=1)
    story.do("talk")
    story.do("lights")
    story.do("talk")
    assert topics(story, "talk")[3:] == ["call_hungry", "sleep_talk"]
    assert story.pet.sleep == "tucked"
