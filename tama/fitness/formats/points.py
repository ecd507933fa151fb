"""How long a recording lasted, where only the times of its points tell."""

from collections.abc import Sequence
from itertools import pairwise

from tama.fitness.workout import SHORTEST_STOP

_USUAL_STEPS = 5


def moving_seconds(times: Sequence[float]) -> float:
    """From the first to the last, without the long pauses. A sparse track has only long steps."""
    steps = sorted(after - before for before, after in pairwise(times))
    pause = max(SHORTEST_STOP, _USUAL_STEPS * steps[(len(steps) - 1) // 2]) if steps else 0
    return sum(step for step in steps if abs(step) < pause)
