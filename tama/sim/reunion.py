"""Joining the world of an export with the one that is already here, losing nothing of either."""

import msgspec

from tama.sim import hall
from tama.sim.state import Diary, Keeper, World


def merged(here: World, arriving: World) -> World:
    """Both are at the same moment, and both are used up. The arriving pet is the one at home."""
    world, other = (arriving, here) if arriving.pet or not here.pet else (here, arriving)
    hall.retire(other, "import")
    pets = [*(pet for pet in other.hall if pet not in world.hall), *world.hall]
    world.hall = sorted(pets, key=lambda pet: pet.departures[-1].at)
    world.keeper = _keeper(here.keeper, arriving.keeper)
    world.generation = max(here.generation, arriving.generation)
    world.days_away = sorted({*here.days_away, *arriving.days_away})
    world.said = _highest(here.said, arriving.said)
    return world


def _keeper(one: Keeper, other: Keeper) -> Keeper:
    ahead = max(other, one, key=lambda keeper: (keeper.prestige, keeper.xp))
    pages: dict[int, Diary] = {}
    for page in (*one.diary, *other.diary):
        # The same day on both sides is most often the same work, carried over once before.
        both = (msgspec.structs.astuple(each) for each in (page, pages.get(page.day, page)))
        pages[page.day] = Diary(*map(max, *both))
    earned = sorted([*one.keepsakes.items(), *other.keepsakes.items()], key=lambda item: -item[1])
    return msgspec.structs.replace(
        ahead,
        streak=max(one.streak, other.streak),
        active_day=max(one.active_day, other.active_day),
        album=list(dict.fromkeys([*other.album, *one.album])),
        keepsakes=dict(earned),
        totals=_highest(one.totals, other.totals),
        diary=[pages[day] for day in sorted(pages)],
    )


def _highest(one: dict[str, int], other: dict[str, int]) -> dict[str, int]:
    return {key: max(one.get(key, 0), other.get(key, 0)) for key in one | other}
