import os
import shutil
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import pytest
import tomli_w

from scripts.bench.codex_pets import COATS, painted_sheet
from tama.art.painting import Painting
from tama.art.scene import ACTS, Look, Mini, Room, Scene
from tama.art.stage import load_stage
from tama.art.viewport import viewport
from tama.content.theme_files import load_theme
from tama.text.ansi import Palette
from tama.text.colour import rgb
from tests.pixels import image_of

FOX = Look("", "fox")


@pytest.fixture
def stage(tama, home, codex_pet):
    tama("theme", "use", codex_pet())
    return load_stage(home, load_theme(home, "blob"))


def paintings(stage, act, moment=0.0, look=FOX, **more):
    layers = stage.layers(Scene(look, act, **more), 64, 20, moment)
    return [layer for layer in layers if isinstance(layer, Painting)]


def coat(painting):
    return Counter(colour for colour, _ in painting.coarse().values()).most_common(1)[0][0]


def row_of(painting):
    shown = rgb(coat(painting))
    return min(
        COATS, key=lambda row: sum(abs(a - b) for a, b in zip(rgb(COATS[row]), shown, strict=True))
    )


def test_it_acts_with_its_own_rows(stage):
    rows = {"idle": "idle", "think": "waiting", "read": "review", "shell": "running"}
    rows |= {"wave": "waving", "run": "running-right", "fail": "failed", "jump": "jumping"}

    assert {act: row_of(paintings(stage, act, 0.4)[0]) for act in rows} == rows
    assert len({paintings(stage, "shell", tick / 10)[0].frame for tick in range(12)}) == 6


def test_it_lies_down_to_sleep_dims_at_night_and_turns_green_when_sick(stage):
    awake, asleep = paintings(stage, "idle")[0], paintings(stage, "sleep")[0]
    in_the_dark = paintings(stage, "sleep", dark=True)[0]
    failing, sick = paintings(stage, "fail")[0], paintings(stage, "sick")[0]

    assert (awake.box[3], asleep.box[3] < 8) == (15, True)
    assert sum(rgb(coat(in_the_dark))) < sum(rgb(coat(asleep)))
    assert rgb(coat(sick))[1] > rgb(coat(failing))[1] + 20


def test_what_goes_on_for_long_is_sent_half_as_often(stage):
    waits = [stage.next_change(Scene(FOX, act), 0) for act in ("edit", "eat")]

    assert waits == [0.2, 0.1]


def test_its_minis_are_painted_and_its_egg_is_not(stage):
    assert len(paintings(stage, "shell", 60, minis=(Mini(1), Mini(2)))) == 3
    assert paintings(stage, "idle", look=Look("egg", "fox")) == []


def test_in_real_pixels_it_is_round_and_the_water_covers_it(stage):
    port = viewport(Palette(cell=(8, 16)), 32, 5, (64, 20))
    layers = stage.layers(Scene(FOX, "sport_swim", pace=0), *port.size, 0)
    image = image_of(port.show(*layers)[0][0].patch.bitmap)
    green = (*rgb(coat(layers[1])), 255)

    lines = [[image.getpixel((x, y)) for x in range(image.width)] for y in range(image.height)]
    edges = {line.index(green) % port.scale for line in lines if green in line}
    assert len(edges) == port.scale
    assert not any(green in line for line in lines[-5 * port.scale :])


@pytest.mark.parametrize("size", [(20, 16), (76, 26)])
def test_every_act_stays_on_the_stage_indoors_and_out(stage, size):
    port = viewport(Palette(cell=(2, 2)), *size, size)
    for act in ACTS:
        for moment, room in ((0.3, None), (1.4, Room()), (4.5, None)):
            scene = Scene(FOX, act, room=room, bugs=2, before=Look("egg", "fox"))
            picture = stage.draw(scene, *size, moment)
            bitmap = port.show(*stage.layers(scene, *size, moment))[0][0].patch.bitmap
            assert all(0 <= x < size[0] and 0 <= y < size[1] for x, y in picture)
            assert len(bitmap.pixels) == bitmap.width * bitmap.height


def test_a_manifest_may_name_the_frames_of_a_row(tama, home, codex_pet):
    tama("theme", "use", codex_pet(animations={"wave": {"frames": [64, 65, 7], "fps": 4}}))
    stage = load_stage(home, load_theme(home, "blob"))

    assert row_of(paintings(stage, "wave")[0]) == "review"


def test_both_versions_and_both_formats_give_the_same_pet(tama, home, codex_pet):
    tama("theme", "use", codex_pet("first"))
    tama("theme", "use", codex_pet("second", painted_sheet(11, "PNG")))

    assert load_theme(home, "first").pet == load_theme(home, "second").pet


def test_it_moves_house_with_an_export(tama, home, codex_pet, hatched, tmp_path, monkeypatch):
    tama("theme", "use", folder := codex_pet())
    shutil.rmtree(folder)
    card = tama("card")
    tama("export", tmp_path / "pet.toml")

    monkeypatch.setenv("TAMA_HOME", str(tmp_path / "laptop"))
    tama("import", tmp_path / "pet.toml")

    assert tama("card") == card
    tama("theme", "reset")
    assert tama("card") != card


def test_the_status_line_draws_it_without_pillow(tama, codex_pet, hatched):
    tama("theme", "use", codex_pet())
    tama("config", "statusline", "band")
    command = [sys.executable, "-X", "importtime", "-m", "tama", "statusline"]
    kitty = os.environ | {"TERM": "xterm-kitty", "COLORTERM": "truecolor"}

    done = subprocess.run(command, input="{}", env=kitty, capture_output=True, text=True)

    assert "tama.art.likeness" in done.stderr
    assert len(done.stdout.splitlines()) > 3
    assert "PIL" not in done.stderr


@pytest.mark.parametrize("damage", [{"packed": "AAAA"}, {"width": 3}, {"coarse": "////"}])
def test_a_theme_whose_painting_was_damaged_says_so(tama, home, stage, damage):
    path = Path(home.themes, "blob.toml")
    table = tomllib.loads(path.read_text())
    table["pet"]["painted"]["rows"]["idle"][0] |= damage
    path.write_text(tomli_w.dumps(table))

    assert "pet.painted: damaged" in tama("theme", "use", "blob", code=1)


@pytest.mark.parametrize("name", ["bandit", "pinchy", "calian"])
def test_real_pets_stand_and_sleep(tama, home, samples, name):
    tama("theme", "use", samples / "codex-pets" / name)
    stage = load_stage(home, load_theme(home, name))

    assert paintings(stage, "idle")[0].box[3] == 15
    assert paintings(stage, "sleep")[0].box[3] < 11
