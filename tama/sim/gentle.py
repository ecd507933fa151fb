"""What gentle mode adds: every call ends by itself, and a pet that is left alone rests."""

from tama.occasions import Occasion
from tama.sim import needs
from tama.sim.life import Life
from tama.sim.state import POINT, Pet


def make_do(life: Life, pet: Pet) -> None:
    """One minute of calling for care. If nobody comes in time, the pet meets the need itself."""
    if not (need := pet.calling):
        return
    rules = life.rules.gentle
    pet.called_for += 1
    # Mistakes and tantrums decide what it grows into. After that they would only be a reproach.
    grown = pet.stage == "adult"
    call = "adult_tantrum" if grown and need == "tantrum" else need
    if pet.called_for < getattr(rules.call_minutes, call):
        return
    if pet.waited >= rules.patience_minutes and not grown:
        needs.count_mistake(life, pet, rules.mistake_gap_minutes)
    match need:
        case "sick":
            pet.doses = 0
        case "hungry":
            pet.food = rules.found_food * POINT
        case "bored":
            pet.fun = rules.found_fun * POINT
        case "bugs":
            pet.bugs = 0
        case "tantrum":
            pet.tantrum = False
    pet.called_for = pet.waited = 0
    life.tell(Occasion.MADE_DO, thing=need)
    needs.notice(life, pet)


def attend(life: Life, pet: Pet) -> None:
    """After care that meets every need, restart the waiting, and count no mistake for a while."""
    if not needs.need(pet, life.rules.needs.call_bugs):
        pet.called_for = pet.waited = 0
        pet.forgiving = life.rules.gentle.excused_minutes


def rest_if_left(life: Life, pet: Pet) -> None:
    """A resting pet is well and stays so. It only ages, until work or care wakes it."""
    rules = life.rules.gentle
    if pet.quiet < rules.rest_after_hours * 60:
        return
    pet.resting, pet.sleep = True, "napping"
    pet.food, pet.fun = (max(meter, rules.rested_meters * POINT) for meter in (pet.food, pet.fun))
    pet.doses = pet.bugs = pet.digesting = pet.called_for = pet.waited = 0
    pet.tantrum, pet.calling = False, ""
    if not pet.trip:
        life.tell(Occasion.REST)
