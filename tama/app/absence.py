"""When the keeper last had the device open, so that it can tell what happened meanwhile."""

import os
from contextlib import suppress

import msgspec
from msgspec import Struct

from tama.app.app import App
from tama.base.files import write_whole
from tama.sim.life import latest_pet
from tama.sim.log import Entry
from tama.sim.state import MINUTE

SHORTEST_ABSENCE = 30 * MINUTE


class Visit(Struct, frozen=True):
    at: int
    pet: str
    calls: int


class Absence(Struct, frozen=True):
    minutes: int
    calls: int
    entries: list[Entry]


def absence(app: App) -> Absence | None:
    """What has happened since the last visit, if that was a while ago."""
    try:
        with open(_path(app), "rb") as file:
            last = msgspec.json.decode(file.read(), type=Visit)
    except (OSError, ValueError):
        return None
    now = _now(app)
    if now.at - last.at < SHORTEST_ABSENCE:
        return None
    calls = max(0, now.calls - last.calls) if now.pet == last.pet else now.calls
    entries = [entry for entry in app.log() if entry.at > last.at]
    return Absence((now.at - last.at) // MINUTE, calls, entries)


def note(app: App) -> None:
    """A file rather than the save, so that merely watching never takes a lock or fails."""
    with suppress(OSError):
        write_whole(_path(app), msgspec.json.encode(_now(app)), durable=False)


def _now(app: App) -> Visit:
    pet = latest_pet(app.present())
    return Visit(int(app.clock()), pet.identity.id, pet.work.calls)


def _path(app: App) -> str:
    return os.path.join(app.home.folder(app.home.cache), "visit.json")
