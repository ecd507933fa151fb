"""Calls for care, the mistakes of ignoring them, and neglect."""

from tama.sim import hall
from tama.sim.life import Life
from tama.sim.state import Pet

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
    """Start or stop calling, after anything that may have changed what it needs."""
    now = need(pet, life.rules.needs.call_bugs)
    if now != pet.calling:
        pet.calling, pet.waited = now, 0
        if now:
            life.tell(f"call_{now}")


def wait_for_care(life: Life, pet: Pet) -> None:
    """One awake minute. Nobody is blamed for a call that they were not there to hear."""
    rules = life.rules.needs
    pet.forgiving = max(0, pet.forgiving - 1)
    if not pet.calling or life.alone:
        return
    pet.waited += 1
    if pet.waited < rules.patience_minutes:
        return
    if not pet.forgiving:
        pet.mistakes += 1
        pet.forgiving = rules.mistake_gap_minutes
        life.tell("mistake", thing=pet.calling)
    if pet.calling == "tantrum":
        pet.tantrum = False


def weigh_neglect(life: Life, pet: Pet) -> None:
    rules = life.rules.needs
    limit = rules.leave_hours * _HOUR_OF_NEGLECT
    suffering = pet.doses or not (pet.food or pet.fun)
    pet.neglect = min(limit, pet.neglect + 2) if suffering else max(0, pet.neglect - 1)
    if life.world.gentle or pet.neglect < rules.warn_hours * _HOUR_OF_NEGLECT:
        pet.warned_for = None
    elif pet.warned_for is None:
        pet.warned_for = 0
        life.tell("warning")
    elif pet.neglect == limit and pet.warned_for >= rules.grace_hours * 60:
        hall.retire(life.world, "cloud")
        life.tell("departed")
