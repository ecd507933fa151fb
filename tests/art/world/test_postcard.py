"""Postcards, as pictures and as files to send."""

from collections import Counter
from xml.etree import ElementTree

from scripts import world_sheets
from tama.art.scene import Look
from tama.art.stage import load_stage
from tama.art.world.postcard import postcard
from tama.content.theme import Theme
from tama.pages.postcard_svg import postcard_svg
from tama.sim.almanac import SEASONS


def test_each_place_and_season_is_a_card_of_its_own_with_the_whole_pet_in_it(home):
    stage = load_stage(home, Theme())
    pet, places = stage.kit.sprites.pet(Look("bytey", "fox")), stage.gallery.atlas.places
    cards = [postcard(stage.gallery, place, season, pet) for place in places for season in SEASONS]
    assert len({frozenset(card.items()) for card in cards}) == 4 * len(places)
    assert all(len(card) == 60 * 36 for card in cards)
    assert all(Counter(pet.values()) <= Counter(card.values()) for card in cards)


def test_the_file_holds_a_long_story_whole_and_a_name_stays_text(home):
    gallery = load_stage(home, Theme()).gallery
    story = gallery.atlas.tales["long_absence"]["chill"][0].format(n=45)
    file = postcard_svg(postcard(gallery, "moon", "winter", {}), "The Moon", story, "<b>&Bo")
    root = ElementTree.fromstring(file)
    title, *lines, signature = root.findall("{*}text")
    assert (title.text, signature.text) == ("The Moon", "<b>&Bo")
    assert " ".join(line.text for line in lines) == story
    assert float(signature.get("y")) < float(root.get("height"))


def test_the_blind_sheets_come_with_a_key_to_every_picture(tmp_path, home):
    world_sheets.main([str(tmp_path / "sheets"), "--blind"])
    key = (tmp_path / "sheets" / "key.txt").read_text("utf-8").splitlines()
    atlas, counts = load_stage(home, Theme()).gallery.atlas, Counter(k.split()[0] for k in key)
    assert counts == {t: len(getattr(atlas, t)) for t in ("places", "finds", "mementos", "guests")}
    assert len(list((tmp_path / "sheets").glob("*.png"))) == 8
