import json

import pytest

from scripts.bench.codex_pets import painted_sheet


@pytest.fixture
def codex_pet(tmp_path):
    """Write a Codex pet's folder. Each row of its sheet has a colour of its own."""

    def write(name="blob", sheet=None, **fields):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        (folder / "spritesheet.webp").write_bytes(sheet or painted_sheet())
        (folder / "pet.json").write_text(json.dumps(fields))
        return folder

    return write


@pytest.fixture
def hatched(tama, status, clock):
    while status()["stage"] == "egg":
        tama("pat")
    clock.shift(60)
