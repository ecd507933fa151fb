"""The passing of minutes and days."""

from tama.occasions import Occasion
from tama.sim import body, chance, growth, keeper, musing, screen_time, tiers, trips
from tama.sim.life import Life
from tama.sim.state import DAY, MINUTE, MINUTES_A_DAY


def advance(life: Life, until: int, offset: int) -> None:
    """Live up to that moment. Doing so in one go or in several gives the same world."""
    world = life.world
    # The zone of the destination decides the dates on the way: after a flight west, the old
    # zone would turn the page on a day that the keeper has not had yet.
    world.offset = offset
    while (midnight := (world.day + 1) * DAY - offset * MINUTE) <= max(until, world.at):
        _live(life, midnight)
        _turn_day(life)
    _live(life, until)


def note_day_away(life: Life) -> None:
    world = life.world
    if life.away and world.day not in world.days_away:
        world.days_away = [*world.days_away[-keeper.DAYS_REMEMBERED :], world.day]


def end_vacation(life: Life) -> None:
    life.world.vacation, life.world.vacation_until = False, 0
    life.tell(Occasion.VACATION_OFF)


def _live(life: Life, until: int) -> None:
    world, pet, start = life.world, life.world.pet, life.world.at
    if pet and not life.away:
        seed = chance.seed_of(pet.identity.id)
        first = start - start % MINUTE + MINUTE
        for world.at in range(first, min(until, _horizon(life)) + 1, MINUTE):
            if pet.stage == "egg":
                growth.incubate(life, pet)
                continue
            body.live_minute(life, pet, seed)
            if world.pet is None:
                break
            if pet.stage != "adult":
                growth.grow_if_ready(life, pet)
            if not pet.sleep:
                musing.pass_minute(life, pet)
    world.at = max(start, until)


def _horizon(life: Life) -> int:
    """Minutes after this are skipped, which limits the work of catching up on a long absence."""
    return life.world.event_at + life.rules.time.catch_up_days * DAY


def _turn_day(life: Life) -> None:
    world = life.world
    keeper.close_day(life)
    screen_time.close_day(life)
    world.day += 1
    if world.vacation and 0 < world.vacation_until <= world.day:
        end_vacation(life)
    note_day_away(life)
    # No minute passes for a pet on vacation, so it leaves with the first new day.
    if world.pet and world.vacation and trips.may_go(world, world.pet):
        trips.set_out(life, world.pet)
    if world.pet and not world.paused and world.at <= _horizon(life):
        keeper.tick(life, "days_together")
        days = -(-world.pet.age // MINUTES_A_DAY)  # The age that it reaches on this day.
        if days in life.rules.growth.birthdays and not world.vacation:
            life.tell(Occasion.BIRTHDAY, n=days)
        tiers.grow(life)
