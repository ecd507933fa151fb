"""Events on their way into the save: ordinary calls, and any that a hook could not store.

Each is the name of an empty file, which appears whole or not at all, and which a full disk
usually still has room for.
"""

import os
import time

from tama.base.files import append, discard, names_in
from tama.base.home import Home
from tama.store.database import Database, EventRow

Waiting = dict[str, EventRow]
Arrival = tuple[EventRow, str]
"""An event, and its signal's `once` key, which may be empty."""

# Windows forbids `"` and `:` in file names. An event's data never has `'` or `=` of its own.
_TO_NAME, _FROM_NAME = str.maketrans('":', "'="), str.maketrans("'=", '":')


def put(home: Home, events: list[Arrival]) -> None:
    for number, (row, once) in enumerate(events):
        name = " ".join(map(str, (f"{time.time_ns()}-{os.getpid()}-{number:03}+{once}", *row)))
        append(os.path.join(home.folder(home.spool), name.translate(_TO_NAME)), b"")


def waiting(home: Home) -> Waiting:
    """Each event under its file's name."""
    rows = {}
    for name in names_in(home.spool):
        match name.translate(_FROM_NAME).split(" "):
            case [_, kind, at, offset, data] if at.isdigit() and data.endswith("}"):
                rows[name] = (kind, int(at), int(offset), data)
    return rows


def store(save: Database, events: Waiting) -> list[int]:
    """Each goes under its own key or else its name, so a second attempt cannot store it twice."""
    return [
        save.insert(row, once=name.partition(" ")[0].partition("+")[2] or name)
        for name, row in events.items()
    ]


def clear(home: Home, names: Waiting) -> None:
    for name in names:
        discard(os.path.join(home.spool, name))
