"""Made-up keepers, who work and look after a pet by habit. Seeded, so any life can be replayed."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import msgspec

from tama.app import eggs
from tama.content.library import Library
from tama.settings import Choices
from tama.sim import events, fold
from tama.sim.events import Event
from tama.sim.life import Happening
from tama.sim.state import DAY, HOUR, MINUTE, Reading, World, points, weekday

MONDAY = 1_799_020_800
"""2027-01-04, 00:00 UTC."""

USUAL_WORK = {
    "read": 110,
    "search": 40,
    "edit": 60,
    "shell": 60,
    "test_pass": 12,
    "test_fail": 4,
    "commit": 4,
    "push": 1.5,
    "error": 8,
}
"""Calls on an ordinary day."""

LEANINGS = {
    "grepossum": ("read", "search"),
    "refactopus": ("edit",),
    "shellby": ("shell",),
    "assertoise": ("test_pass", "test_fail"),
    "commitmunk": ("commit", "push"),
}
"""Each life leans three times as much toward the work of one adult."""


@dataclass(frozen=True)
class Habit:
    looks_every: int | None
    """Minutes between looks during working hours; None for never."""
    starts_at: int = 9
    hours: int = 8
    days_away: range = range(0)
    weekends_off: bool = False
    trains: bool = False


class Carer:
    """Someone with a pet in the pure simulation."""

    def __init__(self, library: Library, seed: int, born: int, mode: str) -> None:
        self.book, self.random = library.book, random.Random(seed)
        self.egg = eggs.egg(eggs.next_identity(library, None, str(seed)))
        self.egg.at = born
        blank = World(choices=msgspec.convert({"mode": mode}, Choices))
        self.world, self.happenings = fold.fold(blank, [self.egg], self.book)
        self.events: list[Event] = []
        self.calls_seen: list[str] = []
        """At each prompt, what the pet was calling for, if anything."""

    def wait_until(self, at: int) -> None:
        self._take(fold.look(self.world, Event(at=at), self.book))

    def send(self, stream: list[Event]) -> None:
        self.events += stream
        ends = [n for n, event in enumerate(stream, 1) if isinstance(event, events.Prompt)]
        for start, end in pairwise([0, *ends]):
            self._take(fold.fold(self.world, stream[start:end], self.book))
            self.calls_seen += [self.world.pet.calling] if self.world.pet else []
        if rest := stream[max(ends, default=0) :]:
            self._take(fold.fold(self.world, rest, self.book))

    def first(self, occasion: str) -> Happening | None:
        return next((each for each in self.happenings if each.occasion == occasion), None)

    def look_after(self, at: int) -> None:
        """What a sensible person does on seeing the pet, and nothing more."""
        self.wait_until(at)
        if not (pet := self.world.pet) or pet.stage == "egg":
            return
        meals = (100 - points(pet.food)) // self.book.rules.care.meal_food
        games = (100 - points(pet.fun)) // 30
        care = [
            *["medicine"] * pet.doses,
            *["scold"] * pet.tantrum,
            *["clean"] * bool(pet.bugs),
            *["feed"] * meals,
            *["play"] * (games * self.book.rules.care.game_rounds),
            *["pat"] * (self.random.random() < 0.25),
        ]
        self.send(
            [
                events.Play("left", at=at) if kind == "play" else events.KINDS[kind](at=at)
                for kind in care
            ]
        )

    def _take(self, outcome: fold.Outcome) -> None:
        self.world = outcome[0]
        self.happenings += outcome[1]


class Keeper(Carer):
    def __init__(
        self, library: Library, habit: Habit, seed: int, start: int = MONDAY, mode: str = "gentle"
    ) -> None:
        super().__init__(library, seed, start + habit.starts_at * HOUR, mode)
        self.habit, self.start = habit, start
        self.leaning = self.random.choice(list(LEANINGS))

    def live_day(self, number: int) -> None:
        habit, midnight = self.habit, self.start + number * DAY
        if number in habit.days_away or (habit.weekends_off and weekday(midnight // DAY) > 4):
            return
        begin = midnight + habit.starts_at * HOUR
        end = begin + habit.hours * HOUR
        if habit.trains:
            self.send([events.Fitness(Reading(90_000, begin, begin // DAY), at=begin)])
        work = list(self._work(begin, end))
        looks = [*range(begin, end, habit.looks_every * MINUTE), end] if habit.looks_every else []
        for at in looks:
            due = sum(event.at <= at for event in work)
            self.send(work[:due])
            del work[:due]
            self.look_after(at)
        self.send([*work, events.SessionEnd(at=end + MINUTE, session="day")])

    def _work(self, at: int, end: int) -> Iterator[Event]:
        favoured = LEANINGS[self.leaning]
        weights = [often * (3 if mark in favoured else 1) for mark, often in USUAL_WORK.items()]
        while at < end - 10 * MINUTE:
            yield events.Prompt(at=at, session="day")
            for mark in self.random.choices(
                list(USUAL_WORK), weights, k=self.random.randint(4, 20)
            ):
                at += self.random.randint(5, 30)
                yield events.Call([mark], at=at, session="day")
            if self.random.random() < 0.1:
                yield events.AgentStart(at=at, session="day")
            yield events.TurnEnd(2000, at=at, session="day")
            at += self.random.randint(3, 28) * MINUTE
