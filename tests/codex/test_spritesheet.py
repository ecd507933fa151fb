import io
import json
import os
import subprocess
import sys
import time

import pytest
from PIL import Image

from tama.app.codex_pet import Model, sheet_of
from tama.art.scene import Look
from tama.root import ROOT

FRAMES = [6, 8, 8, 4, 5, 8, 6, 6, 6]
LOOKS = [Look("egg", "fox"), Look("", "fox"), Look("", "cat", aura=True, shiny=True, size=3)]


@pytest.fixture
def installed(tama, user):
    tama("install", "codex", "--yes")
    return user / ".codex/pets/tama"


def drawing(folder):
    return (folder / json.loads((folder / "pet.json").read_text())["spritesheetPath"]).read_bytes()


@pytest.mark.parametrize(("look", "theme"), [*((look, "") for look in LOOKS), (LOOKS[1], "orbit")])
def test_all_nine_rows_move_and_keep_codexs_rules(home, look, theme):
    sheet = Image.open(io.BytesIO(sheet_of(home, Model("Pip", look, theme))))
    assert (sheet.size, sheet.mode) == ((1536, 1872), "RGBA")
    films = set()
    for row, count in enumerate(FRAMES):
        cells = [sheet.crop((x, row * 208, x + 192, row * 208 + 208)) for x in range(0, 1536, 192)]
        film = tuple(cell.tobytes() for cell in cells[:count])
        assert len(set(film)) >= 3
        assert all(50 < cell.getchannel("A").histogram()[255] < 37_000 for cell in cells[:count])
        assert all(cell.getbbox(alpha_only=False) is None for cell in cells[count:])
        films.add(film)
    assert len(films) == 9


def test_an_exported_pet_can_be_worn(tama, status, user):
    tama("theme", "export", "pets/mine")

    assert json.loads((user / "pets/mine/pet.json").read_text())["displayName"] == status()["name"]
    assert "The theme is tama" in tama("theme", "use", "pets/mine")


def test_export_replaces_no_other_pet_unasked(tama, codex_pet):
    folder = codex_pet(id="theirs")

    tama("theme", "export", folder, code=1)

    assert json.loads((folder / "pet.json").read_text()) == {"id": "theirs"}


def test_export_leaves_off_a_codex_pet_that_is_worn(tama, hatched, codex_pet, user):
    tama("theme", "export", "own")
    tama("theme", "use", codex_pet())

    assert "its own look" in tama("theme", "export", "worn")
    assert drawing(user / "worn") == drawing(user / "own")


def test_install_says_how_to_choose_it_and_uninstall_leaves_no_trace(tama, files, save):
    save(".codex/pets/other/pet.json", {"id": "other"})
    save(".codex/config.toml", '[tui]\npet = "custom:other"\n')
    before = files()

    assert "/pets" in tama("install", "codex", "--yes")
    assert len(files()) == len(before) + 4
    assert "nothing to change" in tama("install", "codex", "--yes")
    tama("uninstall", "codex")
    assert files() == before


def test_someone_elses_pet_called_tama_is_left_alone(tama, files, save):
    path = save(".codex/pets/tama/pet.json", {"id": "tama"})
    before = files()

    assert "another pet" in tama("install", "codex", "--yes")
    tama("pat")
    assert os.listdir(path.parent) == ["pet.json"]
    tama("uninstall")
    assert files() == before


def test_it_follows_the_pets_look_and_name(tama, installed, request):
    egg = drawing(installed)
    request.getfixturevalue("hatched")
    baby = drawing(installed)
    tama("theme", "use", "reef")
    tama("name", "Pip")

    assert len({egg, baby, drawing(installed)}) == 3
    assert json.loads((installed / "pet.json").read_text())["displayName"] == "Pip"
    drawn = {path: path.stat().st_mtime_ns for path in installed.iterdir()}
    tama("status")
    assert drawn == {path: path.stat().st_mtime_ns for path in installed.iterdir()}


def test_a_pet_that_was_deleted_stays_away(tama, installed):
    for path in list(installed.iterdir()):
        path.unlink()

    tama("pat")

    assert list(installed.iterdir()) == []


@pytest.mark.parametrize(
    ("detached", "event", "age", "redrawn"),
    [
        (True, "SessionEnd", 0, True),
        (True, "Stop", 700, True),
        (True, "Stop", 0, False),
        (False, "SessionEnd", 700, False),
    ],
)
def test_only_a_hook_that_nobody_waits_for_redraws_it(
    tama, home, installed, detached, event, age, redrawn
):
    (sheet := installed / "drawn-by-tama.png").unlink()
    tama("statusline", stdin="{}")
    marker = os.path.join(home.folder(home.markers), "1-1") if detached else ""
    raw = json.dumps({"session_id": "a", "hook_event_name": event}).encode()
    os.utime(home.codex_pet, (time.time() - age,) * 2)
    code = f"""import sys, time; sys.path.append({ROOT!r}); sys.modules["PIL"] = None
from tama.app.intake import hook; hook("codex", {raw!r}, time.time(), "", "", {marker!r}, "")"""

    subprocess.run([sys.executable, "-c", code], check=True)

    assert sheet.exists() == redrawn
