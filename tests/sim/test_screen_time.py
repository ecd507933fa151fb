from tama.sim import screen_time
from tama.sim.state import HOUR, MINUTE, Outing, Reading
from tests.story import Story


def debt(story):
    return screen_time.debt(story.world, story.book.rules.screen) / screen_time.DEBT_POINT


def session(story):
    return screen_time.session_minutes(story.world, story.book.rules.screen)


def test_two_hours_of_steady_work_give_a_debt_of_37_and_a_half_and_a_night_clears_it():
    story = Story()
    story.stay(120, every=1)
    assert (session(story), debt(story)) == (120, 37.5)
    story.wait(14)
    assert (session(story), debt(story)) == (0, 37.5)
    story.wait(10)
    assert debt(story) == 32.5
    story.wait(hours=2)
    assert debt(story) == 22.5
    story.wait(hours=6)
    assert debt(story) == 0


def test_two_hosts_at_once_do_not_double_the_time():
    story = Story()
    for _ in range(120):
        story.do("prompt", session="claude")
        story.call("read", session="codex")
        story.wait(1)
    assert (session(story), debt(story)) == (120, 37.5)


def test_an_agent_working_alone_is_not_screen_time():
    story = Story()
    story.stay(300, "call", marks=["edit"])
    assert (session(story), debt(story)) == (0, 0)


def test_going_outside_repays_at_most_forty_and_a_workout_only_once():
    story = Story()
    story.stay(240, every=1)
    story.do("outdoor", minutes=180)
    assert debt(story) == 97.5 - 40
    reading = Reading(60_000, story.now, story.world.day, recent=[Outing("run", story.now, 20, 30)])
    story.do("fitness", times=2, reading=reading)
    assert debt(story) == 97.5 - 40 - 20


def test_each_nag_nudges_at_its_own_pace():
    for nag, minutes in {"gentle": [90], "normal": [60], "persistent": [45, 75, 105]}.items():
        story = Story()
        story.choose(nag=nag)
        start = story.now
        story.stay(130)
        assert story.when("touch_grass") == [start + each * MINUTE for each in minutes]


def test_a_snooze_uses_up_the_nudges_that_fall_due():
    story = Story()
    story.do("snooze", until=story.now + 70 * MINUTE)
    assert "touch_grass" not in story.stay(110)


def test_a_band_speaks_on_entry_and_recovery_speaks_once():
    story = Story()
    told = story.stay(5 * 60) + story.wait(hours=12) + story.stay(20)
    assert [each for each in told if each.startswith("debt")] == [
        *("debt_low", "debt_mid", "debt_high", "debt_clear")
    ]


def test_debt_never_touches_care():
    indoors, outdoors = Story(), Story()
    for _ in range(4):
        indoors.stay(60)
        outdoors.stay(60)
        outdoors.do("outdoor", minutes=60)
    assert debt(indoors) > 80 > debt(outdoors)
    assert indoors.pet == outdoors.pet
    assert indoors.now - indoors.pet.laid_at == 4 * HOUR


def test_debt_is_shown_in_whole_points_from_the_first_band_on():
    story, shown = Story(), []
    for minutes in 114, 1, 5:
        story.stay(minutes, every=1)
        shown.append(screen_time.debt_to_show(story.world, story.book.rules.screen))
    assert shown == [0, 35, 37]


def test_a_lunch_break_does_not_make_it_forget_the_morning():
    story = Story()
    story.stay(120, every=1)
    story.wait(hours=1)
    story.do("prompt")
    assert debt(story) == 22.5


def test_a_gentle_nag_keeps_quiet_about_a_small_debt():
    story = Story()
    story.choose(nag="gentle")
    assert "debt_low" not in story.stay(120, every=1)
    assert "debt_mid" in story.stay(50, every=1)


def test_days_without_debt_count_as_rested_while_the_keeper_has_worked_that_week():
    story = Story(mode="gentle")
    story.do("prompt")
    story.wait(days=10)
    assert story.world.keeper.totals["rested_days"] == 7
