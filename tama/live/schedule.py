"""When a live view looks at the pet again, and when it draws."""

import math
import time
from collections.abc import Callable

FRAME_SECONDS = 0.1
POLL_SECONDS = 0.2
"""How soon a resize, or another process's event, is noticed."""
LOOK_SECONDS = 2.5
"""How soon a change that only time brings is noticed, while nothing moves."""


class Schedule:
    def __init__(self) -> None:
        self._looked_at = self._frame_due = -math.inf

    def patience(self) -> float:
        """The seconds for which to wait for input."""
        return max(0, min(POLL_SECONDS, self._frame_due - time.monotonic()))

    def wants_frame(self, look: Callable[[], bool], *, prompted: bool, stirred: bool) -> bool:
        """`look` brings the view up to now, and says whether it has changed.

        `prompted` by its user, a view is drawn; `stirred` by another process, it is looked at.
        """
        now = time.monotonic()
        wanted = prompted or now >= self._frame_due
        if not (wanted or stirred or now >= self._looked_at + LOOK_SECONDS):
            return False
        self._looked_at = now
        return look() or wanted

    def drawn(self, shows: float, lasts: float) -> None:
        """Note a frame that shows this moment, and is good for so many seconds."""
        self._frame_due = self._looked_at + until_tick(shows, lasts)


def until_tick(drawn_at: float, lasts: float) -> float:
    """Frames fall on the clock's tenths, as the stage's do, so that none is skipped."""
    if lasts == math.inf:
        return lasts
    tick = math.ceil((drawn_at + max(lasts, 0.002) - 0.001) / FRAME_SECONDS)
    return tick * FRAME_SECONDS + 0.001 - drawn_at
