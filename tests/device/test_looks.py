"""Any window, any terminal and any language give a whole picture."""

import math
import random
import re

import pytest
from msgspec.structs import replace

from tama.live.surface import Display
from tama.text import words
from tama.text.ansi import Ink, Palette
from tama.text.spans import width
from tama.view.model import Remark

SIZES = [(40, 12), (60, 20), (80, 24), (120, 40), (200, 60), (39, 11), (20, 5), (7, 2), (1, 1)]
PALETTES = [Palette(), Palette(256, "light"), Palette(16), Palette(0), Palette(16, unicode=False)]
PALETTES += [Palette(octants=True), Palette(cell=(7, 15)), Palette(256, cell=(4, 9), forgets=True)]
TOUR = ("x", "s", "p", "left", "escape", "?", "i", "i", "i", "i", "o", "z", "escape", "a", "y", "c")
OCTANTS = re.compile("[\U0001cd00-\U0001cde5]")  # Newer than Python's own tables.
ODD_NAME = '<b>&"\x1b[31m火火\x1b]0;x\x07\u202e'


class Wide(dict):
    """A language that has every text, in characters two cells wide."""

    def get(self, english, _):
        parts = re.split(r"(\{\w+\})", english)
        return "".join(part if "{" in part else re.sub(r"\w", "火", part) for part in parts)


def assert_whole(toy):
    frame, (columns, rows) = toy.frame, toy.size
    assert [width(row) for row in frame.rows] == [columns] * rows, (toy.size, toy.text)
    assert all(OCTANTS.sub("", line).isprintable() for line in toy.lines)


@pytest.fixture
def busy(toy, tama):
    """With everything to show at once."""
    tama("mode", "classic")
    tama("fit", "log", "40", "--sport", "run")
    toy.elsewhere("name", name=ODD_NAME)
    toy.elsewhere("snooze", until=int(toy.view.now) + 600)
    toy.set(stage="teen", form="glitchy", bugs=4, doses=1, neglect=800, warned_for=60)
    return toy


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("language", [{}, Wide()], ids=["english", "wide"])
def test_every_screen_fills_the_window_exactly(busy, monkeypatch, size, language):
    monkeypatch.setattr(words, "_translations", language)
    busy.resize(*size)
    for key in TOUR:
        busy.press(key)
        assert_whole(busy)


@pytest.mark.parametrize("palette", PALETTES, ids=str)
def test_so_does_the_toy_in_any_window_on_any_terminal(busy, palette):
    chance, busy.palette = random.Random(palette.colours), palette
    for _ in range(30):
        busy.resize(chance.randint(30, 130), chance.randint(9, 45))
        busy.press(chance.choice(("s", "c", "space", "p", "left")))
        busy.wait(0.7)
        assert_whole(busy)


@pytest.mark.parametrize("size", SIZES[:5], ids=str)
def test_every_care_key_has_a_whole_label_to_click(toy, size):
    toy.resize(*size)

    assert toy.reads("f feed s snack p play c clean m meds l light d scold ␣ pat")
    toy.click("l light")
    assert toy.status.state == "tucked"


def test_in_a_wordy_language_every_key_is_still_named(toy, monkeypatch):
    monkeypatch.setattr(words, "_translations", Wide())

    assert toy.reads("i o ? q")
    assert toy.reads("f s p c m l d ␣")


def test_the_toy_grows_with_the_window(toy):
    def pet_width(*size):
        toy.resize(*size)
        return toy.frame.hotspots[8].width

    assert pet_width(200, 60) == 2 * pet_width(80, 24)


def test_in_a_low_window_the_warning_always_says_what_it_is_about(busy):
    busy.resize(60, 18)
    for _ in range(6):
        busy.wait(2.5)
        assert "! may leave" in busy.lines[0]


def test_the_panel_says_in_full_where_a_departed_pet_is(toy, tama):
    tama("mode", "classic")
    toy.set(stage="adult", form="owlgorithm", neglect=10_000, food=0, fun=0)
    tama("emit", "prompt")
    toy.wait(days=4)

    assert toy.status.state == "departed"
    assert toy.view.names.feeling in toy.text


def test_a_tiny_window_still_tells_and_takes_keys(toy):
    toy.set(food=0, calling="hungry")
    toy.resize(24, 6)
    assert toy.reads("Pixel ♡♡♡♡ hungry: press f larger window")

    toy.press("f")

    assert toy.status.food == 25


def test_a_name_stays_text(busy):
    assert '<b>&"火火 ' in busy.text


def test_without_colour_a_call_and_a_press_still_show(toy):
    toy.palette = Palette(0)
    toy.set(food=0, calling="hungry")
    assert "(f!feed )" in toy.text

    toy.press("s")

    assert ">s snack<" in toy.text
    assert "\x1b" not in "".join(map(Ink(toy.palette).row, toy.frame.rows))


def test_in_ascii_every_screen_keeps_its_width(busy):
    busy.palette = Palette(0, unicode=False)
    words.keep_to_ascii(True)
    for key in TOUR:
        busy.press(key)
        lines = list(map(Ink(busy.palette).row, busy.frame.rows))
        assert all(line.isascii() and len(line) == 80 for line in lines)


def test_with_motion_off_nothing_is_due_and_nothing_moves(toy, tama):
    assert toy.frame.lasts <= 0.1
    tama("config", "motion", "off")
    toy.wait()
    still = toy.frame

    toy.wait(3.3)

    assert still.lasts == math.inf
    assert toy.frame.rows == still.rows


@pytest.mark.parametrize("size", [(40, 12), (40, 13), (44, 14), (60, 20), (80, 24), (120, 40)])
@pytest.mark.parametrize("form", ["bit", "bytey", "spaghetto", "owlgorithm", "unicorn"])
def test_no_bubble_caption_or_warning_covers_the_eyes(toy, size, form):
    def cells_that_blink(view):
        display = Display(*size, toy.palette, toy.stage)
        faces = (replace(view, scene=replace(view.scene, face=face)) for face in ("open", "blink"))
        awake, shut = (
            [(char, span.fg, span.bg) for row in frame.rows for span in row for char in span.text]
            for frame in (toy.runner.model.render(each, display) for each in faces)
        )
        return sum(one != other for one, other in zip(awake, shut, strict=True))

    toy.set(form=form)
    toy.resize(*size)
    content = toy.view
    toy.set(bugs=4, food=0, neglect=800, warned_for=60)
    scene = replace(content.scene, bugs=4, calling=True)
    remark = Remark(at=0, occasion="pat", said="I have counted every pixel in here. Twice, too.")

    for speech in (None, remark):
        neglected = replace(toy.view, scene=scene, speech=speech)
        assert cells_that_blink(neglected) == cells_that_blink(content) > 0


@pytest.mark.parametrize(
    ("palette", "indoors"),
    [(Palette(256), True), (Palette(16, cell=(7, 15)), True), (Palette(16), False)],
    ids=["256", "pixels", "16"],
)
def test_in_sixteen_colours_the_pet_stands_clear_of_its_room(toy, palette, indoors):
    display, view = Display(*toy.size, palette, toy.stage), toy.view
    homeless = replace(view, home=replace(view.home, room=None))
    with_room, without = (toy.runner.model.render(each, display).rows for each in (view, homeless))
    assert (with_room != without) == indoors
