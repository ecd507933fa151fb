import datetime
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tama.sim import fold, room, seasons, trips
from tama.sim.state import DAY, HOUR, Outing, Reading, World
from tests.story import MONDAY_AT_NINE, Story, library

ALMANAC = library().book.almanac


def teen(seed="story", **more):
    story = Story(seed, **{"mode": "gentle"} | more)
    story.set(stage="teen", form="bytey")
    return story


def postcards(story):
    return list(story.world.keeper.gifts.get("postcards", ()))


def where(story):
    return trips.place_at(story.pet.trip, story.now)


@pytest.mark.parametrize("mode", ["gentle", "classic"])
@pytest.mark.parametrize("kind", ["prompt", "turn_end", "feed", "pat"])
def test_a_teen_goes_out_after_some_hours_and_is_home_at_once(mode, kind):
    story = teen(mode=mode)
    assert "note" not in story.wait(hours=3)
    assert "note" in story.wait(hours=2)
    place = where(story)
    assert story.do(kind)[:3] == ["home", "postscript", "postcard"]
    assert (story.pet.trip, story.pet.sleep) == (None, "")
    assert postcards(story) == [f"{place}-winter"]


def test_a_child_stays_at_home_and_so_does_a_classic_pet_that_is_ill():
    child, ill = Story(mode="gentle"), teen(mode="classic")
    ill.set(doses=1)
    assert "note" not in child.wait(days=2) + ill.wait(days=2)


def test_many_breaks_in_a_day_bring_one_trip_and_one_guest():
    story = teen(now=MONDAY_AT_NINE - 9 * HOUR)
    for _ in range(20 * 24 // 5):
        story.wait(hours=5)
        story.do("pat")
    for occasion in "note", "guest", "postcard":
        assert max(Counter(at // DAY for at in story.when(occasion)).values()) == 1


@pytest.mark.parametrize(("hours", "far"), [(14, "evening"), (60, "weekend"), (200, "holiday")])
def test_the_longer_you_are_away_the_further_it_gets(hours, far):
    for seed in "abcde":
        story = teen(seed)
        story.wait(hours=hours)
        assert ALMANAC.places[where(story)].distance == far


def test_it_travels_through_a_vacation():
    story = teen()
    story.do("vacation", on=True)
    story.wait(days=10)
    story.do("prompt")
    assert ALMANAC.places[where(story)].distance == "holiday"
    assert "home" in story.do("vacation", on=False)


def test_after_months_it_comes_home_well_with_one_long_story():
    story = teen()
    assert story.wait(days=100).count("note") == 1
    assert "long_absence" in story.do("prompt")
    assert (len(postcards(story)), story.pet.calling) == (1, "")


def test_a_pet_that_is_replaced_while_it_is_out_comes_home_first():
    story = teen()
    story.wait(hours=6)
    story.do("egg", uid="next", identity=story.pet.identity)
    assert (story.world.hall[0].trip, len(postcards(story))) == (None, 1)


def test_swimming_sends_it_to_the_water():
    def ponds(sport):
        found = 0
        for seed in range(300):
            story = teen(str(seed))
            swim = Outing(sport, story.now, 30, 40)
            story.do("fitness", reading=Reading(50_000, story.now, story.world.day, recent=[swim]))
            story.wait(hours=5)
            found += where(story) == "pond"
        return found

    assert ponds("swim") > 1.4 * ponds("run")


def visitors_in(story, days):
    for _ in range(days):
        story.wait(days=1)
        story.do("prompt")
    return set(story.world.keeper.gifts["visitors"])


def test_a_guest_is_drawn_by_a_thing_unless_that_is_in_the_cupboard():
    shown, stored = Story(mode="gentle", species="fox"), Story(mode="gentle", species="fox")
    for story in shown, stored:
        story.do("keep", gifts={"keepsakes": {"fishbowl": story.now}})
    stored.do("arrange", thing="fishbowl", shown=False)
    assert "cat" in visitors_in(shown, 60) - visitors_in(stored, 60)
    assert "yarn" in shown.world.keeper.keepsakes


def test_a_pet_from_the_hall_of_fame_drops_by_and_goes_again():
    story = Story(mode="gentle")
    story.do("egg", uid="next", identity=story.pet.identity)
    for _ in range(60):
        story.wait(days=2)
        if "neighbour" in story.do("prompt"):
            break
    assert room.guest(story.world, story.book) == "story"
    story.wait(hours=2)
    assert room.guest(story.world, story.book) == ""


def test_a_long_day_of_work_earns_no_more_than_a_moderate_one():
    moderate, long = Story(), Story()
    for _ in range(2):
        for story, scale in (moderate, 1), (long, 10):
            story.call("edit", times=150 * scale)
            story.call("commit", times=3 * scale)
            story.wait(days=1)
    assert long.world.keeper.xp == moderate.world.keeper.xp == 10 + 30 + 20 + 30


@given(st.dates(datetime.date(1971, 1, 1), datetime.date(2099, 12, 31)))
def test_the_calendar_is_the_usual_one(date):
    day = (date - datetime.date(1970, 1, 1)).days
    assert seasons.month_and_day(day) == (date.month, date.day)


def test_every_season_and_festival_comes_round_and_the_south_has_the_opposite_season():
    story, festivals = Story(), Counter()
    north, south = (seasons.season(World(day=story.world.day, south=s)) for s in (False, True))
    assert (north, south) == ("winter", "summer")
    for _ in range(2 * 365):
        story.world.day += 1
        festivals[seasons.festival(story.world, ALMANAC)] += 1
    assert set(festivals) == {"", *ALMANAC.festivals}


steps = st.tuples(st.integers(0, 3 * DAY), st.sampled_from(["prompt", "pat", "lights"]))


@given(st.text(max_size=4), st.lists(steps, max_size=12))
def test_looking_at_a_travelling_pet_changes_nothing(seed, life):
    watched, unwatched, events = teen(seed), teen(seed), []
    for gap, kind in life:
        watched.wait(seconds=gap // 3)
        watched.wait(seconds=gap - gap // 3)
        watched.do(kind)
        events.append(watched.event(kind))
    assert fold.fold(unwatched.world, events, unwatched.book)[0] == watched.world
