"""Working out the unit of a column of lengths that does not name one."""

from collections.abc import Collection

from tama.base.errors import TamaError
from tama.fitness.formats.columns import Columns, Entry, text
from tama.fitness.values import clock_seconds, number
from tama.sim.state import MINUTE
from tama.text.words import tr

_MOST_BARE_MINUTES = 360
_MOST_HOURS, _FEWEST_MINUTES = 5, 10
"""A log's longest entry shows its unit: hours if it is short, minutes if long, else unknown."""


def short_clock(layout: Columns, entries: Collection[Entry]) -> int:
    """Whether `1:15` is mm:ss (returns 1) or h:mm (returns 60). Garmin has written both."""
    for entry in entries:
        if (number(bare := text(entry, layout.length), grouped=True) or 0) > _MOST_BARE_MINUTES:
            problem = tr(
                "the length {length} could be in minutes or seconds; name its column minutes or "
                "seconds",
                length=bare[:20],
            )
            raise TamaError(problem)
    lengths = [(text(entry, f"{layout.minutes}|{layout.length}"), entry) for entry in entries]
    short = [
        (seconds, written, entry)
        for written, entry in lengths
        if written.count(":") == 1 and (seconds := clock_seconds(written))
    ]
    if not short:
        return 1
    # A row's other times, such as the moving time, show how long it was.
    others = [(seconds, _longest(entry, layout)) for seconds, _, entry in short]
    too_short = [other > 3 * seconds for seconds, other in others if other]
    if too_short:
        return MINUTE if 2 * sum(too_short) > len(too_short) else 1
    longest, example, _ = max(short, key=lambda each: each[0])
    if longest >= _FEWEST_MINUTES * MINUTE or any(each.count(":") == 2 for each, _ in lengths):
        return 1
    if longest < _MOST_HOURS * MINUTE:
        return MINUTE
    raise TamaError(
        tr("the length {length} could be in hours or minutes; write it as 1:15:00", length=example)
    )


def _longest(entry: Entry, layout: Columns) -> float:
    times_of_day = (text(entry, layout.time), text(entry, layout.end))
    clocks = (cell for cell in entry.values() if cell.count(":") == 2 and cell not in times_of_day)
    return max(filter(None, map(clock_seconds, clocks)), default=0)
