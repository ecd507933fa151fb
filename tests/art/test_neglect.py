"""What a returning keeper finds: the face is clear and the bugs can be counted, on every stage."""

import random

import pytest
from msgspec.structs import replace

from tama.art.figure import patches
from tama.art.scene import Look, Mini, Monitor, Scene
from tama.art.stage import load_stage
from tama.content.cast import load_cast
from tama.content.theme import Theme

RED, YELLOW, BLUE = "#ec5858", "#f0bc2e", "#4f9fe8"
SHELL = 11
"""The red pixels of one bug, large or small."""
STAGES = {
    "device 40x12": (34, 18),
    "device 60x20": (44, 22),
    "device 80x24": (32, 22),
    "device 120x40": (46, 34),
    "card": (70, 20),
    "band 60": (46, 16),
    "band 80": (62, 16),
    "band 120": (104, 16),
    "big band 60": (31, 16),
}
on_every_stage = pytest.mark.parametrize("size", STAGES.values(), ids=STAGES)
MONITORS = (None, None, Monitor("", "wilting", 15), Monitor("flat", "healthy", 60))
CAT = Look("nibble", "cat")


@pytest.fixture
def stage(home):
    return load_stage(home, Theme())


def neglected(home):
    """Every body, as it starts and fully grown, in each resting act with some company."""
    cast, dice = load_cast(home), random.Random(0)
    bodies = [(form, "cat") for form in cast.forms if form != "egg"]
    for form, species in bodies + [("nibble", species) for species in cast.species]:
        for act in ("idle", "doze", "sleep", "sick", "tantrum"):
            for size in (0, 3):
                yield (
                    Scene(
                        Look(form, species, "wizard", size=size),
                        act,
                        bugs=dice.randrange(5),
                        calling=dice.random() < 0.7,
                        minis=(Mini(0),) * dice.choice((0, 0, 2)),
                        monitor=dice.choice(MONITORS),
                    ),
                    dice.uniform(10, 40),
                )


def shapes(picture, colour):
    return [len(patch) for patch in patches(p for p, (ink, _) in picture.items() if ink == colour)]


def eye_pixels(stage, scene, size, now):
    """How many pixels change when it shuts its eyes."""
    awake, shut = (stage.draw(replace(scene, face=f), *size, now) for f in ("open", "blink"))
    return sum(awake[point][0] != shut[point][0] for point in awake)


@on_every_stage
def test_nothing_covers_the_eyes_of_a_resting_pet(home, stage, size):
    for scene, now in neglected(home):
        alone = eye_pixels(stage, Scene(scene.look, scene.act), (120, size[1]), now)
        assert eye_pixels(stage, scene, size, now) == alone > 0, scene


@on_every_stage
def test_each_bug_is_whole_and_touches_no_other(home, stage, size):
    for scene, now in neglected(home):
        assert shapes(stage.draw(scene, *size, now), RED).count(SHELL) == scene.bugs, scene


@on_every_stage
@pytest.mark.parametrize("bugs", range(5))
def test_the_call_and_a_z_both_show_beside_a_dozing_pet(stage, size, bugs):
    scene = Scene(CAT, "doze", bugs=bugs, calling=True, scenery=False)
    for now in range(0, 12, 2):
        picture = stage.draw(scene, *size, now)
        assert shapes(picture, YELLOW) == [8, 2]
        assert sum(shapes(picture, BLUE)) >= len(stage.kit.frame("z").pixels)


def test_bugs_take_to_the_ceiling_while_a_book_has_the_floor(stage):
    assert shapes(stage.draw(Scene(CAT, "read", bugs=4), 32, 22, 0), RED) == [SHELL] * 4


@pytest.mark.parametrize("act", ["eat", "pat", "look_right", "sport_run"])
def test_bugs_keep_off_a_passing_prop_on_a_small_screen(stage, act):
    assert SHELL not in shapes(stage.draw(Scene(CAT, act, bugs=4), 32, 22, 0.3), RED)


def test_a_theme_that_redraws_only_the_bug_has_its_own_in_the_stack(home):
    stage = load_stage(home, Theme(props={"bug": "BBBBBBBBB\n" * 6 + "S.......S\n" * 2}))

    picture = stage.draw(Scene(CAT, bugs=4), 32, 22, 0)

    assert (shapes(picture, BLUE), shapes(picture, RED)) == ([15] * 4, [])
