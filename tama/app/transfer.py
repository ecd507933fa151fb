"""Everything as one TOML file, and back again, without losing what is already here."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tama.app import eggs, training
from tama.app.app import App
from tama.app.training import History
from tama.base.errors import TamaError
from tama.base.files import discard, read_toml, write_whole
from tama.base.home import Home
from tama.content.library import OVERLAYS, load_library
from tama.content.loader import as_text
from tama.content.mistakes import explain
from tama.settings import Settings
from tama.signals import utc_offset
from tama.sim import fold
from tama.sim.log import Entry
from tama.sim.reunion import merged
from tama.sim.state import World
from tama.store import save as tables
from tama.text.words import tr

FORMAT = 1
LIMIT_MB = 32
HEADER = "# A tama export. Bring it home with: tama import FILE\n"
_OWN_FILE = rf"({'|'.join(OVERLAYS)}|(themes|languages)/\w[\w .-]*)\.toml"


class Export(Struct):
    """The file also has `tama_export`, its format, first, and `end.checksum` last."""

    settings: Settings
    world: World
    log: list[Entry]
    training: History
    files: dict[str, str]
    """The user's own themes and overlays, by their path in the config folder."""


def gather(app: App) -> Export:
    with app.save() as save:
        world, _ = tables.read_world(save.db)
        log, history = tables.read_log(save.db), training.read_history(save)
    return Export(app.settings, world, log, history, _own_files(app.home))


def encode(export: Export) -> bytes:
    import tomli_w

    table = {"tama_export": FORMAT} | _without_none(msgspec.to_builtins(export))
    return (HEADER + tomli_w.dumps(table | {"end": {"checksum": _checksum(table)}})).encode()


def supersedes(export: Export, earlier: Export) -> bool:
    """Whether it has every pet, all the progress and every workout of the other."""
    pets, earlier_pets = (
        {(pet.identity.id, pet.laid_at) for pet in eggs.everyone(each.world)}
        for each in (export, earlier)
    )
    totals, history = export.world.keeper.totals, export.training
    return (
        pets >= earlier_pets
        and all(totals.get(key, 0) >= total for key, total in earlier.world.keeper.totals.items())
        and {*history.workouts, *history.removed} >= {*earlier.training.workouts}
    )


def read(path: str) -> Export:
    """Refuse, with the cause, anything but a whole export of a format that we know."""
    try:
        table = read_toml(path, LIMIT_MB)
    except TamaError as error:
        with open(path, "rb") as file:
            ours = b"tama_export" in file.read(1000)
        cut = tr("{why} (was it cut short or edited?)", why=error)
        raise TamaError(cut if ours else _not_an_export(path)) from None
    version, end = table.get("tama_export"), table.pop("end", None)
    if not isinstance(version, int):
        raise TamaError(_not_an_export(path))
    if version > FORMAT:
        raise TamaError(tr("{path} was saved by a newer tama; upgrade to open it", path=path))
    if not isinstance(end, dict) or "checksum" not in end:
        raise TamaError(tr("{path} is cut short: its end is missing", path=path))
    if end["checksum"] != _checksum(table):
        raise TamaError(tr("{path} was edited or damaged: its checksum is wrong", path=path))
    table = as_text(table) | {"files": table.get("files")}
    try:
        export = msgspec.convert(table, Export)
    except msgspec.ValidationError as error:
        raise TamaError(f"{path}: {explain(table, Export, error)}") from None
    if not (export.world.pet or export.world.hall):
        raise TamaError(_not_an_export(path))
    return export


def take_in(app: App, export: Export) -> list[str]:
    """Merge in one transaction. Returns the files left out in favour of the user's own."""
    app.backup("import")
    # First, so that the time since the export passes by the rules that the pet lived under.
    left_out = _add_files(app, export.files)
    app.fold()
    now, book = int(app.clock()), app.library.book
    with app.save() as save:
        here, seq = tables.read_world(save.db)
        world, happenings = fold.look(export.world, now, utc_offset(now), book)
        log, settings = [*export.log, *app.comment_on(world, happenings)], export.settings
        # An egg that this very command laid is nobody's pet, so an empty home just takes all.
        if not app.is_new:
            here, happenings = fold.look(here, now, utc_offset(now), book)
            log += [*tables.read_log(save.db), *app.comment_on(here, happenings)]
            world = merged(here, world)
            chosen = msgspec.to_builtins(app.settings) | msgspec.to_builtins(settings)
            if app.settings.labels == "off":
                chosen["labels"] = "off"
            settings = msgspec.convert(chosen, Settings)
            log = sorted(dict.fromkeys(log), key=lambda entry: entry.at)
        world.gentle, world.paused = settings.mode == "gentle", not settings.enabled
        world.screen.nag = settings.nag
        tables.write_world(save.db, world, seq)
        save.replace_log(log)
        save.put_settings(settings)
        training.merge_history(save, export.training)
    app.fold()
    if not app.is_new:
        training.refresh(app)
    # Otherwise the newest backup would be one without the pet that has just arrived.
    app.backup("arrival")
    return left_out


def _not_an_export(path: str) -> str:
    return tr("{path} is not a tama export; workouts go in with tama fit import", path=path)


def _own_files(home: Home) -> dict[str, str]:
    config = Path(home.config)
    paths = [*config.glob("*.toml"), *config.glob("*/*.toml")]
    named = {path.relative_to(config).as_posix(): path for path in sorted(paths)}
    return {
        name: path.read_text("utf-8-sig", "replace")
        for name, path in named.items()
        if re.fullmatch(_OWN_FILE, name)
    }


def _add_files(app: App, files: dict[str, str]) -> list[str]:
    """tama never rewrites the user's files, so only the missing ones are added."""
    added = []
    for name, text in files.items():
        path = os.path.join(app.home.config, name)
        if re.fullmatch(_OWN_FILE, name) and not os.path.lexists(path):
            os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
            write_whole(path, text.encode())
            added.append(path)
    try:
        load_library(app.home, app.settings.language)
    except TamaError:
        # Overlays can depend on each other, and half of a set may not fit the user's half.
        for name in OVERLAYS:
            if (path := os.path.join(app.home.config, f"{name}.toml")) in added:
                discard(path)
    present = _own_files(app.home)
    return [name for name, text in files.items() if present.get(name) != text]


def _checksum(table: dict[str, Any]) -> str:
    """Of the values rather than the bytes, so that a BOM or other line endings do not matter."""
    return hashlib.sha256(msgspec.json.encode(table, order="sorted")).hexdigest()


def _without_none(value: Any) -> Any:
    """TOML has no null. Every field that can be None has that as its default."""
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return list(map(_without_none, value)) if isinstance(value, list | tuple) else value
