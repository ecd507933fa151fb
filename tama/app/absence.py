"""When the keeper last had the device open, so that it can tell what happened meanwhile."""

import os
from contextlib import suppress

import msgspec
from msgspec import Struct

from tama.app.ledger import Ledger
from tama.base.files import write_whole
from tama.sim.life import latest_pet
from tama.sim.log import Entry
from tama.sim.state import MINUTE

SHORTEST_ABSENCE = 30 * MINUTE


class LastVisit(Struct, frozen=True):
    at: int
    pet: str
    calls: int


class Absence(Struct, frozen=True):
    minutes: int
    calls: int
    entries: list[Entry]


def absence(ledger: Ledger) -> Absence | None:
    """What has happened since the last visit, if that was a while ago."""
    try:
        with open(_path(ledger), "rb") as file:
            last = msgspec.json.decode(file.read(), type=LastVisit)
    except (OSError, ValueError):
        return None
    now = _now(ledger)
    if now.at - last.at < SHORTEST_ABSENCE:
        return None
    calls = max(0, now.calls - last.calls) if now.pet == last.pet else now.calls
    entries = [entry for entry in ledger.log() if entry.at > last.at]
    return Absence((now.at - last.at) // MINUTE, calls, entries)


def note(ledger: Ledger) -> None:
    """A file rather than the save, so that merely watching never takes a lock or fails."""
    with suppress(OSError):
        write_whole(_path(ledger), msgspec.json.encode(_now(ledger)), durable=False)


def _now(ledger: Ledger) -> LastVisit:
    pet = latest_pet(ledger.present())
    return LastVisit(int(ledger.clock()), pet.uid, pet.work.calls)


def _path(ledger: Ledger) -> str:
    return os.path.join(ledger.home.folder(ledger.home.cache), "visit.json")
