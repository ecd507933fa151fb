"""The pet as a Codex pet: written on request, and kept current where it was installed."""

import json
import os
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from tama.app.ledger import Ledger
from tama.art.scene import Look
from tama.base.errors import TamaError
from tama.base.files import append, discard, write_whole
from tama.base.home import Home
from tama.base.tags import tag
from tama.codex.geometry import MANIFEST
from tama.content.library import overlay_paths
from tama.content.loader import shipped, stamp
from tama.content.theme_files import load_theme, theme_path
from tama.sim.life import latest_pet
from tama.text.words import tr
from tama.view.looks import look_of

FOLDER = os.path.join("pets", "tama")
"""In Codex's own folder. Codex knows the pet by its last part."""
INSTALLED_SHEET = "drawn-by-tama.png"
KEEPER = "keptByTama"
"""The field of an installed manifest that says whose pet it is."""


class Model(Struct, frozen=True):
    """Who is drawn."""

    name: str
    look: Look
    theme: str


def model_of(ledger: Ledger) -> Model:
    world = ledger.present()
    pet = latest_pet(world)
    return Model(pet.identity.name, look_of(pet, world, ledger.library), ledger.settings.theme)


def manifest(name: str, sheet: str, **more: str) -> bytes:
    fields = {
        "id": "tama",
        "displayName": name,
        "description": tr("A tama pet, raised on its keeper's work."),
        "spritesheetPath": sheet,
    }
    return json.dumps(fields | more, indent=2, ensure_ascii=False).encode() + b"\n"


def installed_manifest(home: Home, name: str) -> bytes:
    return manifest(name, INSTALLED_SHEET, **{KEEPER: tag(home.data)})


def keeper_of(text: str | bytes) -> str:
    """The tag of the data folder that keeps the pet with this manifest, if one does."""
    with suppress(ValueError, RecursionError, AttributeError):
        return str(json.loads(text).get(KEEPER, ""))
    return ""


def sheet_of(home: Home, model: Model) -> bytes:
    """A Codex pet that it wears is left off: that is someone else's art, and only a tracing."""
    from tama.art.stage import load_stage  # Most checks find nothing to draw.
    from tama.codex.spritesheet import sheet

    theme = load_theme(home, model.theme)
    theme = replace(theme, pet=replace(theme.pet, painted=None))
    return sheet(load_stage(home, theme).kit, model.look)


def keep_current(ledger: Ledger) -> None:
    """Redraw the installed pet if it looks different now. This never fails what it follows."""
    home = ledger.home
    with suppress(OSError, TamaError):
        if not (folders := _installed(home)):
            discard(home.codex_pet)
            return
        append(home.codex_pet, b"")
        os.utime(home.codex_pet)  # First, so that a fault is not met again by every hook.
        model = model_of(ledger)
        sheets = [os.path.join(folder, INSTALLED_SHEET) for folder in folders]
        if _state(home, model, sheets) != _read(home.codex_pet):
            picture = sheet_of(home, model)
            for folder, path in zip(folders, sheets, strict=True):
                write_whole(path, picture, 0o644)
                write_whole(os.path.join(folder, MANIFEST), installed_manifest(home, model.name))
            write_whole(home.codex_pet, _state(home, model, sheets), durable=False)


def _installed(home: Home) -> list[str]:
    """By the installer's receipts, since `CODEX_HOME` may be set only where Codex runs."""
    paths = []
    with suppress(ValueError, LookupError, TypeError):
        paths = [
            path for record in json.loads(_read(home.receipts)) for path in record["originals"]
        ]
    return [
        os.path.dirname(path)
        for path in paths
        if path.endswith(os.path.join(FOLDER, MANIFEST))
        and keeper_of(_read(path)) == tag(home.data)
    ]


def _state(home: Home, model: Model, sheets: list[str]) -> bytes:
    """Changes with the pet, with the files that its art comes from, and with the sheets."""
    art = [shipped("species.toml"), theme_path(home, model.theme), *overlay_paths(home)]
    return ascii((model, sheets, stamp([*art, *sheets]))).encode()


def _read(path: str) -> bytes:
    with suppress(FileNotFoundError), open(path, "rb") as file:
        return file.read()
    return b""
