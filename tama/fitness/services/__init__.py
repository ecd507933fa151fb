"""The sources that `tama fit sync` asks. A new one is a module here and a row in SERVICES."""

from importlib import import_module
from typing import Protocol, cast

from msgspec import Struct

from tama.base.days import day_of
from tama.base.errors import TamaError
from tama.fitness.connections import Connection, Details, RefusedError
from tama.fitness.services.dialogue import Dialogue
from tama.fitness.workout import Findings
from tama.sim.state import DAY
from tama.text.words import later

FIRST_SYNC_DAYS = 90
OVERLAP_DAYS = 30
"""Uploads, scores and corrections arrive late, so each sync goes back this far before the last."""


class Service(Struct, frozen=True):
    title: str
    url: str = ""
    covers: bool = True


SERVICES = {
    "intervals": Service("intervals.icu", "https://intervals.icu"),
    "whoop": Service("WHOOP", "https://api.prod.whoop.com"),
    "garmin": Service("Garmin Connect", "https://garmin.com"),
    "folder": Service(later("Watched folder"), covers=False),
}


class Client(Protocol):
    """What a service's module has."""

    def connect(self, connection: Connection, dialogue: Dialogue) -> None:
        """Asks for what it needs, tries it, and fills in the connection's details."""

    def fetch(self, connection: Connection, days: range, found: Findings) -> None:
        """Adds the workouts of these days to the findings."""


def client(name: str) -> Client:
    return cast(Client, import_module(f"{__name__}.{name}"))


def pull(connection: Connection, now: float) -> tuple[Findings, str]:
    """The source's workouts, and the error if any. After an error, no day counts as covered."""
    found, last, problem = Findings(), connection.details.synced_at, ""
    since = min(last, now) - OVERLAP_DAYS * DAY if last else now - FIRST_SYNC_DAYS * DAY
    first, today = day_of(since), day_of(now)
    try:
        # A day more at each end, because the service's zone may not be ours.
        client(connection.name).fetch(connection, range(first - 1, today + 2), found)
    except RefusedError:
        problem = str(connection.lapsed())
    except TamaError as error:
        problem = str(error)
    if SERVICES[connection.name].covers:
        found.is_live = True
        if not problem:
            _take_as_whole(found, connection.details, first, today)
    return found, problem


def _take_as_whole(found: Findings, details: Details, first: int, today: int) -> None:
    """The answer has every workout of these days, so one that it lacks now was deleted."""
    sent = {workout.id: day_of(workout.instant) for workout in found.workouts}
    if not details.synced_at:
        details.known_from = min((today, *sent.values()))
    found.cover(max(first, details.known_from), today)
    known = found.covered | ({today} if found.gaps.isdisjoint({None, today}) else set())
    missing = {key: day for key, day in details.sent.items() if key not in sent and day >= first}
    found.withdrawn = {key: day for key, day in missing.items() if day in known}
    details.sent = sent | {key: day for key, day in missing.items() if day not in known}
