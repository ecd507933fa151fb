"""Rolling an egg. The same id always gives the same pet, from the same tables."""

from collections.abc import Sequence
from typing import get_args

from msgspec import Struct

from tama.sim import chance
from tama.sim.keeper import PATHS
from tama.sim.rules import IdentityRules, Rarity
from tama.sim.state import Identity, Personality

RARITIES: tuple[str, ...] = get_args(Rarity)
PERSONALITIES: tuple[Personality, ...] = get_args(Personality)


class Pools(Struct, frozen=True):
    """What there is to roll. `species` maps each to the rarity that it first appears at."""

    species: dict[str, str]
    hats: list[str]
    colours: list[str]


def at_least(rarity: str, other: str) -> bool:
    return rarity in RARITIES[RARITIES.index(other) :]


def roll(pet_id: str, rules: IdentityRules, pools: Pools, names_taken: Sequence[str]) -> Identity:
    seed = chance.seed_of(pet_id)

    def pick(purpose: int, options: Sequence[str]) -> str:
        return options[chance.draw(seed, 0, purpose, len(options))]

    rarity = _rarity(seed, rules)
    species = [name for name, first in pools.species.items() if first and at_least(rarity, first)]
    dressed = at_least(rarity, "uncommon")
    return Identity(
        id=pet_id,
        name=pick(chance.NAME, [n for n in rules.names if n not in names_taken] or rules.names),
        species=pick(chance.SPECIES, species or list(pools.species)),
        rarity=rarity,
        shiny=chance.draw(seed, 0, chance.SHINY, rules.shiny_one_in) == 0,
        personality=PERSONALITIES[chance.draw(seed, 0, chance.PERSONALITY, len(PERSONALITIES))],
        stats=_stats(seed, rules, rules.rarities[rarity].floor),
        hat=pick(chance.HAT, pools.hats) if dressed else "",
        colour=pick(chance.COLOUR, pools.colours) if dressed else "",
        trait=pick(chance.TRAIT, list(rules.traits)) if at_least(rarity, "rare") else "",
    )


def _rarity(seed: int, rules: IdentityRules) -> Rarity:
    tickets = [rarity for rarity, odds in rules.rarities.items() for _ in range(odds.percent)]
    return tickets[chance.draw(seed, 0, chance.RARITY, len(tickets))]


def _stats(seed: int, rules: IdentityRules, floor: int) -> dict[str, int]:
    others = list(PATHS)
    peak = others.pop(chance.draw(seed, 0, chance.PEAK, len(others)))
    weak = others.pop(chance.draw(seed, 0, chance.WEAK, len(others)))
    ranges = {peak: rules.peak_stat, weak: (0, rules.weak_stat_most)}
    usual = (0, rules.other_stat_most)
    return {
        stat: min(100, floor + chance.between(seed, index, chance.STAT, ranges.get(stat, usual)))
        for index, stat in enumerate(PATHS)
    }
