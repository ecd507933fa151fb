"""A watched folder. Nobody knows what is missing from it, so it covers no day."""

import os

from tama.base.errors import TamaError
from tama.base.tags import tag
from tama.fitness.connections import Connection
from tama.fitness.folders import files_in
from tama.fitness.services.dialogue import Dialogue
from tama.fitness.workout import Findings
from tama.text.words import tr


def connect(connection: Connection, dialogue: Dialogue) -> None:
    typed = connection.details.address or dialogue.ask("PATH", tr("Folder"))
    connection.details.address = os.path.abspath(os.path.expanduser(typed))
    _check(connection.details.address)


def fetch(connection: Connection, days: range, found: Findings) -> None:
    """Read the files that are new or changed, whatever their date."""
    details = connection.details
    _check(details.address)
    present = {
        tag(f"{status.st_size} {status.st_mtime_ns} {path}"): path
        for path, status in files_in(details.address, found)
    }
    due = sorted(present[key] for key in present.keys() - details.files)
    details.files = set(present)
    if not due:
        return
    from tama.fitness.unpack import read_paths  # Slow to import, and mostly nothing is new.

    files = read_paths(due)
    found.workouts, found.written, found.ruled_out = files.workouts, files.written, files.ruled_out
    found.skipped += files.skipped
    to_retry = {skip.place for skip in files.skipped if skip.may_pass}
    details.files = {key for key, path in present.items() if path not in to_retry}


def _check(path: str) -> None:
    if not os.path.isdir(path):
        raise TamaError(tr("{path} is not a folder", path=path))
