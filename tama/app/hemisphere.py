"""Which half of the Earth this machine is on, so that the pet's winter is the keeper's."""

import os
import sys
import time
from contextlib import suppress

from tama.sim.events import Event, Hemisphere
from tama.sim.state import World

_ZONES = "/usr/share/zoneinfo/zone.tab"
_JANUARY, _JULY = 1_579_089_600, 1_594_814_400


def news(world: World, at: int = 0, offset: int = 0) -> list[Event]:
    """The event that tells the world, if it has it wrong."""
    south = is_south()
    if south is None or south == world.south:
        return []
    return [Hemisphere(south, at=at, offset=offset)]


def is_south() -> bool | None:
    """By where the time zone is, or else by its summer time. UTC is nowhere."""
    if sys.platform == "win32":
        from tama.app import windows_zone

        if windows_zone.is_south():
            return True
    zone = os.environ.get("TZ", "").lstrip(":") or os.path.realpath("/etc/localtime")
    name = zone.rpartition("zoneinfo/")[2]
    with suppress(OSError), open(_ZONES, encoding="utf-8") as table:
        for fields in map(str.split, table):
            if fields[2:3] == [name]:
                return fields[1].startswith("-")
    january, july = (time.localtime(at).tm_gmtoff for at in (_JANUARY, _JULY))
    if january == july:
        # Windows has named its southern zones above, so one who has moved north gets its seasons.
        return False if sys.platform == "win32" and january else None
    return january > july
