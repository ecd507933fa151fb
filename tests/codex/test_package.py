import io
import json
import os
import random
import struct
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from scripts.bench.codex_pets import painted_sheet
from tama.base.errors import TamaError
from tama.codex.cutting import rows_of
from tama.codex.package import Manifest, Package, read_package
from tama.codex.tracing import theme_of
from tama.content.theme_files import read_theme
from tama.text.bitmap import png


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def picture(size, *boxes):
    image, file = Image.new("RGBA", size), io.BytesIO()
    for box in boxes:
        image.paste("#ff8800", box)
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


@pytest.mark.parametrize("top", ["", "blob/", "pets\\blob\\"])
def test_a_zip_is_read_with_or_without_a_top_folder(tmp_path, top):
    files = {f"{top}pet.json": "{}", f"{top}spritesheet.webp": b"art", "__MACOSX/._pet.json": "x"}

    package = read_package(str(zipped(tmp_path / "blob.ZIP", files)))

    assert (package.name, package.sheet) == ("blob", b"art")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_manifest_is_read_as_editors_save_it(codex_pet, encoding):
    folder = codex_pet(sheet=b"art")
    text = '{\r\n"displayName": "Bö", "spritesheetPath": "./spritesheet.webp", "id": null, "x": 1}'
    (folder / "pet.json").write_text(text, encoding)

    for path in (folder, folder / "pet.json"):
        package = read_package(str(path))
        assert (package.manifest.display_name, package.sheet) == ("Bö", b"art")


def test_a_pets_words_name_no_path_and_steer_no_terminal(tama, home, codex_pet):
    tama("theme", "use", codex_pet(id="../../小 blob", displayName="\x1b[2JBlob\n"))

    assert os.listdir(home.themes) == ["小-blob.toml"]
    assert "(in use) Blob\n" in tama("theme", "list")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        *(
            ({"spritesheetPath": path}, "leads out of the pet's folder")
            for path in ("../a.webp", "a/../../b", "..\\a.webp", "/a.webp", "C:a.webp")
        ),
        *(({"spritesheetPath": name}, "is missing") for name in ("gone.png", "a\0", "\ud800")),
        ({"spritesheetPath": 3}, "spritesheetPath: Expected `str`"),
        ({"frame": {"width": 100, "height": 208, "columns": 8, "rows": 9}}, "must tile it"),
        ({"animations": {"idle": {"frames": [72]}}}, "past its last cell"),
        ({"sheet": b"<html>"}, "not a whole PNG or WebP"),
        ({"sheet": painted_sheet()[:2000]}, "not a whole PNG or WebP"),
        ({"sheet": picture((64, 48))}, "is 64×48; a Codex pet's sheet is 1536×1872 or 1536×2288"),
        ({"sheet": png((60_000, 60_000), [])}, "far too large"),
        ({"sheet": picture((1536, 1872))}, "no pet in its idle row"),
    ],
)
def test_a_bad_pet_is_refused_and_changes_nothing(tama, home, codex_pet, fields, cause):
    assert cause in tama("theme", "use", codex_pet(**fields), code=1)
    assert not os.path.exists(home.themes)


def test_a_link_may_not_leave_the_folder(tama, codex_pet):
    sheet = codex_pet() / "spritesheet.webp"
    sheet.unlink()
    sheet.symlink_to(codex_pet("other") / sheet.name)

    assert "leads out of" in tama("theme", "use", sheet.parent, code=1)


def test_what_is_too_large_is_refused_unread(tama, codex_pet, tmp_path):
    folder, heavy = codex_pet(), {"pet.json": "{}", "spritesheet.webp": bytes((16 << 20) + 1)}
    os.truncate(folder / "spritesheet.webp", 1 << 30)
    assert "limit of 16 MB" in tama("theme", "use", folder, code=1)
    os.truncate(folder / "pet.json", 1 << 30)
    assert "limit of 1 MB" in tama("theme", "use", folder, code=1)
    assert "limit of 16 MB" in tama("theme", "use", zipped(tmp_path / "a.zip", heavy), code=1)
    os.truncate(tmp_path / "a.zip", 1 << 30)
    assert "limit of 32 MB" in tama("theme", "use", tmp_path / "a.zip", code=1)


def test_it_takes_exactly_one_pet(tama, tmp_path):
    pair = zipped(tmp_path / "pair.zip", {"a/pet.json": "{}", "b/pet.json": "{}"})

    assert "several pets" in tama("theme", "use", pair, code=1)
    assert "it has no pet.json" in tama("theme", "use", tmp_path, code=1)


def test_a_damaged_zip_is_read_or_refused(tmp_path):
    path, dice, refused = tmp_path / "blob.zip", random.Random(1), 0
    whole = zipped(path, {"a/pet.json": '{"id": "a"}', "a/spritesheet.webp": b"art"}).read_bytes()
    for _ in range(600):
        damaged = bytearray(whole)
        for _ in range(dice.randint(1, 4)):
            damaged[dice.randrange(len(damaged))] = dice.choice((0, 255, dice.randrange(256)))
        path.write_bytes(damaged)
        try:
            assert read_package(str(path)).sheet == b"art"
        except TamaError:
            refused += 1
    assert 100 < refused < 600


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_a_damaged_sheet_is_read_or_refused(kind):
    dice, whole, refused = random.Random(2), painted_sheet(kind=kind), 0
    for _ in range(40):
        damaged = bytearray(whole)
        struct.pack_into(
            "H", damaged, dice.randrange(dice.choice((60, 3000))), dice.getrandbits(16)
        )
        try:
            assert rows_of(Package("blob", Manifest(), bytes(damaged), "sheet"))["idle"]
        except TamaError:
            refused += 1
    assert refused


KEYS = st.sampled_from(
    [
        "id",
        "displayName",
        "spritesheetPath",
        "frame",
        "animations",
        "idle",
        "frames",
        "width",
        "height",
        "columns",
        "rows",
    ]
)
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(st.characters(), max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=5),
)


@given(table=VALUES | st.dictionaries(KEYS, VALUES))
def test_any_manifest_is_read_or_refused(tmp_path, table):
    files = {"pet.json": json.dumps(table), "spritesheet.webp": b"art"}
    try:
        outcome = read_package(str(zipped(tmp_path / "blob.zip", files))).sheet
    except TamaError as error:
        outcome = str(error)
    assert outcome == b"art" or "blob.zip" in outcome


@pytest.mark.parametrize("seed", range(6))
def test_any_shapes_make_a_sound_theme(home, tmp_path, seed):
    dice, boxes = random.Random(seed), []
    for cell in (0, *dice.sample(range(72), 8)):
        width, height = (dice.choice((1, 3, 40, 192)) for _ in "wh")
        left = cell % 8 * 192 + dice.randint(0, 192 - width)
        top = cell // 8 * 208 + dice.randint(0, 208 - height)
        boxes.append((left, top, left + width, top + height))
    package = Package("blob", Manifest(), picture((1536, 1872), *boxes), "sheet")
    Path(path := tmp_path / "blob.toml").write_bytes(theme_of(package))

    assert read_theme(home, str(path)).pet.painted.is_whole()
