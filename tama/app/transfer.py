"""Everything as one TOML file, and back again, without losing what is already here."""

import hashlib
from typing import Any

import msgspec
from msgspec import Struct

from tama.app import training, upkeep, user_files
from tama.app.ledger import Ledger
from tama.app.training import History
from tama.base.errors import TamaError
from tama.base.files import read_toml
from tama.content.loader import as_text
from tama.content.mistakes import explain
from tama.settings import Choices, Settings
from tama.sim import invariants
from tama.sim.events import Arrival
from tama.sim.log import Entry
from tama.sim.state import World
from tama.store import format1
from tama.store import save as tables
from tama.store.database import NewerFormatError
from tama.text.words import tr

FORMAT = 2
LIMIT_MB = 32
HEADER = "# A tama export. Bring it home with: tama import FILE\n"
_LONG_LISTS = ("log", "training")
"""Each is written as JSON in a string, an entry a line. As tables they take ten times as long."""
_LABELS = ("off", "short", "full")


class Export(Struct, forbid_unknown_fields=True):
    """The file also has `tama_export`, its format, first, and `end.checksum` last."""

    settings: Settings
    world: World
    log: list[Entry]
    training: History
    files: dict[str, str]
    """The user's own themes and overlays, by their path in the config folder."""


def gather(ledger: Ledger) -> Export:
    log, history = ledger.read(lambda save: (tables.read_log(save.db), training.read_history(save)))
    ours = msgspec.to_builtins(ledger.settings)
    ours = {key: value for key, value in ours.items() if key not in Choices.__struct_fields__}
    return Export(Settings(**ours), ledger.world, log, history, user_files.own_files(ledger.home))


def encode(export: Export) -> bytes:
    import tomli_w

    parts = msgspec.structs.asdict(export)
    lists = {name: _literal(parts.pop(name)) for name in _LONG_LISTS}
    table = {"tama_export": FORMAT} | _without_none(msgspec.to_builtins(parts))
    # tomli_w would put a backslash before each quotation mark, which is slow to read.
    literals = "".join(f"{name} = '''\n{text}'''\n" for name, text in lists.items())
    end = tomli_w.dumps({"end": {"checksum": _checksum(table | {"json": lists})}})
    return f"{HEADER}{tomli_w.dumps(table)}\n[json]\n{literals}\n{end}".encode()


def _literal(value: object) -> str:
    """As JSON that may stand between TOML's triple apostrophes."""
    return _in_lines(value).decode().replace("''", r"'\u0027").replace("\x7f", r"\u007f") + "\n"


def _in_lines(value: object) -> bytes:
    if isinstance(value, Struct):
        fields = msgspec.structs.asdict(value).items()
        return b"{%b}" % b",\n".join(b'"%b":%b' % (k.encode(), _in_lines(v)) for k, v in fields)
    if isinstance(value, list):
        return b"[\n%b]" % b",\n".join(map(msgspec.json.encode, value))
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


def supersedes(export: Export, earlier: Export) -> bool:
    """Whether it has every pet, all the progress and every workout of the other."""
    pets, earlier_pets = ({pet.uid for pet in each.world.everyone} for each in (export, earlier))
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
        raise NewerFormatError(path)
    if not isinstance(end, dict) or "checksum" not in end:
        raise TamaError(tr("{path} is cut short: its end is missing", path=path))
    if end["checksum"] != _checksum(table):
        raise TamaError(tr("{path} was edited or damaged: its checksum is wrong", path=path))
    del table["tama_export"]
    try:
        table |= {name: msgspec.json.decode(text) for name, text in table.pop("json", {}).items()}
        # Files stay as they are, and no text of a workout's is ever shown.
        table |= {name: as_text(table[name]) for name in table.keys() - {"files", "training"}}
        if version == 1:
            table["world"], table["settings"] = format1.upgrade(table["world"], table["settings"])
        export = msgspec.convert(table, Export)
    except msgspec.ValidationError as error:
        raise TamaError(f"{path}: {explain(table, Export, error)}") from None
    except (LookupError, TypeError, AttributeError, msgspec.DecodeError, RecursionError):
        raise TamaError(_not_an_export(path)) from None
    if invariants.broken(export.world):
        raise TamaError(_not_an_export(path))
    return export


def take_in(ledger: Ledger, export: Export, files: dict[str, str]) -> None:
    """Merge in one transaction, after adding these of its files."""
    # First, so that the time since the export passes by the rules that the pet lived under.
    user_files.add_files(ledger.home, files)
    ledger.first = lambda _: Arrival(export.world)
    ours, theirs = ledger.settings, msgspec.to_builtins(export.settings)
    # Someone else's file must not make this machine show more than it did.
    theirs["labels"] = min(ours.labels, export.settings.labels, key=_LABELS.index)
    if not ledger.began:
        upkeep.back_up(ledger, "import")
    with ledger.change() as change:
        world = format1.without_logins(export.world) if change.save.get("place") else export.world
        change.events += [] if ledger.began else [Arrival(world)]
        change.set(theirs)
        tables.merge_log(change.save.db, export.log)
        training.merge_history(change.save, export.training)
    if not ledger.began:
        training.refresh(ledger)
    # Otherwise the newest backup would be one without the pet that has just arrived.
    upkeep.back_up(ledger, "arrival")


def _not_an_export(path: str) -> str:
    return tr("{path} is not a tama export; workouts go in with tama fit import", path=path)


def _checksum(table: dict[str, Any]) -> str:
    """Of the values rather than the bytes, so that a BOM or other line endings do not matter."""
    return hashlib.sha256(msgspec.json.encode(table, order="sorted")).hexdigest()


def _without_none(value: Any) -> Any:
    """TOML has no null. Every field that can be None has that as its default."""
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return list(map(_without_none, value)) if isinstance(value, list | tuple) else value
