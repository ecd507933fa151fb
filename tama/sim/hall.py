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


def undo_departures_after(life: Life, at: int) -> None:
    """Those dates never really came, so nobody left for the cloud on them."""
    world = life.world
    for pet in reversed(world.hall):
        last = pet.departures[-1] if pet.departures else None
        if last and last.at > at and last.reason == "cloud":
            if not world.pet and pet is world.hall[-1]:
                bring_home(life, -1).departures.pop()
                life.tell("recalled")
            else:
                # An egg was laid meanwhile; this one waits for `recall`, with a clean record.
                last.at, last.reason = at, "swapped"
