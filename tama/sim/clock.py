"""The passing of minutes and days, and what to do when the system's clock was wrong."""

from tama.sim import body, chance, growth, hall, keeper, screen_time, tiers
from tama.sim.life import Life
from tama.sim.state import DAY, HOUR, MINUTE, MINUTES_A_DAY, Rewind, ScreenTime, local_day

REWINDS_KEPT = 16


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


def is_set_back(life: Life, at: int) -> bool:
    return life.world.at - at > life.rules.time.wrong_clock_hours * HOUR


def set_back(life: Life, at: int, offset: int) -> None:
    """Move the pet's clock to the system's, so a date that was once wrong costs nothing."""
    world, day = life.world, local_day(at, offset)
    world.rewinds = [*world.rewinds[-REWINDS_KEPT:], Rewind(world.day, at, world.keeper.streak)]
    world.at = world.event_at = world.present_at = at
    world.day, world.sessions, world.sightings = day, {}, []
    world.screen = ScreenTime(nag=world.screen.nag)
    world.keeper.active_day = min(world.keeper.active_day, day)
    keeper.regain_streak(world.keeper, day)
    if world.vacation_ran_out > day:
        world.vacation, world.vacation_until = True, world.vacation_ran_out
    hall.undo_departure(life, since=at)
    if pet := world.pet:
        pet.patted_at, pet.neglect, pet.warned_for = 0, 0, None
        pet.home_since = min(pet.home_since, day)


def note_day_away(life: Life) -> None:
    world = life.world
    if life.away and world.day not in world.days_away:
        world.days_away = [*world.days_away[-keeper.DAYS_REMEMBERED :], world.day]


def end_vacation(life: Life) -> None:
    life.world.vacation, life.world.vacation_until = False, 0
    life.tell("vacation_off")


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
    world.at = max(start, until)


def _horizon(life: Life) -> int:
    """Past this, the pet's clock rests until the next event."""
    return life.world.event_at + life.rules.time.catch_up_days * DAY


def _return_from_rewinds(life: Life) -> None:
    """Back on the day that the clock was set back from: the years between were no absence."""
    world = life.world
    for rewind in [each for each in world.rewinds if each.from_day <= world.day]:
        world.rewinds.remove(rewind)
        if world.at - world.event_at > DAY:
            world.keeper.streak = max(world.keeper.streak, rewind.streak)
            hall.undo_departure(life, since=rewind.to)


def _turn_day(life: Life) -> None:
    world = life.world
    keeper.close_day(life)
    screen_time.close_day(life)
    world.day += 1
    _return_from_rewinds(life)
    if world.vacation and 0 < world.vacation_until <= world.day:
        end_vacation(life)
        world.vacation_ran_out = world.day
    note_day_away(life)
    if world.pet and not world.paused and world.at <= _horizon(life):
        keeper.tally(life, "days_together")
        days = world.pet.age // MINUTES_A_DAY
        if days in life.rules.growth.birthdays and not world.vacation:
            life.tell("birthday", n=days)
        tiers.grow(life)
