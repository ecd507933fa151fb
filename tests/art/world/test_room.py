"""The room is a backdrop: it shows what the pet has, and never gets in the pet's way."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tama.art.scene import ACTS, Look, Mini, Room, Scene, Visitor
from tama.art.stage import OUTDOORS, Stage, load_stage
from tama.art.world.floor_plan import plan, prop_for
from tama.base.home import Home
from tama.content.cast import load_cast
from tama.content.props import load_props
from tama.content.theme import Theme
from tama.content.theme_files import load_theme
from tama.sim.almanac import SEASONS
from tama.view.home_life import guest

FOX = Look("bytey", "fox")
SIZES = [(30, 18), (32, 22), (48, 34), (64, 44), (76, 45), (94, 58)]


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("room"))
    return load_stage(Home(folder, folder), Theme())


def full_room(stage, **changes):
    return Room(tuple(reversed(stage.gallery.things)), festival="gift_week", **changes)


def drawn(stage, room=None, size=(64, 44), **changes):
    return stage.draw(Scene(FOX, room=room, **changes), *size, 0)


@pytest.mark.parametrize("size", SIZES)
def test_the_pet_its_bugs_and_its_props_are_drawn_just_as_without_a_room(stage, size):
    room = full_room(stage, visitor=Visitor(Look("", "duck")))
    for turn, act in enumerate(act for act in ACTS if act not in OUTDOORS):
        alone = Scene(
            FOX, act, before=FOX, bugs=turn % 4, minis=(Mini(0),) * (turn % 3), scenery=False
        )
        front, indoors = (stage.draw(s, *size, 1.2) for s in (alone, replace(alone, room=room)))
        assert front.items() <= indoors.items(), act
        assert len(indoors) == size[0] * size[1]


@pytest.mark.parametrize("size", SIZES)
def test_in_braille_nothing_of_the_room_touches_the_pet(stage, size):
    pet, indoors = drawn(stage, size=size, scenery=False), drawn(stage, full_room(stage), size)
    beside = {(x + dx, y + dy) for x, y in pet for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    assert not [at for at in beside - pet.keys() if at in indoors and indoors[at][1]]


@given(st.data(), st.integers(30, 130), st.integers(16, 70))
def test_things_stand_whole_inside_the_room_and_apart(stage, data, width, height):
    names = data.draw(st.lists(st.sampled_from(list(stage.gallery.things)), max_size=40))
    room = Room(tuple(names), festival="hatch_day")
    covered = [
        (left + x, top + y)
        for name, (left, top) in plan(stage.gallery, room, width, height).corners.items()
        for x, y in prop_for(stage.gallery, room, name).pixels
    ]
    assert len(covered) == len(set(covered))
    assert all(0 <= x < width and 0 <= y < height for x, y in covered)


def test_each_thing_shows_and_the_pet_can_use_it(stage):
    bare = drawn(stage, Room())
    for name, thing in stage.gallery.things.items():
        placed = drawn(stage, Room((name,)))
        assert placed != bare, name
        if thing.spot in ("floor", "shelf", "wall"):
            assert drawn(stage, Room((name,), using=name)) not in (placed, bare), name


def test_what_an_overlay_once_added_is_passed_over(stage):
    gone = Room(("radish",), festival="radish_day", using="radish")
    assert drawn(stage, gone) == drawn(stage, Room())


@pytest.mark.parametrize("size", SIZES[1:])
def test_the_window_tells_the_hour_the_weather_and_the_season(stage, size):
    views = [drawn(stage, Room(hour=hour), size) for hour in (6, 9, 16, 18, 23)]
    views += [drawn(stage, Room(weather=w), size) for w in ("cloudy", "rain", "snow")]
    views += [drawn(stage, Room(), size, season=season) for season in SEASONS]
    assert all(one != other for one, other in combinations(views, 2))


@pytest.mark.parametrize("size", SIZES[1:])
def test_every_guest_and_every_festival_looks_different(stage, home, size):
    cast, atlas = load_cast(home), stage.gallery.atlas
    rooms = [Room(visitor=guest(name, cast, atlas)) for name in atlas.guests]
    rooms += [Room(festival=name) for name in atlas.festivals]
    pictures = {frozenset(drawn(stage, room, size).items()) for room in (Room(), *rooms)}
    assert len(pictures) == len(rooms) + 1


@pytest.mark.parametrize("room", [None, Room()])
def test_a_pet_that_is_away_leaves_only_its_note(stage, room):
    fur = {ink for ink, _ in stage.kit.sprites.pet(FOX).values()}
    left = drawn(stage, room, away=True, act="edit", scenery=False)
    assert (stage.gallery.colours()["W"], bool(room)) in left.values()
    assert fur.isdisjoint(ink for ink, _ in left.values())


def test_a_find_is_worn_like_a_hat_but_a_sofa_is_not(stage):
    def wearing(name):
        return stage.kit.sprites.pet(replace(FOX, hat=name))

    assert all(wearing(n) != wearing("") for n, thing in stage.gallery.things.items() if thing.worn)
    assert wearing("sofa") == wearing("")


def test_the_meadow_follows_the_seasons_and_a_themes_own_scene_does_not(stage, home):
    def year(stage):
        return [drawn(stage, size=(120, 16), season=season) for season in SEASONS]

    assert all(one != other for one, other in combinations(year(stage), 2))
    assert drawn(stage, season="summer") == drawn(stage)
    spring, *others = year(load_stage(home, load_theme(home, "reef")))
    assert others == [spring] * 3


def test_a_scene_without_a_room_never_loads_the_atlas(home):
    stage = Stage(load_cast(home), load_props(home), Theme(), pytest.fail)
    assert stage.draw(Scene(replace(FOX, hat="party"), season="winter"), 120, 16, 0)
