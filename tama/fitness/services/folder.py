"""A watched folder. Nobody knows what is missing from it, so it covers no day."""

import os

from tama.base.errors import TamaError
from tama.base.tags import digest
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
    """Read the files that are new or changed, whatever their date, and the recent ones again."""
    details, present = connection.details, set()
    _check(details.address)

    def is_due(path: str) -> bool:
        status = os.stat(path)
        version = ascii((path, status.st_size, status.st_mtime_ns)).encode()
        present.add(key := digest(version))
        return key not in details.files or status.st_mtime >= days[0] * DAY

    files = read_paths([details.address], only=is_due)
    details.files = present
    found.workouts += files.workouts
    found.skipped += files.skipped


def _check(path: str) -> None:
    if not os.path.isdir(path):
        raise TamaError(tr("{path} is not a folder", path=path))
