"""What a reading of the keeper's training does to the pet: its tier and its one-way growth."""

from tama.occasions import Occasion
from tama.sim import keeper
from tama.sim.life import Life
from tama.sim.rules import FitnessRules
from tama.sim.state import DAY, MINUTES_A_DAY, Reading, World


def tier(world: World, rules: FitnessRules) -> str:
    """From `dormant` to `thriving`. Empty if there is no data, or it is too old to judge by."""
    reading = world.reading
    if reading is None or world.at - reading.data_at > rules.stale_days * DAY:
        return ""
    return tier_at(reading.vitality, rules)


def tier_at(thousandths: int, rules: FitnessRules) -> str:
    vitality = thousandths // 1000
    if vitality >= rules.healthy:
        return "thriving" if vitality >= rules.thriving else "healthy"
    return "wilting" if vitality >= rules.wilting else "dormant"


def take_reading(life: Life, reading: Reading | None) -> None:
    world, rules = life.world, life.rules.fitness
    before, known = tier(world, rules), world.reading.recent if world.reading else []
    world.reading = reading
    if reading is None:
        return
    now = tier(world, rules)
    if before == "dormant" and now not in ("", "dormant"):
        life.tell(Occasion.REBOOT)
    if reading.recent:
        newest = reading.recent[-1]
        if world.at - newest.end < DAY and all(newest.end > old.end for old in known):
            life.tell(Occasion.WORKOUT, n=newest.minutes, thing=newest.sport)
    if now and now != before:
        life.tell(Occasion(now))
    if now == "thriving" and reading.thriving_days >= rules.athlete_days:
        keeper.add_to_album(life, life.book.lineage.athlete)
    keeper.record(life, "workouts", reading.workouts)
    keeper.record(life, "workout_minutes", reading.minutes)
    keeper.record(life, "sports", reading.sports)
    keeper.record(life, "thriving_days", reading.thriving_days)
    grow(life)


def grow(life: Life) -> None:
    """Days once counted stay counted, so removing a workout never shrinks the pet."""
    world, pet = life.world, life.world.pet
    if not pet or not world.reading:
        return
    days = set(world.reading.healthy_days) - set(world.days_away)
    lived = {day for day in days if pet.home_since <= day <= world.day}
    pet.healthy_days = sorted(lived.union(pet.healthy_days))
    for step in life.rules.fitness.growth[pet.size :]:
        too_young = pet.stage == "egg" or pet.age < step.days * MINUTES_A_DAY
        if life.away or too_young or len(pet.healthy_days) < step.healthy_days:
            return
        pet.size += 1
        life.tell(Occasion.UPGRADE, n=pet.size, thing=step.hardware)
