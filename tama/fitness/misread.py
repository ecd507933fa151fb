"""What tama 1.0.0 stored as a workout, but is none, as far as the record alone shows it.

Only a record that no source has listed since is judged. So if the guess is ever wrong, importing
the workout again makes it count.
"""

import time
from collections.abc import Iterator, Mapping
from itertools import pairwise

from tama.fitness.versions import Standing
from tama.fitness.workout import Workout
from tama.sim.state import DAY, HOUR, MINUTE

_SHORTEST_NIGHT, _SHORTEST_CYCLE = 3 * HOUR, 16 * HOUR
_DEAD_OF_NIGHT = 4 * HOUR
_HIGHEST_DAILY_PULSE = 100
_SHORTEST_FILLER, _WIDEST_OVERLAP = HOUR, 5 * MINUTE


def misread(records: Mapping[str, Workout], standings: Mapping[str, Standing]) -> set[str]:
    """The ids of WHOOP's sleeps and whole days, and of Google Fit's filler before an activity."""
    suspects = {key for key, record in records.items() if _is_whoop_rest(record)}
    return {key for key in (*suspects, *_fillers(records)) if not standings[key].listed}


def _is_whoop_rest(record: Workout) -> bool:
    """Neither has a sport. A sleep has no average heart rate, and a whole day a low one."""
    if record.source != "whoop" or record.sport != "other":
        return False
    if record.seconds >= _SHORTEST_CYCLE:
        return record.heart_rate < _HIGHEST_DAILY_PULSE
    wall_clock = record.start + time.localtime(record.start).tm_gmtoff
    is_overnight = (_DEAD_OF_NIGHT - wall_clock) % DAY < record.seconds
    return is_overnight and record.seconds >= _SHORTEST_NIGHT and not record.heart_rate


def _fillers(records: Mapping[str, Workout]) -> Iterator[str]:
    """A filler runs on a little into the real activity, which one device's timer never does."""
    from_tcx = sorted((record, key) for key, record in records.items() if record.source == "tcx")
    for (record, key), (following, _) in pairwise(from_tcx):
        runs_into = 0 < record.start + record.seconds - following.start <= _WIDEST_OVERLAP
        is_idle = record.seconds >= _SHORTEST_FILLER and not record.heart_rate
        if runs_into and is_idle and record.sport == following.sport:
            yield key
