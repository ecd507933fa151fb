"""What the keeper does for the pet, and how it answers."""

from collections.abc import Callable

from tama.occasions import Occasion
from tama.sim import body, chance, gentle, growth, keeper, musing
from tama.sim.events import Care, Play
from tama.sim.life import Life, base_weight, nourish
from tama.sim.state import MINUTE, Pet, World, points


def give(life: Life, care: Care) -> None:
    """One act of care. Every refusal is an occasion of its own, so the pet can say why."""
    world, pet, kind = life.world, life.world.pet, care.kind
    world.present_at = world.at
    # On another machine, the keeper may have been looking at a pet that has since moved out.
    if not pet or care.pet not in ("", pet.uid):
        return
    if life.away:
        life.tell(Occasion.PAT if kind == "pat" else Occasion.ON_VACATION)
        return
    if pet.stage == "egg":
        _tend_egg(life, pet, kind)
    elif kind == "lights":
        _lights(life, pet)
    else:
        body.wake(pet, even_if_tucked=kind not in ("pat", "scold", "talk"))
        if isinstance(care, Play):
            _play(life, pet, care.guess)
        else:
            _CARE[kind](life, pet)
        if world.gentle:
            gentle.attend(life, pet)
    keeper.show_up(life)
    keeper.today(life).care += 1


def will_play(world: World) -> bool:
    pet = world.pet
    return bool(pet and pet.stage != "egg" and not world.vacation and not refusal_to_play(pet))


def refusal_to_play(pet: Pet) -> Occasion | None:
    return Occasion.TOO_SICK if pet.doses else Occasion.TOO_HUNGRY if not pet.food else None


def _tend_egg(life: Life, pet: Pet, kind: str) -> None:
    if kind != "pat":
        life.tell(Occasion.STILL_EGG)
        return
    pet.egg_pats += 1
    if pet.egg_pats >= life.rules.care.pats_to_hatch:
        growth.hatch(life, pet)
    else:
        life.tell(Occasion.PAT_EGG, n=pet.egg_pats)


def _feed(life: Life, pet: Pet) -> None:
    if pet.tantrum:
        life.tell(Occasion.REFUSE_TANTRUM)
    elif points(pet.food) == 100:
        life.tell(Occasion.FULL)
    else:
        nourish(pet, food=life.rules.care.meal_food)
        pet.weight += life.rules.care.meal_grams
        seed, minute = chance.seed_of(pet.identity.id), life.world.at // MINUTE
        pet.digesting = chance.between(
            seed, minute, chance.MEAL_BUG, life.rules.body.meal_bug_minutes
        )
        life.tell(Occasion.FED)
        keeper.tally(life, "meals")


def _snack(life: Life, pet: Pet) -> None:
    if pet.tantrum:
        life.tell(Occasion.REFUSE_TANTRUM)
        return
    care = life.rules.care
    nourish(pet, food=care.snack_food, fun=care.snack_fun)
    pet.weight += care.snack_grams
    life.tell(Occasion.SNACK)
    keeper.tally(life, "snacks")


def _play(life: Life, pet: Pet, guess: str) -> None:
    """One round: the pet looks left or right, and the keeper has guessed which."""
    if refusal := refusal_to_play(pet):
        pet.game = []
        life.tell(refusal)
        return
    pet.rounds_played += 1
    turn = chance.draw(chance.seed_of(pet.identity.id), pet.rounds_played, chance.GAME, 2)
    side = ("left", "right")[turn]
    pet.game.append(guess == side)
    life.tell(
        Occasion.ROUND_WON if guess == side else Occasion.ROUND_LOST, n=len(pet.game), thing=side
    )
    if len(pet.game) >= life.rules.care.game_rounds:
        _end_game(life, pet)


def _end_game(life: Life, pet: Pet) -> None:
    care, wins = life.rules.care, sum(pet.game)
    won, pet.game = wins >= care.game_wins, []
    nourish(pet, food=-care.game_food_cost, fun=care.game_won_fun if won else care.game_lost_fun)
    lightest = max(1, base_weight(pet, life.book) - care.lightest_below_base)
    pet.weight = max(min(pet.weight, lightest), pet.weight - care.game_grams_cost)
    life.tell(Occasion.GAME_WON if won else Occasion.GAME_LOST, n=wins)
    keeper.tally(life, "games_won", won)


def _clean(life: Life, pet: Pet) -> None:
    if not pet.bugs:
        life.tell(Occasion.ALREADY_CLEAN)
        return
    swept, pet.bugs = pet.bugs, 0
    nourish(pet, fun=life.rules.care.clean_fun)
    life.tell(Occasion.CLEANED, n=swept)
    keeper.tally(life, "bugs_cleaned", swept)


def _medicine(life: Life, pet: Pet) -> None:
    if not pet.doses:
        nourish(pet, fun=-life.rules.care.needless_medicine_cost)
        life.tell(Occasion.NEEDLESS_MEDICINE)
        return
    pet.doses, pet.waited = pet.doses - 1, 0
    life.tell(Occasion.DOSE_AGAIN if pet.doses else Occasion.CURED)
    keeper.tally(life, "cures", not pet.doses)


def _lights(life: Life, pet: Pet) -> None:
    tucking = pet.sleep != "tucked"
    body.wake(pet)
    pet.sleep = "tucked" if tucking else ""
    life.tell(Occasion.TUCKED if tucking else Occasion.WOKE)
    keeper.tally(life, "tuck_ins", tucking)


def _scold(life: Life, pet: Pet) -> None:
    if not pet.tantrum:
        nourish(pet, fun=-life.rules.care.unfair_scold_cost)
        life.tell(Occasion.SCOLDED_UNFAIRLY)
        return
    pet.tantrum = False
    pet.tantrums_ended += 1
    pet.discipline = min(100, pet.discipline + life.rules.care.scold_discipline)
    life.tell(Occasion.SCOLDED)
    keeper.tally(life, "tantrums")


def _pat(life: Life, pet: Pet) -> None:
    life.tell(Occasion.PAT)
    if life.world.at - pet.patted_at >= life.rules.care.pat_seconds:
        pet.patted_at = life.world.at
        nourish(pet, fun=life.rules.care.pat_fun)
        keeper.tally(life, "pats")


_CARE: dict[str, Callable[[Life, Pet], None]] = {
    "feed": _feed,
    "snack": _snack,
    "clean": _clean,
    "medicine": _medicine,
    "scold": _scold,
    "pat": _pat,
    "talk": musing.talk,
}
