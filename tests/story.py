"""A pet in the pure simulation, for tests that read as short stories."""

import functools
import tempfile

from tama.app import eggs
from tama.base.home import Home
from tama.content.library import load_library
from tama.signals import Event
from tama.sim import fold
from tama.sim.state import DAY, HOUR, MINUTE, POINT, points

MONDAY_AT_NINE = 1_799_020_800 + 9 * HOUR


@functools.cache
def library():
    with tempfile.TemporaryDirectory() as folder:
        return load_library(Home(folder, folder), "en")


class Story:
    def __init__(self, seed="story", *, hatched=True, now=MONDAY_AT_NINE, **identity):
        self.book, self.now, self.offset = library().book, now, 0
        rolled = eggs.next_identity(library(), None, seed)
        for field, value in ({"rarity": "common"} | identity).items():
            setattr(rolled, field, value)
        egg = eggs.egg(rolled, now)
        egg.offset = 0
        self.world, self.happenings = fold.begin(egg, self.book)
        if hatched:
            self.do("pat", times=5)

    @property
    def pet(self):
        return self.world.pet

    @property
    def food(self):
        return points(self.pet.food)

    @property
    def fun(self):
        return points(self.pet.fun)

    def set(self, food=None, fun=None, **fields):
        meters = {name: n * POINT for name, n in (("food", food), ("fun", fun)) if n is not None}
        for field, value in (meters | fields).items():
            setattr(self.pet, field, value)

    def do(self, kind, times=1, **data):
        """Returns the occasions that came of it."""
        events = [Event(kind, self.now, self.offset, data)] * times
        return self._take(fold.fold(self.world, events, self.book))

    def call(self, *marks, times=1, **data):
        return self.do("call", times, marks=list(marks), **data)

    def wait(self, minutes=0, hours=0, days=0, seconds=0):
        self.now += seconds + minutes * MINUTE + hours * HOUR + days * DAY
        return self._take(fold.look(self.world, self.now, self.offset, self.book))

    def stay(self, minutes, kind="prompt", every=5, **data):
        """Keep it awake, with the keeper there unless `kind` is a call."""
        told = []
        for _ in range(minutes // every):
            told += self.do(kind, **data) + self.wait(every)
        return told

    def steer(self, gentle=False, paused=False, nag="normal"):
        return self.do("steer", gentle=gentle, paused=paused, nag=nag)

    def when(self, occasion):
        return [each.at for each in self.happenings if each.occasion == occasion]

    def _take(self, outcome):
        self.world, happenings = outcome
        self.happenings += happenings
        return [each.occasion for each in happenings]
