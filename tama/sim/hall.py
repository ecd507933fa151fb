"""The hall of fame. No pet is ever destroyed: it moves between here and home."""

from typing import Literal

from tama.sim.life import Life
from tama.sim.state import FULL, POINT, Departure, Pet, World


def retire(world: World, reason: Literal["cloud", "retired", "swapped", "import"]) -> None:
    """Move the living pet, if there is one, to the hall."""
    if world.pet:
        world.pet.departures.append(Departure(world.at, reason))
        world.hall.append(world.pet)
        world.pet = None


def bring_home(life: Life, index: int) -> Pet:
    """Swap a pet from the hall with the living one. It comes back hungry, but safe."""
    world = life.world
    pet = world.hall.pop(index)
    retire(world, "swapped")
    world.pet = pet
    pet.home_since = world.day
    pet.sleep, pet.quiet, pet.waited, pet.patted_at = "", 0, 0, 0
    pet.neglect, pet.warned_for = 0, None
    if pet.stage != "egg":
        pet.food = min(FULL, life.rules.needs.recall_food * POINT)
    return pet


def undo_departure(life: Life, since: int) -> None:
    """The dates since then were wrong, so nobody left for the cloud on them.

    Where an egg has been laid meanwhile, the pet that left waits for `recall` instead.
    """
    world = life.world
    if not world.pet and world.hall[-1].departures[-1].at > since:
        bring_home(life, -1).departures.pop()
        life.tell("recalled")
