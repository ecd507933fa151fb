"""What is true of every world. Tests hold the rules to it, and it guards worlds from outside."""

from tama.sim.state import DAY, FULL, MINUTES_A_DAY, Pet, World

EARLIEST, LATEST = 0, 1 << 33
MOST_BUGS, LARGEST_SIZE = 12, 3


def broken(world: World) -> list[str]:
    """The names of those that do not hold."""
    pets = world.everyone
    checks = {
        "a pet": bool(pets) and world.generation > 0,
        "one copy of each pet": len({pet.uid for pet in pets}) == len(pets),
        "a departure for each pet in the hall": all(pet.departures for pet in world.hall),
        "a clock": EARLIEST <= world.event_at <= world.at < LATEST,
        "a calendar": abs(world.offset) <= MINUTES_A_DAY and abs(world.day - world.at // DAY) <= 2,
        "no debt of XP": world.keeper.xp >= 0,
        "sound pets": all(map(_is_sound, pets)),
    }
    return [name for name, holds in checks.items() if not holds]


def _is_sound(pet: Pet) -> bool:
    return (
        0 <= min(pet.food, pet.fun) <= max(pet.food, pet.fun) <= FULL
        and 0 <= pet.bugs <= MOST_BUGS
        and 0 <= pet.discipline <= 100
        and 0 <= pet.size <= LARGEST_SIZE
        and min(pet.age, pet.doses, pet.mistakes, pet.neglect, pet.work.calls) >= 0
        and pet.weight >= 1
        and pet.calling in ("", "sick", "hungry", "bored", "bugs", "tantrum")
        and (pet.stage == "egg") == (pet.hatched_at == 0)
    )
