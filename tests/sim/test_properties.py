import ast
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import tama.sim
from tama.settings import Choices
from tama.signals import CARE, MARKS, PRESENCE
from tama.sim import fold
from tama.sim.events import Event
from tama.sim.invariants import LARGEST_SIZE, MOST_BUGS, broken
from tama.sim.life import latest_pet
from tama.sim.state import DAY, FULL, HOUR, Work
from tests.story import MONDAY_AT_NINE, Story

MODES = "gentle", "classic"
gaps = st.one_of(st.integers(0, 600), st.integers(0, 6 * HOUR), st.integers(0, 4 * DAY))
doings = st.one_of(
    st.tuples(st.sampled_from(CARE + PRESENCE), st.just({})),
    st.tuples(st.just("call"), st.sampled_from([{"marks": [mark]} for mark in MARKS])),
    st.tuples(st.just("play"), st.sampled_from([{"guess": "left"}, {"guess": "right"}])),
    st.tuples(st.just("vacation"), st.fixed_dictionaries({"on": st.booleans()})),
    st.sampled_from([("choose", {"choices": Choices(mode=m), "keys": ["mode"]}) for m in MODES]),
    st.just(("recall", {"pet": "story"})),
)
lives = st.lists(st.tuples(gaps, doings, st.integers(0, 100)), max_size=25)
zones = st.sampled_from([-720, -480, -420, 0, 60, 120, 330, 840])


def told(happenings):
    return [(each.at, each.occasion, each.count, each.facts) for each in happenings]


@given(st.text(max_size=5), lives)
def test_catching_up_equals_living_it_however_often_anyone_looks(seed, life):
    watched, unwatched = Story(seed), Story(seed)
    events = []
    for gap, (kind, data), glance in life:
        watched.wait(seconds=gap * glance // 100)
        watched.wait(seconds=gap - gap * glance // 100)
        watched.do(kind, **data)
        events.append(watched.event(kind, **data))
    world, happenings = fold.fold(unwatched.world, events, unwatched.book)
    assert world == watched.world
    assert told(unwatched.happenings + happenings) == told(watched.happenings)


@given(st.text(max_size=5), lives)
def test_the_world_stays_sound_and_no_pet_is_ever_lost(seed, life):
    story = Story(seed)
    for gap, (kind, data), times in life:
        story.wait(seconds=gap)
        story.do(kind, times % 7 + 1, **data)
        assert broken(story.world) == []
        assert latest_pet(story.world).bugs <= story.book.rules.body.most_bugs
        assert len(story.world.everyone) == 1


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(6))
def test_the_world_is_sound_at_every_minute_of_a_whole_life(seed, mode):
    dice, story = random.Random(seed), Story(str(seed), hatched=False, mode=mode)
    # Hurried, so that three days hold growing up, trips and neglect.
    stages = story.book.rules.growth.stages
    story.with_rules(
        "growth", stages={s: replace(g, minutes=90, calls=1) for s, g in stages.items()}
    )
    story.with_rules("needs", warn_hours=1, leave_hours=2, grace_hours=1)
    while story.now < MONDAY_AT_NINE + 3 * DAY:
        story.call(dice.choice(sorted(MARKS)))
        story.do(dice.choice(CARE + PRESENCE), dice.choice([1, 1, 9]))
        story.do("recall", pet="story")
        for _ in range(dice.choice([1, 5, 20, 20, 60, 60, 900])):
            assert broken(story.world) == [], story.now
            story.wait(minutes=1)
    assert story.when("adult")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("food", -1), ("fun", FULL + 1), ("bugs", -1), ("bugs", MOST_BUGS + 1), ("weight", 0)],
        *[("discipline", -1), ("discipline", 101), ("size", -1), ("size", LARGEST_SIZE + 1)],
        *[("age", -1), ("doses", -1), ("mistakes", -1), ("neglect", -1), ("calling", "taxi")],
        *[("hatched_at", 0), ("work", Work(calls=-1))],
    ],
)
def test_a_pet_that_could_not_be_is_noticed(field, value):
    story = Story()
    setattr(story.pet, field, value)
    assert broken(story.world) == ["sound pets"]


def test_a_world_that_could_not_be_is_noticed():
    world = Story().world
    assert broken(replace(world, pet=None)) == broken(replace(world, generation=0)) == ["a pet"]
    assert broken(replace(world, hall=[world.pet])) == [
        "one copy of each pet",
        "a departure for each pet in the hall",
    ]
    assert broken(replace(world, event_at=world.at + 1)) == ["a clock"]
    assert broken(replace(world, day=world.day + 3)) == ["a calendar"]
    assert broken(replace(world, offset=-25 * 60)) == ["a calendar"]
    assert broken(replace(world, keeper=replace(world.keeper, xp=-1))) == ["no debt of XP"]


@given(st.lists(st.tuples(st.integers(-HOUR, 12 * HOUR), zones), max_size=20))
def test_the_local_date_never_moves_backward(steps):
    story = Story()
    for step, story.offset in steps:
        before = story.world.day
        story.now += step
        story.call("read")
        assert story.world.day >= before


def test_looking_changes_nothing_that_it_was_given():
    story, twin = Story(), Story()
    fold.look(story.world, Event(at=story.now + 9 * DAY), story.book)
    assert story.world == twin.world


def test_flying_west_does_not_end_a_streak():
    story = Story()
    story.offset = 9 * 60
    story.call("read")
    story.offset = -8 * 60
    story.wait(hours=32)
    story.call("read")
    assert story.world.keeper.streak == 2


def test_the_simulation_has_no_float_clock_or_file():
    allowed = {"tama", "msgspec", "typing", "collections", "itertools", "bisect"}
    for path in Path(tama.sim.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            assert not isinstance(node, ast.Div), path
            assert not isinstance(getattr(node, "value", None), float), path
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None) or node.names[0].name
                assert module.partition(".")[0] in allowed, path
