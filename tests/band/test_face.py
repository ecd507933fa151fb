"""Folded to one line, the band still shows this pet and no other."""

import pytest
from msgspec.structs import replace

from tama.band import face, pieces
from tama.band.strip import Setup, band_rows
from tama.text.ansi import Palette
from tama.text.spans import plain
from tama.view.looks import face_of
from tests.pixels import image_of
from tests.story import library

PIXELS = Palette(cell=(9, 18))


def wearing(desk, species):
    view = desk.view()
    look = replace(view.scene.look, form="nibble", species=species, colour="", shiny=False, hat="")
    names = replace(view.names, face=face_of(look, library().cast))
    return replace(view, scene=replace(view.scene, look=look), names=names)


def test_a_cat_has_whiskers_and_the_eyes_of_the_moment(desk):
    assert pieces.face(desk.view()) == "(•.•)"  # All babies look alike.
    cat = wearing(desk, "cat")

    assert plain(band_rows(cat, desk.stage, (80, 1), Palette(), Setup())[0]).startswith(
        "=•w•= Pixel"
    )
    assert pieces.face(replace(cat, scene=replace(cat.scene, act="tantrum"))) == "=>w<="


def test_each_species_has_a_face_of_its_own_in_characters_and_in_pixels(desk):
    views = [wearing(desk, species) for species in library().cast.species]

    assert len({pieces.face(view) for view in views}) == len(views)
    assert len({tuple(face.drawn(view, desk.stage, PIXELS)) for view in views}) == len(views)


@pytest.mark.parametrize("species", library().cast.species)
def test_the_head_in_pixels_holds_the_eyes(desk, species):
    awake = wearing(desk, species)
    asleep = replace(awake, scene=replace(awake.scene, act="sleep"))
    heads = (face.drawn(view, desk.stage, PIXELS)[0].patch.bitmap for view in (awake, asleep))

    assert len({image_of(head).tobytes() for head in heads}) == 2
