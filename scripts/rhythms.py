"""Keepers who work as real people did. A rhythm is a gzipped file of lines for `tama emit -`."""

import functools
import gzip
import json
from datetime import datetime
from pathlib import Path

from scripts.keepers import Carer
from tama.content.library import Library
from tama.signals import PRESENCE
from tama.sim import events
from tama.sim.state import DAY, MINUTE

Rhythm = list[tuple[int, str]]


@functools.cache
def read(path: Path) -> Rhythm:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        lines = [json.loads(line) for line in file]
    return sorted((int(datetime.fromisoformat(it["at"]).timestamp()), it["kind"]) for it in lines)


def from_day(rhythm: Rhythm, number: int, days: int) -> Rhythm:
    """So many days of it, from its working day of that number. It repeats, by whole weeks."""
    mornings = {at // DAY: at for at, kind in reversed(rhythm) if kind == "prompt"}
    start = sorted(mornings.values())[number % len(mornings)]
    period = ((rhythm[-1][0] - rhythm[0][0]) // (7 * DAY) + 1) * 7 * DAY
    rounds = range(0, days * DAY + 2 * period, period)
    repeated = ((at + later, kind) for later in rounds for at, kind in rhythm)
    return [(at, kind) for at, kind in repeated if start <= at < start + days * DAY]


def replay(
    library: Library, rhythm: Rhythm, looks_every: int | None, seed: int, mode: str
) -> Carer:
    """A look comes with the first prompt after so many minutes, since only then is one there."""
    carer, looked_at = Carer(library, seed, rhythm[0][0], mode), 0
    work: list[events.Event] = []
    for at, kind in rhythm:
        work.append(events.KINDS[kind](at=at) if kind in PRESENCE else events.Call([kind], at=at))
        if kind == "prompt":
            carer.send(work)
            work = []
            if looks_every and at - looked_at >= looks_every * MINUTE:
                looked_at = at
                carer.look_after(at)
    carer.send(work)
    return carer
