"""A pet in the pure simulation, for tests that read as short stories."""

import functools
import tempfile
from contextlib import contextmanager

from msgspec.structs import replace

from tama.app import eggs
from tama.base.home import Home
from tama.content.library import load_library
from tama.settings import Choices
from tama.sim import fold
from tama.sim.events import KINDS, Event
from tama.sim.state import DAY, HOUR, MINUTE, POINT, World, points
from tama.store.save import write_world

MONDAY_AT_NINE = 1_799_020_800 + 9 * HOUR


@functools.cache
def library():
    with tempfile.TemporaryDirectory() as folder:
        return load_library(Home(folder, folder), "en")


class Story:
    def __init__(
        self, seed="story", *, hatched=True, now=MONDAY_AT_NINE, mode="classic", **identity
    ):
        self.book, self.now, self.offset = library().book, now, 0
        rolled = eggs.next_identity(library(), None, seed)
        for field, value in ({"rarity": "common"} | identity).items():
            setattr(rolled, field, value)
        self.world, self.happenings = World(), []
        self.do("egg", uid="story", identity=rolled)
        self.choose(mode=mode)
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

    def with_rules(self, section, **numbers):
        rules = self.book.rules
        changed = replace(rules, **{section: replace(getattr(rules, section), **numbers)})
        self.book = replace(self.book, rules=changed)
        return self

    def do(self, kind, times=1, **data):
        """Returns the occasions that came of it."""
        events = [self.event(kind, **data)] * times
        return self._take(fold.fold(self.world, events, self.book))

    def event(self, kind, **data):
        return KINDS[kind](at=self.now, offset=self.offset, **data)

    def call(self, *marks, times=1, **data):
        return self.do("call", times, marks=list(marks), **data)

    def wait(self, minutes=0, hours=0, days=0, seconds=0):
        self.now += seconds + minutes * MINUTE + hours * HOUR + days * DAY
        return self._take(fold.look(self.world, Event(at=self.now, offset=self.offset), self.book))

    def stay(self, minutes, kind="prompt", every=5, **data):
        """Keep it awake, with the keeper there unless `kind` is a call."""
        told = []
        for _ in range(minutes // every):
            told += self.do(kind, **data) + self.wait(every)
        return told

    def choose(self, **settings):
        return self.do("choose", choices=Choices(**settings), keys=list(settings))

    def when(self, occasion):
        return [each.at for each in self.happenings if each.occasion == occasion]

    def _take(self, outcome):
        self.world, happenings = outcome
        self.happenings += happenings
        return [each.occasion for each in happenings]


@contextmanager
def shortcut(ledger):
    """The saved world, to put straight into a state that would take days to reach."""
    with ledger.change() as change:
        yield change.folding.world
        write_world(change.save.db, change.folding.world)
