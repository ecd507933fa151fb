"""Chance without a generator's state: a draw depends only on the pet, a counter and a purpose."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1

BUG, MEAL_BUG, SICKNESS, DOSES, TANTRUM, GAME = range(6)
RARITY, SPECIES, SHINY, PERSONALITY, HAT, COLOUR, TRAIT, NAME, PEAK, WEAK, STAT, QUIP = range(6, 18)
PLACE, DISTANCE, POSTSCRIPT, KNOCK, NEIGHBOUR, GUEST, WEATHER, PASTIME = range(18, 26)


def seed_of(pet_id: str) -> int:
    return int.from_bytes(pet_id.encode()) % 0xFFFFFFFFFFFFFFC5  # The largest 64-bit prime.


def draw(seed: int, counter: int, purpose: int, below: int) -> int:
    """A number in `range(below)`, mixed by SplitMix64's finaliser."""
    mixed = (seed + (counter * 32 + purpose + 1) * 0x9E3779B97F4A7C15) & _MASK
    mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _MASK
    return (mixed ^ mixed >> 31) % below


def between(seed: int, counter: int, purpose: int, ends: tuple[int, int]) -> int:
    """A number from one end to the other, both included."""
    return min(ends) + draw(seed, counter, purpose, max(ends) - min(ends) + 1)


def pick(seed: int, counter: int, purpose: int, lots: Sequence[T]) -> T:
    return lots[draw(seed, counter, purpose, len(lots))]
