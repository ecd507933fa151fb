"""The toy in real pixels."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from tama.art.scene import Mini, Monitor, Scene
from tama.device.plastic import PLASTICS
from tama.live.surface import Display
from tama.terminal import sixel
from tama.text.ansi import Palette
from tests.pixels import image_of

CELLS = [(7, 15), (9, 18), (10, 20), (17, 37)]


def bitmaps(frame):
    """The top of the shell, the screen, and the part of the shell with the buttons."""
    return list({block.bitmap: None for block in sixel.blocks(frame.rows)})


@pytest.mark.parametrize("cell", CELLS, ids=str)
def test_at_80_by_24_pet_prop_bugs_minis_and_monitor_all_show(toy, cell):
    now = toy.view.now
    full = Scene(toy.view.scene.look, "read", bugs=2, minis=(Mini(0), Mini(0)), scenery=False)
    full = replace(full, monitor=Monitor("", "healthy", 60), since=now)

    def colours(**changes):
        view = replace(toy.view, scene=replace(full, **changes), speech=None)
        frame = toy.runner.model.render(view, Display(80, 24, Palette(cell=cell), toy.stage))
        screen = image_of(bitmaps(frame)[1])
        return screen.width * screen.height - max(screen.getcolors())[0]

    fewer = ({"bugs": 1}, {"minis": (Mini(0),)}, {"monitor": None}, {"act": "idle"})
    assert all(colours(**changes) < colours() for changes in fewer)


@pytest.mark.parametrize("colour", PLASTICS)
@pytest.mark.parametrize("size", [(80, 24), (60, 20), (120, 40)], ids=str)
def test_each_label_stands_on_a_button_of_its_own_colour(toy, colour, size):
    toy.palette = Palette(cell=(9, 18))
    toy.ledger.configure("shell", colour)
    toy.set(food=0, calling="hungry")
    toy.resize(*size)
    frame = toy.frame
    shell = image_of(bitmaps(frame)[-1])

    labels = [
        (before.patch.column + len(before.text), before.patch.row, span.bg)
        for row in frame.rows
        for before, span in pairwise(row)
        if before.patch and before.patch.bitmap == bitmaps(frame)[-1] and span.bg
    ][-8:]
    assert len({face for _, _, face in labels}) == 2
    for x, y, face in labels:
        corners = [(9 * x, 18 * y + 1), (9 * x, 18 * y + 16)]
        assert {"#" + bytes(shell.getpixel(at)[:3]).hex() for at in corners} == {face}
    assert image_of(bitmaps(frame)[0]).getpixel((0, 0))[3] == 0
    assert not any(span.patch for span in frame.rows[-1])


def test_its_buttons_and_its_pet_take_clicks(toy):
    toy.palette = Palette(cell=(9, 18))
    pet = toy.frame.hotspots[8]

    assert toy.frame.key_at(pet.x + pet.width // 2, pet.y + 1) == "toy:space"
    toy.click("l light")
    assert toy.status.state == "tucked"
