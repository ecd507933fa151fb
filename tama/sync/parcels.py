"""The files in a shared place. Each machine writes only those that begin with its own origin."""

import re
import zlib
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.sim import invariants
from tama.sim.events import AnyEvent, Arrival, Event
from tama.sim.log import Entry
from tama.sim.state import MINUTES_A_DAY, World
from tama.store.database import FORMAT
from tama.text.safe import clean
from tama.text.words import tr

FILE_LIMIT_MB, CONTENT_LIMIT_MB = 4, 32
BUNDLE_EVENTS = 256
NAME = re.compile(r"(?P<origin>[0-9a-f]{16})\.(?P<kind>now|pet|things|\d{1,9})")

if TYPE_CHECKING:
    Events = list[Event]
else:
    Events = list[AnyEvent]  # Decoding needs every kind by name.


class NewerParcelError(TamaError):
    pass


class Machine(Struct, frozen=True, forbid_unknown_fields=True):
    """What a machine says of itself."""

    system: str
    heard: int
    """When it said so. Nothing more will come from it that is dated before this."""
    last: int
    """The number of its latest event."""
    rules: str
    """A digest of the rules that it plays by."""
    joined_at: int
    """Where rules differ, those of the first to join hold."""
    left: bool = False


class Now(Struct, forbid_unknown_fields=True):
    """`ORIGIN.now`, the only file that changes as work goes on."""

    machine: Machine
    events: Events


class Bundle(Struct, forbid_unknown_fields=True):
    """`ORIGIN.NUMBER`: earlier events, until a checkpoint holds them."""

    events: Events


class Checkpoint(Struct, forbid_unknown_fields=True):
    """`ORIGIN.pet`."""

    world: World
    milestones: list[Entry]


class Things(Struct, forbid_unknown_fields=True):
    """`ORIGIN.things`: what seldom changes."""

    training: dict[str, Any]
    theme: str
    files: dict[str, str]


Parcel = Now | Bundle | Checkpoint | Things
_KINDS: dict[str, type[Parcel]] = {"now": Now, "pet": Checkpoint, "things": Things}


def pack(parcel: Parcel) -> bytes:
    return b"tama %d\n%b" % (FORMAT, zlib.compress(msgspec.json.encode(parcel)))


def unpack(kind: str, raw: bytes) -> Parcel:
    """Anything could be in a shared place. Raises TamaError with the reason, unless it is whole."""
    if not (header := re.match(rb"tama (\d{1,3})\n", raw)) or int(header[1]) < FORMAT:
        raise TamaError(tr("it is not one of tama's"))
    if int(header[1]) > FORMAT:
        raise NewerParcelError(tr("a newer tama wrote it"))
    try:
        stream = zlib.decompressobj()
        content = stream.decompress(raw[header.end() :], CONTENT_LIMIT_MB * MEGABYTE)
        if stream.unconsumed_tail:
            raise TamaError(tr("it is over the limit of {size} MB", size=CONTENT_LIMIT_MB))
        if not stream.eof:
            raise TamaError(tr("it is cut short, or still on its way"))
        table = msgspec.json.decode(content)
        table = table if kind == "things" else _as_text(table)
        parcel = msgspec.convert(table, _KINDS.get(kind, Bundle))
    except (zlib.error, ValueError, RecursionError):
        raise TamaError(tr("it is damaged")) from None
    if not _makes_sense(parcel):
        raise TamaError(tr("it is damaged"))
    return parcel


def is_copy(arrived: Event, ours: Event | None) -> bool:
    """Text is cleaned as it arrives, so a copy may differ a little."""
    return arrived == ours or msgspec.json.decode(msgspec.json.encode(arrived)) == _as_text(
        msgspec.json.decode(msgspec.json.encode(ours))
    )


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {clean(key): _as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_text(item) for item in value]
    return clean(value) if isinstance(value, str) else value


def _makes_sense(parcel: Parcel) -> bool:
    if isinstance(parcel, Checkpoint):
        return not invariants.broken(parcel.world)
    return isinstance(parcel, Things) or all(
        NAME.fullmatch(f"{event.origin}.now")
        and min(event.at, event.number) > 0
        and abs(event.offset) <= MINUTES_A_DAY
        and not (isinstance(event, Arrival) and invariants.broken(event.world))
        for event in parcel.events
    )
