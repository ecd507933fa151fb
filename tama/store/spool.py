"""Events that a hook could not store. They wait in files for the next reader."""

import os
import time

from tama.files import discard, names_in, write_whole
from tama.home import Home
from tama.store.database import EventRow

Waiting = dict[str, EventRow]


def put(home: Home, rows: list[EventRow]) -> None:
    lines = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    name = f"{time.time_ns()}-{os.getpid()}"
    write_whole(os.path.join(home.folder(home.spool), name), lines.encode())


def waiting(home: Home) -> Waiting:
    """Each event under a key of its own, so that a second attempt cannot store it twice."""
    rows = {}
    for name in names_in(home.spool):
        try:
            with open(os.path.join(home.spool, name), encoding="utf-8") as file:
                for number, line in enumerate(file):
                    kind, at, offset, data = line.rstrip("\n").split("\t")
                    rows[f"{name}/{number}"] = (kind, int(at), int(offset), data)
        except (FileNotFoundError, ValueError):
            continue  # Another reader took it, or it is not ours.
    return rows


def clear(home: Home, keys: list[str]) -> None:
    for name in {key.partition("/")[0] for key in keys}:
        discard(os.path.join(home.spool, name))
