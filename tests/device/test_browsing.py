from pathlib import Path

import pytest

from tama.text.spans import cells


@pytest.fixture
def home_again(toy):
    """Pixel is a teen, and has just come back from its first trip."""
    toy.set(stage="teen", form="bytey")
    toy.wait(minutes=6 * 60)
    assert toy.reads(toy.view.home.note)
    assert toy.reads("Gone to")
    toy.press("escape" if toy.runner.model.sheet else "", "space")
    toy.elsewhere("keep", gifts={"keepsakes": {"straw_hat": int(toy.view.now)}})
    return toy


def test_a_thing_is_put_away_and_brought_forward(home_again):
    toy = home_again
    toy.press("o", "r", "left", "x")
    assert toy.reads("Glued eggshell: It is in the cupboard.")
    toy.press("b")
    assert toy.view.home.room.things[0] == "eggshell"


def test_a_postcard_is_saved_to_send(home_again):
    home_again.press("o", "p", "v")
    (saved,) = Path.home().glob("tama-*-winter.svg")
    assert "Pixel" in saved.read_text("utf-8")
    assert home_again.reads("Wrote")


def test_the_wardrobe_puts_a_hat_on_and_takes_it_off(home_again):
    home_again.press("o", "d", "right", "enter")
    assert home_again.view.scene.look.hat == home_again.status.hat == "straw_hat"
    home_again.press("left", "enter")
    assert home_again.status.hat is None


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (160, 50), (20, 6)])
def test_every_collection_opens_and_fits(home_again, size):
    home_again.resize(*size)
    for key, title in zip(
        "rpdbt", ("Room", "Postcards", "Wardrobe", "Album", "Recap"), strict=True
    ):
        home_again.press("o", key, "down", "right")
        assert title in home_again.text
        assert {cells(line) for line in home_again.lines} == {size[0]}
        home_again.press("escape", "escape")


def test_esc_goes_back_to_the_line_of_the_menu_that_it_came_from(toy):
    toy.press("o", *["down"] * 7, "enter")
    assert toy.reads("best spot")
    toy.press("escape")
    assert "▸ r Room" in toy.text
    toy.press("escape", "i", "escape")
    assert (toy.runner.model.sheet, toy.runner.finished) == (None, False)


def test_an_egg_has_nothing_to_browse_yet(egg):
    egg.press("o", "r", "x", "right", "escape", "p", "v")
    assert egg.reads("No postcards yet.")
