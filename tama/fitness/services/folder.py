"""A watched folder. Nobody knows what is missing from it, so it covers no day."""

import os

from tama.errors import TamaError
from tama.fitness.connections import Connection
from tama.fitness.services.dialogue import Dialogue
from tama.fitness.unpack import read_paths
from tama.fitness.workout import Findings
from tama.sim.state import DAY
from tama.text.words import tr


def connect(connection: Connection, dialogue: Dialogue) -> None:
    typed = connection.details.address or dialogue.ask("PATH", tr("Folder"))
    connection.details.address = os.path.abspath(os.path.expanduser(typed))
    _check(connection.details.address)


def fetch(connection: Connection, days: range, found: Findings) -> None:
    details = connection.details
    _check(details.address)
    # A watch mounted as a drive stamps its files by its own clock, and some time before it is
    # plugged in. So look as far back as any other source does.
    since = days[0] * DAY if details.synced_at else 0
    files = read_paths([details.address], since=since)
    found.workouts += files.workouts
    found.skipped += files.skipped


def _check(path: str) -> None:
    if not os.path.isdir(path):
        raise TamaError(tr("{path} is not a folder", path=path))
