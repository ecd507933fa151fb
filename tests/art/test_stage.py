import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tama.art.acts.scenery import LAP
from tama.art.scene import ACTS, Look, Mini, Monitor, Scene, seconds_of
from tama.art.stage import SCRIPTS, load_stage
from tama.content.props import load_props
from tama.content.theme import Theme

START = 1000.0
CAT, EGG = Look("nibble", "cat"), Look("egg", "cat")
GREEN, STEEL, YELLOW = "#43b877", "#8b93a7", "#f0bc2e"


@pytest.fixture
def stage(home):
    return load_stage(home, Theme())


def scene(act="idle", look=CAT, **more):
    return Scene(look, act, START, **{"scenery": False} | more)


def film(stage, shown, ticks=25, size=(64, 16)):
    return [stage.draw(shown, *size, START + tick / 10) for tick in range(ticks)]


def dots(picture):
    """What braille shows, without colour."""
    return frozenset(point for point, (_, lit) in picture.items() if lit)


def in_colour(picture, colour):
    return {point for point, (ink, _) in picture.items() if ink == colour}


def coat_of(stage, look=CAT):
    return {ink for ink, _ in stage.kit.sprites.pet(look).values()}


def test_every_act_has_a_script_and_a_line_that_a_theme_can_change(home):
    assert set(SCRIPTS) == set(load_props(home).actions) == set(ACTS)


def test_every_act_moves_and_can_be_told_apart_without_colour(stage):
    films = {}
    for act in ACTS:
        frames = film(stage, scene(act, before=EGG, dark=act == "sleep"), 45)
        films[act] = tuple(map(dots, frames))
        assert len(set(films[act])) > 1, act
    assert len(set(films.values())) == len(ACTS)


@given(
    act=st.sampled_from(ACTS),
    form=st.sampled_from(("egg", "bit", "glitchy", "shelldon", "unicorn")),
    size=st.tuples(st.integers(1, 200), st.integers(1, 40)),
    age=st.floats(-5, 500),
    bugs=st.integers(0, 9),
    minis=st.integers(0, 9),
    monitor=st.sampled_from((None, Monitor("", "", None), Monitor("flat", "thriving", 100))),
    dark=st.booleans(),
)
def test_two_views_draw_the_same_frame_inside_the_stage(
    home, stage, act, form, size, age, bugs, minis, monitor, dark
):
    company = {"bugs": bugs, "minis": (Mini(START),) * minis, "monitor": monitor, "calling": True}
    shown = scene(act, Look(form, "fox"), dark=dark, scenery=True, **company)

    picture = stage.draw(shown, *size, START + age)

    assert picture == load_stage(home, Theme()).draw(shown, *size, START + age)
    assert all(0 <= x < size[0] and 0 <= y < size[1] for x, y in picture)


@pytest.mark.parametrize("width", [24, 36, 64, 200])
def test_the_pet_stays_where_a_click_finds_it_whatever_it_does(stage, width):
    box = stage.pet_box(scene(), width, 16, START)
    eyes = {ink for ink, lit in stage.kit.sprites.pet(CAT).values() if not lit}
    for act in ("idle", "doze", "read", "edit", "shell", "run", "jump", "eat", "commit", "clean"):
        shown = scene(act, scenery=True)
        assert stage.pet_box(shown, width, 16, START) == box
        for picture in film(stage, shown, 40, (width, 16))[::3]:
            face = [x for (x, _), (ink, _) in picture.items() if ink in eyes]
            assert abs(sum(face) / len(face) - box[0] - box[2] / 2) < 5, act


def test_a_run_clears_each_obstacle_and_ends_where_it_began(stage):
    frames = film(stage, scene("run", scenery=True), 40, (LAP, 28))
    (rock,) = stage.kit.frames("rock")
    left, _, width, _ = stage.pet_box(scene(), LAP, 28, START)
    passes = 0
    for picture in frames:
        stones = {(x, y) for x, y in in_colour(picture, STEEL) if left <= x < left + width}
        if len(stones) == len(rock.pixels):
            feet = max(y for (_, y), (ink, _) in picture.items() if ink in coat_of(stage))
            assert feet < min(y for _, y in stones)
            passes += 1
    assert passes > 2
    at_rest = stage.draw(scene("read", scenery=True), LAP, 28, START)
    logs = [in_colour(picture, "#a9713f") for picture in (at_rest, frames[-1])]
    assert {(x + 3, y) for x, y in logs[0] if y < 26} == {p for p in logs[1] if p[1] < 26} != set()


@pytest.mark.parametrize("act", ["idle", "doze", "sleep", "vacation", "gone", "read"])
def test_nothing_changes_before_the_stage_says_so(stage, act):
    shown = scene(act, bugs=2, monitor=Monitor("mono", "healthy", 60), scenery=True)
    now = START + 0.03
    wait = stage.next_change(shown, now)

    assert stage.draw(shown, 120, 24, now) == stage.draw(shown, 120, 24, now + wait - 0.002)
    assert stage.draw(shown, 120, 24, now) != stage.draw(shown, 120, 24, now + wait + 0.002)
    assert (wait > 1.9) == (act not in ("idle", "read"))


def test_with_motion_off_each_act_is_one_still_of_its_own(stage):
    stills = set()
    for act in ACTS:
        shown = scene(act, pace=0, bugs=1, minis=(Mini(START),))
        assert stage.next_change(shown, START) == math.inf
        assert stage.draw(shown, 64, 16, START) == stage.draw(shown, 64, 16, START + 77.7)
        stills.add(dots(stage.draw(shown, 64, 16, START)))
    assert len(stills) >= len(ACTS) - 2  # Dozing is sleeping, and hatching ends as growing does.


def test_a_one_off_act_holds_its_last_frame_rather_than_starting_again(stage):
    hatching = scene("hatch", Look("bit", "cat"), before=EGG)
    late = stage.draw(hatching, 64, 16, START + seconds_of("hatch") + 0.3)

    shell = coat_of(stage, EGG) - coat_of(stage, hatching.look)
    assert shell.isdisjoint(ink for ink, _ in late.values())
    assert {ink for ink, _ in film(stage, hatching, 1)[0].values()} >= coat_of(stage, EGG)


def test_an_egg_sits_in_the_middle_of_a_small_screen_and_hatches_there(stage):
    hatching = scene("hatch", Look("bit", "cat"), before=EGG)
    left, _, width, _ = stage.pet_box(scene(look=EGG), 32, 20, START)

    assert abs(2 * left + width - 32) <= 1
    assert dots(stage.draw(hatching, 32, 20, START)) <= set(
        stage.draw(scene(look=EGG), 32, 20, START)
    )
    assert stage.pet_box(hatching, 32, 20, START + 4.9) == stage.pet_box(
        scene(look=hatching.look), 32, 20, START
    )


@pytest.mark.parametrize("size", [(42, 16), (62, 16), (36, 22)])
def test_both_wheels_of_the_bicycle_show_on_a_low_or_narrow_stage(stage, size):
    wheels = in_colour(stage.kit.frame("bicycle").pixels, STEEL)
    picture = stage.draw(scene("sport_cycle"), *size, START)
    steel = in_colour(picture, STEEL) & dots(picture)
    assert any(
        {(x + left, y + top) for x, y in wheels} <= steel
        for left in range(size[0])
        for top in range(size[1])
    )


def test_a_meal_is_bitten_away(stage):
    bun = [len(in_colour(picture, "#ee9440")) for picture in film(stage, scene("eat"))[4::5]]
    assert bun == sorted(set(bun), reverse=True)
    assert bun[-1] == 0


def test_an_egg_holds_no_book(stage):
    for picture in film(stage, scene("read", EGG)):
        assert {ink for ink, _ in picture.values()} <= coat_of(stage, EGG)


@pytest.mark.parametrize("width", [56, 80, 200])
def test_six_minis_trail_and_no_more(stage, width):
    def drawn(count):
        return len(film(stage, scene(minis=(Mini(0),) * count), 1, (width, 16))[0])

    sizes = [drawn(count) for count in range(7)]
    assert sizes == sorted(set(sizes))
    assert drawn(9) == drawn(6)


def test_a_mini_leaves_with_a_sparkle_or_in_grey(stage):
    done, failed = (scene(minis=(Mini(0, START, failed),)) for failed in (False, True))

    assert in_colour(stage.draw(done, 64, 16, START + 1), YELLOW)
    assert in_colour(stage.draw(failed, 64, 16, START + 1), STEEL)
    assert not in_colour(stage.draw(failed, 64, 16, START + 1), YELLOW)
    assert stage.draw(done, 64, 16, START + 3) == stage.draw(scene(), 64, 16, START + 3)


def test_the_heart_beats_faster_and_higher_with_vitality(stage):
    def beats_and_height(vitality):
        shown = scene(monitor=Monitor("flat", "thriving", vitality))
        frames = film(stage, shown, 200, (80, 16))
        tops = [min(y for x, y in in_colour(picture, GREEN) if x == 62) for picture in frames]
        return tops.count(min(tops)), -min(tops)

    weak, strong = beats_and_height(30), beats_and_height(95)
    assert strong[0] > weak[0]
    assert strong[1] > weak[1]


@pytest.mark.parametrize("width", [32, 80])
def test_every_monitor_and_state_has_its_own_shape(stage, width):
    states = (("thriving", 90), ("healthy", 60), ("wilting", 25), ("dormant", 5), ("", None))
    monitors = [
        Monitor(case, *state) for case in ("", "mono", "colour", "flat") for state in states
    ]
    shapes = {dots(stage.draw(scene(monitor=monitor), width, 16, START)) for monitor in monitors}
    assert len(shapes) == len(monitors)


def test_shelldon_wears_the_heartbeat_in_its_shell(stage):
    shown = scene(look=Look("shelldon", "cat", whole=True), monitor=Monitor("flat", "thriving", 90))
    left, _, width, _ = stage.pet_box(shown, 80, 16, START)

    worn = in_colour(stage.draw(shown, 80, 16, START), GREEN)
    bare = in_colour(stage.draw(replace(shown, monitor=None), 80, 16, START), GREEN)

    assert any(left < x < left + width for x, _ in worn - bare)
    assert not any(left + width < x < 74 for x, _ in worn)
