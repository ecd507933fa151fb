from itertools import combinations, product

import pytest
from msgspec.structs import replace

from tama.art.figure import HEIGHT, WIDTH, inside
from tama.art.scene import POSES, Look
from tama.art.sprite import Sprites
from tama.content.species import Body


@pytest.fixture(scope="module")
def adults(cast):
    return [name for name, form in cast.forms.items() if form.stage == "adult"]


def count(picture, colours):
    return sum(colour in colours for colour, _ in picture.values())


def test_every_adult_shows_both_its_animal_and_its_costume(cast, sprites, adults):
    for form, (name, species) in product(adults, cast.species.items()):
        if species.like:
            continue
        fur, cloth = species.palette.values(), cast.forms[form].palette.values()
        adult, teen = sprites.pet(Look(form, name)), sprites.pet(Look("bytey", name))
        assert count(adult, fur) > count(teen, fur) / 3, (form, name)
        assert count(adult, set(cloth) - set(fur)) >= 20, (form, name)


def test_costumes_can_be_told_apart_without_colour(cast, sprites, adults):
    for species in cast.species:
        pictures = {form: sprites.pet(Look(form, species)) for form in adults}
        lit = {form: {at for at, (_, on) in each.items() if on} for form, each in pictures.items()}
        for one, other in combinations(adults, 2):
            assert len(lit[one] ^ lit[other]) >= 20, (species, one, other)


def test_a_costume_fits_the_band_and_leaves_the_eyes_free(cast, sprites, adults):
    band, pupil = set(inside((0, 0, WIDTH, HEIGHT))), [cast.palette["k"]]
    for index, (form, species) in enumerate(product(adults, cast.species)):
        look, pose = Look(form, species, size=index % 4), POSES[index % len(POSES)]
        picture = sprites.pet(look, pose=pose, flip=index % 2 == 1)
        assert set(picture) <= band
        assert count(picture, pupil) >= count(sprites.pet(replace(look, form="bytey")), pupil) > 0


def test_a_hat_takes_the_place_of_the_costumes_headgear_only(cast, sprites):
    palette = cast.forms["unicorn"].palette
    horned, hatted = (sprites.pet(Look("unicorn", "penguin", hat)) for hat in ("", "top"))
    assert count(horned, [palette["O"]]) > count(hatted, [palette["O"]])
    assert count(hatted, [palette["V"]]) > 0


def test_a_themes_bare_grid_wears_every_costume(cast, adults):
    themed = Sprites(cast, Body("AAAAAAAAAAAA\n" * 10, {"A": "#d97757"}))
    for form in adults:
        picture = themed.pet(Look(form, "cat"))
        assert count(picture, ["#d97757"]) > 12 * 10 / 3
        assert count(picture, cast.forms[form].palette.values()) >= 20
