"""The hall of fame. No pet is ever destroyed: it moves between here and home."""

from tama.sim.life import Life
from tama.sim.state import FULL, POINT, Departure, Pet, Reason, World


def retire(world: World, reason: Reason) -> None:
    """Move the living pet, if there is one, to the hall."""
    if world.pet:
        see_off(world.pet, world.at, reason)
        world.hall.append(world.pet)
        world.pet = None


def see_off(pet: Pet, at: int, reason: Reason) -> None:
    pet.trip = None
    pet.departures.append(Departure(at, reason))


def bring_home(life: Life, pet: Pet) -> None:
    """Swap a pet from the hall with the living one. It comes back hungry, but safe."""
    world = life.world
    world.hall.remove(pet)
    retire(world, "swapped")
    world.pet = pet
    pet.home_since = world.day
    pet.sleep, pet.quiet, pet.waited, pet.patted_at = "", 0, 0, 0
    pet.neglect, pet.warned_for, pet.warning_heard, pet.resting = 0, None, False, False
    if pet.stage != "egg":
        pet.food = min(FULL, life.rules.needs.recall_food * POINT)
