import time

import pytest

from tama.sim.events import KINDS, Call
from tama.sim.state import DAY, weekday
from tests.hands import Hands
from tests.story import shortcut

MARKS = ("read", "edit", "read", "shell", "test_fail", "edit", "test_pass", "read", "edit", "read")


class Keeper:
    """Someone who works, cares and trains, on a clock that stands still in between."""

    def __init__(self, clock):
        self.clock = clock

    def works(self, calls=250, marks=MARKS):
        now, events = int(time.time()), []
        for call in range(calls):
            if call % 50 == 0:
                care = ("prompt", "medicine", "feed", "clean", "pat")
                events += [KINDS[kind](at=now + call * 5) for kind in care]
            events.append(Call([marks[call % len(marks)]], at=now + call * 5))
        self.clock.shift(calls * 5)
        Hands().record(*events)

    def lives(self, days, calls=250):
        """Weekdays of work, with the pet tucked in each evening."""
        for _ in range(days):
            morning = time.time()
            if weekday(int(morning) // DAY) < 5:
                self.works(calls)
                Hands().act("lights")
            self.clock.move_to(morning + DAY)

    def trains(self, vitality=60, loads=(50, 0, 70)):
        now = int(time.time())
        reading = {"data_at": now, "day": now // DAY, "loads": list(loads), "workouts": 2}
        Hands().act("fitness", reading=reading | {"vitality": vitality * 1000})

    def sets(self, **fields):
        """Put the living pet in a state that would take long to reach."""
        with shortcut(Hands()) as world:
            for name, value in fields.items():
                owner = world.pet if hasattr(world.pet, name) else world.pet.identity
                setattr(owner, name, value)


@pytest.fixture
def keeper(clock, tama):
    """The keeper of a fresh egg called Pixel, an earnest fox."""
    tama("new", "--name", "Pixel", "--species", "fox", "--personality", "earnest")
    tama("mode", "gentle")
    return Keeper(clock)


@pytest.fixture
def prose(tama):
    """A command's words on one line, wherever they were wrapped."""
    return lambda *words: " ".join(tama(*words).split())
