from itertools import combinations, pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tama.art.canvas import size
from tama.art.figure import HEIGHT, WIDTH, box_of, inside
from tama.art.scene import POSES, Look
from tama.art.sprite import Sprites
from tama.content.species import Body
from tama.content.theme import FACES
from tama.text.colour import rgb

AURA = 4
ADULTS = ["spaghetto", "unicorn", "shelldon", "owlgorithm", "grepossum", "refactopus", "shellby"]
CAT = Look("nibble", "cat")
BLOB = """
....AAAA....
..AAAAAAAA..
.AAAAAAAAAA.
AAAAAAAAAAAA
AAAAAAAAAAAA
AAAAAAAAAAAA
AAAAAAAAAAAA
.AAAAAAAAAA.
..AA....AA..
..AA....AA..
"""


@pytest.fixture(scope="module")
def bodies(cast):
    """Every drawing once. The crab is left out, since it has Shelldon's."""
    children = [Look("nibble", name) for name, species in cast.species.items() if species.grid]
    creatures = [name for name, form in cast.forms.items() if form.grid]
    return children + [Look(name, "cat", whole=True) for name in creatures]


@pytest.fixture(scope="module")
def hatched(cast, bodies):
    teens = [Look(form, name) for form in ("bytey", "glitchy") for name in cast.species]
    return [look for look in bodies + teens if look.form != "egg"]


def lit(picture):
    return frozenset(place for place, (_, is_lit) in picture.items() if is_lit)


def assert_stands_in_its_box(picture, widest=WIDTH):
    left, top, width, height = box_of(picture)
    assert left >= 0
    assert left + width <= widest
    assert top >= 0
    assert top + height == HEIGHT


def saturation(picture):
    return sum(max(rgb(colour)) - min(rgb(colour)) for colour, _ in picture.values()) / len(picture)


def test_no_two_bodies_share_a_silhouette(sprites, bodies):
    def centred(look):
        outline = sprites.silhouette(look)
        return {(x - size(outline)[0] // 2, y) for x, y in outline}

    for one, other in combinations(bodies, 2):
        assert len(centred(one) ^ centred(other)) >= 20, (one, other)


def test_every_body_fits_the_band_with_every_face_and_pose(sprites, hatched):
    for look, face, pose in product([*hatched, Look("egg", "cat")], FACES, POSES):
        assert_stands_in_its_box(sprites.pet(look, face, pose))


def test_a_pet_with_everything_still_fits(cast, sprites, hatched):
    hats, paths = list(cast.hats), list(cast.paths)
    for index, (look, pose) in enumerate(zip(hatched, POSES * len(hatched), strict=False)):
        dressed = Look(look.form, look.species, hats[index % len(hats)], "mint", shiny=True)
        dressed = replace(dressed, path=paths[index % len(paths)], aura=True, size=3)
        picture = sprites.pet(dressed, "sweating", pose, index, flip=index % 2 == 1)
        assert_stands_in_its_box(picture, WIDTH + AURA)


def test_every_face_and_pose_can_be_told_apart_without_colour(sprites, hatched):
    for look in hatched:
        assert len({lit(sprites.pet(look, face)) for face in FACES}) == len(FACES), look
        assert len({lit(sprites.pet(look, pose=pose)) for pose in POSES}) == len(POSES), look


def test_every_hat_shows_on_every_head_and_leaves_the_eyes_free(cast, sprites, hatched):
    for look, hat in product(hatched[:30], cast.hats):
        hatted = replace(look, hat=hat)
        assert sprites.pet(hatted) != sprites.pet(look)
        assert lit(sprites.pet(hatted, "blink")) != lit(sprites.pet(hatted))


def test_training_makes_every_form_bigger_at_each_step(sprites, hatched):
    for look in hatched:
        areas = [len(sprites.pet(replace(look, size=step))) for step in range(4)]
        assert all(later >= area + 8 for area, later in pairwise(areas)), look


def test_teens_have_outgrown_the_child_and_both_have_room_to_hop(cast, sprites):
    for name in cast.species:
        child, teen = (sprites.pet(Look(form, name)) for form in ("nibble", "bytey"))
        assert len(teen) > 1.1 * len(child), name
        assert box_of(child)[1] > box_of(teen)[1] >= 2, name


def test_vitality_shows_in_colour_and_bearing(sprites):
    tiers = ("thriving", "healthy", "wilting", "dormant")
    foxes = [sprites.pet(Look("nibble", "fox", tier=tier)) for tier in tiers]
    vivid, normal, wilting, dormant = map(saturation, foxes)
    assert vivid > normal > wilting > dormant == 0
    assert lit(foxes[2]) == lit(sprites.pet(Look("nibble", "fox"), "droopy", "slump"))


def test_a_tint_marks_a_fox_but_leaves_it_orange(cast, sprites):
    fox = sprites.pet(Look("nibble", "fox", colour="mint"))
    colours = [colour for colour, _ in fox.values()]
    assert max(colours, key=colours.count) == cast.species["fox"].palette["B"]
    assert cast.colours["mint"].colour in colours


def test_tints_and_a_shiny_coat_change_every_body(cast, sprites, bodies):
    for look in bodies:
        looks = [look, replace(look, shiny=True), replace(look, colour="lilac")]
        assert len({frozenset(sprites.pet(each).values()) for each in looks}) == 3, look


def test_only_what_twinkles_changes_with_the_tick(sprites):
    def frames(look):
        return {lit(sprites.pet(look, tick=tick)) for tick in range(8)}

    assert len(frames(CAT)) == len(frames(Look("bytey", "cat"))) == 1
    assert len(frames(Look("glitchy", "cat"))) == len(frames(replace(CAT, aura=True))) == 4
    assert len(frames(replace(CAT, shiny=True))) == 4
    assert len(frames(Look("egg", "cat"))) == 3


def test_an_egg_cracks_further_at_each_step(sprites):
    shells = [lit(sprites.pet(Look("egg", "cat", cracks=cracks))) for cracks in range(4)]
    assert shells[0] > shells[1] > shells[2] > shells[3]


def test_each_path_has_its_own_mark_that_covers_nothing(cast, sprites):
    marked = [sprites.pet(replace(CAT, path=path)) for path in cast.paths]
    assert len({lit(picture) for picture in marked}) == 5
    assert all(picture.items() > sprites.pet(CAT).items() for picture in marked)


def test_a_flipped_pet_still_glances_the_way_it_was_asked(sprites):
    def gaze(face, flip):
        return -sum(x for x, _ in lit(sprites.pet(CAT, face, flip=flip)))

    assert gaze("left", False) < gaze("right", False)
    assert gaze("left", True) < gaze("right", True)


def test_shelldons_screen_is_where_it_says(cast, sprites):
    looks = [
        Look("shelldon", "cat", path="zen", aura=True, whole=True),
        Look("bytey", "crab", size=3),
    ]
    for look, pose, flip in product(looks, POSES, (False, True)):
        picture = sprites.pet(look, pose=pose, flip=flip)
        glass = [place for place, (colour, _) in picture.items() if colour == cast.palette["s"]]
        assert box_of(glass) == sprites.screen(look, pose, flip)
        assert set(inside(box_of(glass))) <= set(picture)
    assert sprites.screen(CAT) is None


def test_minis_are_small_and_walk(cast, sprites):
    for name in cast.species:
        left, right = (sprites.mini(Look("unicorn", name), step) for step in (0, 1))
        assert max(size(left)) <= 8
        assert lit(left) != lit(right), name


def test_a_pet_outlives_the_overlay_that_drew_it(sprites):
    assert sprites.pet(Look("nibble", "gone", "gone", "gone", path="gone")) == sprites.pet(CAT)


def test_a_bare_grid_is_given_every_face_and_pose(cast):
    themed = Sprites(cast, Body(BLOB, {"A": "#d97757"}))
    assert len({lit(themed.pet(CAT, face)) for face in FACES}) == len(FACES)
    assert len({lit(themed.pet(CAT, pose=pose)) for pose in POSES}) == len(POSES)
    assert themed.pet(Look("unicorn", "fox", colour="mint", whole=True)) == themed.pet(CAT)
    assert themed.pet(Look("egg", "cat")) == Sprites(cast).pet(Look("egg", "cat"))


@pytest.mark.parametrize(
    ("row", "holes"),
    [
        ("AAKAAAAAAKAA", {2, 9}),
        ("AA.AAAAAA.AA", {2, 9}),
        ("AAWKAAAAWKAA", {2, 3, 8, 9}),
        ("AAAAAAAAAKAA", {9}),
        ("AAA@@AA@@AAA", {3, 4, 7, 8}),
    ],
)
def test_eyes_are_found_however_they_were_drawn(cast, row, holes):
    rows = BLOB.split()
    rows[4] = row
    palette = {"A": "#d97757", "K": "#000000", "W": "#ffffff"}
    picture = Sprites(cast, Body("\n".join(rows), palette)).pet(CAT)
    assert set(picture) - lit(picture) == {(x, 10) for x in holes}


def test_a_marker_with_a_colour_is_just_a_colour(cast):
    plain = Sprites(cast, Body(BLOB, {"A": "#d97757"})).pet(CAT)
    for marker in "@^+=":
        assert Sprites(cast, Body(BLOB.replace("A", marker), {marker: "#d97757"})).pet(CAT) == plain


def test_a_theme_can_redraw_an_eye(cast):
    body = Body(BLOB, {"A": "#d97757", "R": "#ff0000"})
    happy = Sprites(cast, body, {"happy": "RR\nR."}).pet(CAT, "happy")
    red = {place for place, pixel in happy.items() if pixel == ("#ff0000", False)}
    left, _, width, _ = box_of(red)
    assert len(red) == 6
    assert red == {(2 * left + width - 1 - x, y) for x, y in red}


@st.composite
def grids(draw):
    width = draw(st.integers(1, WIDTH))
    letters = draw(st.sampled_from(["A", "A.", "AAAk.", "AAAAAAW@^+=k."]))
    row = st.text(letters, min_size=width, max_size=width)
    return "\n".join(
        draw(st.lists(row, min_size=1, max_size=HEIGHT).filter(lambda rows: "A" in "".join(rows)))
    )


@given(grids(), st.sampled_from(["nibble", "bytey", "glitchy", *ADULTS]), st.booleans())
def test_any_allowed_grid_can_be_drawn(cast, grid, form, dressed):
    themed = Sprites(cast, Body(grid, {"A": "#d97757", "W": "#ffffff", "k": "#000000"}))
    look = Look(form, "cat")
    if dressed:
        look = Look(form, "cat", "top", shiny=True, path="zen", tier="wilting", size=3)
    for tick, (face, pose) in enumerate(zip(FACES, POSES * 2, strict=False)):
        picture = themed.pet(look, face, pose, tick, flip=dressed)
        assert picture
        assert set(picture) <= set(inside((0, 0, WIDTH + AURA * dressed, HEIGHT)))
        themed.screen(look, pose)
    assert themed.mini(look, 0)
