"""The rules. A run is a pure function of a seed, a count of ticks and the ticks of its hops.

Everything is measured in ticks, and a tick is one frame. So the game is the same on a screen of
any size, and nothing ever happens between two frames.
"""

from collections.abc import Iterator
from itertools import count, takewhile
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tama.sim import chance

AIR_TICKS = 8
"""The length of a hop. A tick on the ground follows, so holding the key down is no way to fly."""
EARLY_TICKS = 2
"""A press this soon before landing is kept, and hops again as soon as it can."""
TICKS_A_BUG = 2
RUN_UP = 24
_KINDS = ((0, 1), (4, 2), (9, 0), (14, 2), (22, 3), (40, 3), (60, 3))
"""From which hurdle on there is one more chance of so many bugs in a row."""
_FIRST_GAP, _LEAST_GAP, _GAP_SPREAD = 19, 11, 7
_HURDLES_A_TICK_CLOSER = 4
_KIND, _GAP = range(2)


class Hurdle(Struct, frozen=True):
    """A row of bugs to hop over, or with no bugs, a moth to run under."""

    number: int
    at: int
    bugs: int

    @property
    def ticks(self) -> range:
        """While the pet is level with it."""
        return range(self.at, self.at + 1 + TICKS_A_BUG * max(1, self.bugs))

    @property
    def take_offs(self) -> range:
        """The ticks at which a hop clears the bugs."""
        return range(self.ticks.stop - AIR_TICKS, self.at + 1)


def hurdles(seed: int) -> Iterator[Hurdle]:
    """Without end. They come closer and longer, but any way over one leaves a way over the next."""
    at, bugs = RUN_UP, 1
    for number in count(1):
        # Two moths in a row would be a rest.
        kinds = [kind for first, kind in _KINDS if first < number and (kind or bugs)]
        newest = next((kind for first, kind in _KINDS if first + 1 == number), None)
        drawn = kinds[chance.draw(seed, number, _KIND, len(kinds))]
        bugs = drawn if newest is None else newest
        yield Hurdle(number, at, bugs)
        gap = max(_LEAST_GAP, _FIRST_GAP - number // _HURDLES_A_TICK_CLOSER)
        at += gap + chance.draw(seed, number, _GAP, _GAP_SPREAD)


class Run(Struct, frozen=True):
    seed: int
    tick: int = 0
    hops: tuple[int, ...] = ()
    hit: Hurdle | None = None
    """What has ended it."""

    @property
    def airborne(self) -> int | None:
        """How many ticks it has been in the air, if it is."""
        aloft = (self.tick - hop for hop in self.hops[-2:])
        return next((ticks for ticks in aloft if 0 <= ticks < AIR_TICKS), None)

    @property
    def landing(self) -> bool:
        return self.tick - AIR_TICKS in self.hops[-2:]

    @property
    def score(self) -> int:
        """The hurdles behind it."""
        return self.ahead.number - 1

    @property
    def ahead(self) -> Hurdle:
        """The first hurdle that it has not passed."""
        return next(each for each in hurdles(self.seed) if each.ticks.stop > self.tick)

    def within(self, ticks: int) -> list[Hurdle]:
        """The hurdles that are at most so far ahead or behind."""
        near = takewhile(lambda each: each.at <= self.tick + ticks, hurdles(self.seed))
        return [each for each in near if each.ticks.stop >= self.tick - ticks]

    def pressed(self) -> Self:
        ready = self.hops[-1] + AIR_TICKS + 1 if self.hops else 0
        if self.hit or self.tick < ready - 1 - EARLY_TICKS:
            return self
        return replace(self, hops=(*self.hops, max(self.tick, ready)))

    def stepped(self) -> Self:
        """A tick is judged only as it ends, so a press counts for as long as its frame shows."""
        hurdle = self.ahead
        if self.tick in hurdle.ticks and (self.airborne is None) == bool(hurdle.bugs):
            return replace(self, hit=hurdle)
        return replace(self, tick=self.tick + 1)
