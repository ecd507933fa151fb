"""The rules that only matter with several machines: order, time zones, and joining two worlds."""

import pytest

from tama.sim import hall, reunion, timeline, wrong_clock
from tama.sim.events import Event, LeapUndone, Pat, SetBack
from tama.sim.state import DAY, Reading, World, copy_of
from tests.story import MONDAY_AT_NINE, Story

PACIFIC, BERLIN = -480, 60


def test_events_are_ordered_by_time_then_origin_then_number():
    order = [(1, "b", 1), (2, "a", 1), (2, "a", 2), (2, "b", 2), (3, "a", 3)]
    events = [Pat(at=at, origin=origin, number=number) for at, origin, number in order]
    assert timeline.in_order(events[::-1]) == events


def test_an_undone_leap_moves_only_its_own_machines_events_back():
    events = [
        Pat(at=10, origin="a", number=1),
        Pat(at=1020, origin="a", number=2),
        LeapUndone(1000, at=30, origin="a", number=3),
        Pat(at=40, origin="b", number=1),
    ]
    assert [event.at for event in timeline.in_order(events)] == [10, 20, 30, 40]


def test_a_clock_that_is_set_back_keeps_its_zone():
    now = Event(at=MONDAY_AT_NINE - 9 * DAY, offset=PACIFIC)
    assert wrong_clock.correction(Story().world, [], now) == SetBack(at=now.at, offset=PACIFIC)


def test_every_date_follows_a_clock_that_is_set_back_and_returns_with_it():
    story = Story()
    hatched = story.pet.hatched_at
    story.now -= 9 * DAY
    story.do("set_back")
    assert story.pet.hatched_at == hatched - 9 * DAY
    story.wait(days=9)
    assert (story.pet.hatched_at, story.pet.age) == (hatched, 0)


@pytest.mark.parametrize(
    ("kind", "offset", "days_later", "zone"),
    [
        ("prompt", BERLIN, 0, BERLIN),
        ("pat", BERLIN, 0, BERLIN),
        ("turn_end", BERLIN, 0, PACIFIC),
        ("prompt", 0, 7, PACIFIC),
        ("turn_end", 0, 8, 0),
    ],
)
def test_night_follows_the_keeper_and_not_a_server_unless_the_laptop_is_gone(
    kind, offset, days_later, zone
):
    story = Story(mode="gentle")
    story.offset = PACIFIC
    story.do("prompt", origin="laptop")
    story.offset, story.now = offset, story.now + days_later * DAY
    story.do(kind, origin="other")
    assert story.world.offset == zone


def parted():
    """Two copies of one pet, which has seen a commit."""
    laptop, desktop = Story(), Story()
    laptop.call("commit", origin="laptop", number=1)
    desktop.world = copy_of(laptop.world)
    return laptop, desktop


def strangers():
    ours, theirs = Story(), Story("other", mode="gentle")
    theirs.pet.uid = "other"
    return ours, theirs


def test_copies_that_have_lived_apart_add_up_and_count_nothing_twice():
    laptop, desktop = parted()
    laptop.call("commit", origin="laptop", number=2)
    for number in 1, 2, 3:
        desktop.call("commit", origin="desktop", number=number)
    for one, other in (laptop, desktop), (desktop, laptop):
        world = reunion.joined(one.world, other.world, one.book)
        assert (world.hall, world.pet.work.calls, world.pet.work.marks) == ([], 5, {"commit": 5})
        assert world.keeper.totals["commits"] == world.keeper.diary[0].commits == 5
        assert world.keeper.xp == laptop.world.keeper.xp + 3 * one.book.rules.levels.commit_xp


def test_an_arriving_pet_moves_in_with_its_mode_and_ours_waits_in_the_hall():
    ours, theirs = strangers()
    ours.choose(mode="gentle")
    theirs.choose(mode="classic", goal=200)
    ours.do("arrival", world=theirs.world)
    assert (ours.pet.uid, ours.pet.departures) == ("other", [])
    assert (ours.world.choices.mode, ours.world.choices.goal) == ("classic", 200)
    assert [(pet.uid, pet.departures[-1].reason) for pet in ours.world.hall] == [
        ("story", "import")
    ]


def test_a_guest_waits_in_the_hall_unless_nobody_is_at_home():
    ours, theirs = strangers()
    ours.do("arrival", world=theirs.world, guest=True)
    assert [pet.uid for pet in ours.world.everyone] == ["other", "story"]
    assert not ours.world.gentle
    ours.world = World()
    ours.do("arrival", world=theirs.world, guest=True)
    assert ours.pet.uid == "other"


def test_the_time_since_an_export_passes_for_its_pet_but_this_machine_stays_off():
    ours, theirs = strangers()
    ours.do("pause", on=True)
    ours.wait(hours=2)
    ours.do("arrival", world=theirs.world)
    assert (ours.pet.age, ours.world.paused) == (120, True)
    assert ours.world.days_away == [ours.world.day]


def test_an_export_from_a_clock_that_ran_ahead_arrives_as_of_now():
    ours, theirs = Story(), Story(now=MONDAY_AT_NINE + 400 * DAY)
    theirs.pet.uid = "other"
    today = ours.world.day
    ours.do("arrival", world=theirs.world)
    assert (ours.pet.uid, ours.pet.hatched_at, ours.world.day) == ("other", ours.now, today)


def test_an_export_with_nobody_at_home_adds_to_the_hall_and_brings_its_training():
    ours, theirs = strangers()
    theirs.do("fitness", reading=Reading(60_000, theirs.now, theirs.world.day))
    hall.retire(theirs.world, "cloud")
    ours.do("arrival", world=theirs.world)
    assert (ours.pet.uid, ours.world.reading) == ("story", theirs.world.reading)
    assert [[left.reason for left in pet.departures] for pet in ours.world.hall] == [["cloud"]]


def test_an_older_copy_does_not_bring_back_a_pet_that_has_left_since():
    laptop, desktop = parted()
    laptop.call("commit", origin="laptop", number=2)
    hall.retire(laptop.world, "cloud")
    laptop.do("arrival", world=desktop.world)
    assert (laptop.pet, len(laptop.world.hall)) == (None, 1)
