"""intervals.icu, with a personal key."""

import time

from tama.base.days import day_of, iso
from tama.fitness.connections import Connection
from tama.fitness.formats import intervals
from tama.fitness.services import web
from tama.fitness.services.dialogue import Dialogue
from tama.fitness.workout import Findings
from tama.text.words import tr

WINDOW_DAYS = 120
"""The list has no cursor, so a long absence is fetched in windows of dates."""


def connect(connection: Connection, dialogue: Dialogue) -> None:
    dialogue.tell(tr("Your key is at intervals.icu/settings, under Developer Settings."))
    connection.details.secrets = {"key": dialogue.ask("KEY", tr("API key"), secret=True)}
    today = day_of(time.time())
    _list(connection, today, today)


def fetch(connection: Connection, days: range, found: Findings) -> None:
    for first in days[::WINDOW_DAYS]:
        last = min(first + WINDOW_DAYS - 1, days[-1])
        found.add_each(_list(connection, first, last), intervals.add)


def _list(connection: Connection, first: int, last: int) -> list[object]:
    entries = web.request(
        "GET",
        f"{connection.details.address}/api/v1/athlete/0/activities",  # 0 is the key's owner.
        params={"oldest": iso(first), "newest": f"{iso(last)}T23:59:59"},
        auth=("API_KEY", connection.details.secrets.get("key", "")),
    )
    if not isinstance(entries, list):
        raise web.unexpected_answer()
    return entries
