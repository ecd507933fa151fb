"""The sources that `tama fit sync` asks. A new one is a module here and a row in SERVICES."""

from collections.abc import Callable

from msgspec import Struct

from tama.base.errors import TamaError
from tama.fitness.connections import Connection
from tama.fitness.services import folder, garmin, intervals, whoop
from tama.fitness.services.dialogue import Dialogue
from tama.fitness.services.web import RefusedError
from tama.fitness.workout import Findings, day_of
from tama.sim.state import DAY
from tama.text.words import later

FIRST_SYNC_DAYS = 90
OVERLAP_DAYS = 7
"""Uploads and scores arrive late, so each sync goes back over the week before the last one."""


class Service(Struct, frozen=True):
    title: str
    connect: Callable[[Connection, Dialogue], None]
    """Asks for what it needs, tries it, and fills in the connection's details."""
    fetch: Callable[[Connection, range, Findings], None]
    """Adds the workouts of these days to the findings."""
    url: str = ""
    covers: bool = True


SERVICES = {
    "intervals": Service("intervals.icu", intervals.connect, intervals.fetch, intervals.URL),
    "whoop": Service("WHOOP", whoop.connect, whoop.fetch, whoop.URL),
    "garmin": Service("Garmin Connect", garmin.connect, garmin.fetch),
    "folder": Service(later("Watched folder"), folder.connect, folder.fetch, covers=False),
}


def pull(connection: Connection, now: float) -> tuple[Findings, str]:
    """What the source has, and what went wrong. What came before a failure covers no day."""
    service, found, last = SERVICES[connection.name], Findings(), connection.details.synced_at
    since = min(last, now) - OVERLAP_DAYS * DAY if last else now - FIRST_SYNC_DAYS * DAY
    first, today = day_of(since), day_of(now)
    try:
        # A day more at each end, because the service's zone may not be ours.
        service.fetch(connection, range(first - 1, today + 2), found)
    except RefusedError:
        return found, str(connection.lapsed())
    except TamaError as error:
        return found, str(error)
    if service.covers:
        found.cover(first, today)
    return found, ""
