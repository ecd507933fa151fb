"""Calls for care, the mistakes of ignoring them, and neglect."""

from tama.occasions import Occasion
from tama.sim import hall
from tama.sim.life import Life
from tama.sim.state import POINT, Pet

_HOUR_OF_NEGLECT = 120


def need(pet: Pet, call_bugs: int) -> str:
    """What it calls for, the most pressing first."""
    if pet.doses:
        return "sick"
    if not pet.food:
        return "hungry"
    if not pet.fun:
        return "bored"
    if pet.bugs >= call_bugs:
        return "bugs"
    return "tantrum" if pet.tantrum else ""


def notice(life: Life, pet: Pet) -> None:
    """Start or stop calling and warning, after anything that may have changed what it needs."""
    now = need(pet, life.rules.needs.call_bugs)
    if now != pet.calling:
        pet.calling = now
        # Each edit feeds it for a minute or two. If that restarted a gentle pet's wait, it would
        # call all day.
        if not life.world.gentle:
            pet.waited = 0
        if now:
            life.tell(Occasion(f"call_{now}"))
    _warn(life, pet)


def wait_for_care(life: Life, pet: Pet) -> None:
    """One awake minute. Nobody is blamed for a call that they were not there to hear."""
    rules = life.rules.needs
    pet.forgiving = max(0, pet.forgiving - 1)
    if not pet.calling or life.alone:
        return
    pet.waited += 1
    if life.world.gentle or pet.waited < rules.patience_minutes:
        return
    count_mistake(life, pet, rules.mistake_gap_minutes)
    if pet.calling == "tantrum":
        pet.tantrum = False


def count_mistake(life: Life, pet: Pet, gap_minutes: int) -> None:
    if not pet.forgiving:
        pet.mistakes += 1
        pet.forgiving = gap_minutes
        life.tell(Occasion.MISTAKE, thing=pet.calling)


def weigh_neglect(life: Life, pet: Pet) -> None:
    rules = life.rules.needs
    limit = rules.leave_hours * _HOUR_OF_NEGLECT
    suffering = not life.world.gentle and (pet.doses or not (pet.food or pet.fun))
    pet.neglect = min(limit, pet.neglect + 2) if suffering else max(0, pet.neglect - 1)
    _warn(life, pet)
    grace_is_over = pet.warning_heard and (pet.warned_for or 0) >= rules.grace_hours * 60
    if grace_is_over and pet.neglect == limit:
        hall.retire(life.world, "cloud")
        life.tell(Occasion.DEPARTED)


def _warn(life: Life, pet: Pet) -> None:
    """Warn of leaving until the pet is well. The grace period starts once the keeper is there."""
    rules = life.rules.needs
    well = not pet.doses and max(pet.food, pet.fun) > rules.well_above * POINT
    if well or life.world.gentle or pet.neglect < rules.warn_hours * _HOUR_OF_NEGLECT:
        pet.warned_for, pet.warning_heard = None, False
        return
    if pet.warned_for is None:
        pet.warned_for = 0
        life.tell(Occasion.WARNING)
    if not pet.warning_heard and life.world.present_at == life.world.at:
        pet.warned_for, pet.warning_heard = 0, True
