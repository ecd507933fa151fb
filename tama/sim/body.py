"""One minute of a hatched pet: appetite, bugs, sickness, tantrums, sleep."""

from tama.occasions import Occasion
from tama.sim import chance, gentle, needs, tiers, trips
from tama.sim.life import Life, base_weight, overweight
from tama.sim.state import FULL, MINUTE, POINT, Pet


def live_minute(life: Life, pet: Pet, seed: int) -> None:
    rules, minute = life.rules, life.world.at // MINUTE
    pet.age += 1
    pet.quiet += 1
    if pet.warned_for is not None:
        pet.warned_for += 1
    if pet.age % rules.body.burn_gram_minutes == 0 and pet.weight > base_weight(pet, life.book):
        pet.weight -= 1
    if not life.world.gentle:
        pet.resting = False
    elif not pet.resting:
        gentle.make_do(life, pet)
        gentle.rest_if_left(life, pet)
    if pet.quiet >= rules.trips.after_hours * 60 and trips.may_go(life.world, pet):
        trips.set_out(life, pet)
    if pet.resting or pet.trip:
        return
    # A sleeping body lives one minute in ten. That slows every rate alike, and makes
    # catching up on a month cheap.
    slow_minute = minute % rules.time.sleep_slowdown == 0
    if pet.sleep and not slow_minute:
        return
    tier = tiers.tier(life.world, rules.fitness)
    _drain(life, pet, tier)
    _leave_bugs(life, pet, seed, minute)
    if not pet.sleep:
        _maybe_fall_sick(life, pet, seed, minute, tier)
        _maybe_throw_tantrum(life, pet, seed, minute)
        needs.wait_for_care(life, pet)
    needs.notice(life, pet)
    _drift_off(life, pet)
    if slow_minute or not life.alone:
        needs.weigh_neglect(life, pet)


def wake(pet: Pet, *, even_if_tucked: bool = False) -> None:
    pet.quiet, pet.resting = 0, False
    if even_if_tucked or pet.sleep == "napping":
        pet.sleep = ""


def nap(life: Life, pet: Pet) -> None:
    if not pet.sleep and pet.stage != "egg":
        pet.sleep, pet.game = "napping", []
        life.tell(Occasion.NAP)


def _drain(life: Life, pet: Pet, tier: str) -> None:
    body = life.rules.body
    hunger = FULL // body.food_minutes
    boredom = FULL // body.fun_minutes * (100 + body.bug_fun_percent * pet.bugs) // 100
    if pet.doses:
        hunger = hunger * body.sick_food_percent // 100
        boredom = boredom * body.sick_fun_percent // 100
    if tier == "thriving":
        boredom = boredom * life.rules.fitness.thriving_fun_percent // 100
    elif tier == "healthy":
        boredom = boredom * life.rules.fitness.healthy_fun_percent // 100
    pet.food = max(0, pet.food - hunger)
    pet.fun = max(0, pet.fun - boredom)


def _leave_bugs(life: Life, pet: Pet, seed: int, minute: int) -> None:
    body, digested = life.rules.body, pet.digesting == 1
    pet.digesting = max(0, pet.digesting - 1)
    if pet.bugs < body.most_bugs and (
        digested or chance.draw(seed, minute, chance.BUG, body.bug_one_in) == 0
    ):
        pet.bugs += 1
        life.tell(Occasion.BUG)


def _maybe_fall_sick(life: Life, pet: Pet, seed: int, minute: int, tier: str) -> None:
    body = life.rules.body
    risk = (
        body.sick_per_bug * pet.bugs * (pet.bugs >= body.sick_from_bugs)
        + body.sick_starving * (pet.food == 0)
        + body.sick_overweight * overweight(pet, life.book)
    )
    if tier == "thriving":
        risk = risk * life.rules.fitness.thriving_sick_percent // 100
    if risk and not pet.doses and chance.draw(seed, minute, chance.SICKNESS, 10_000) < risk:
        stubborn = chance.draw(seed, minute, chance.DOSES, 100) < body.two_doses_percent
        pet.doses = 2 if stubborn else 1


def _maybe_throw_tantrum(life: Life, pet: Pet, seed: int, minute: int) -> None:
    body = life.rules.body
    spoiled = min(pet.food, pet.fun) > body.tantrum_above * POINT and pet.discipline < 100
    if spoiled and pet.stage != "baby" and not pet.doses and not pet.tantrum:
        pet.tantrum = chance.draw(seed, minute, chance.TANTRUM, body.tantrum_one_in) == 0


def _drift_off(life: Life, pet: Pet) -> None:
    time = life.rules.time
    if pet.sleep == "tucked":
        if pet.quiet >= time.tucked_hours * 60:
            pet.sleep = "napping"
    elif pet.quiet >= time.nap_after_minutes:
        nap(life, pet)
