"""What the keeper does for the pet, and how it answers."""

from collections.abc import Callable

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
        life.tell("pat" if kind == "pat" else "on_vacation")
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


def refusal_to_play(pet: Pet) -> str:
    return "too_sick" if pet.doses else "too_hungry" if not pet.food else ""


def _tend_egg(life: Life, pet: Pet, kind: str) -> None:
    if kind != "pat":
        life.tell("still_egg")
        return
    pet.egg_pats += 1
    if pet.egg_pats >= life.rules.care.pats_to_hatch:
        growth.hatch(life, pet)
    else:
        life.tell("pat_egg", n=pet.egg_pats)


def _feed(life: Life, pet: Pet) -> None:
    if pet.tantrum:
        life.tell("refuse_tantrum")
    elif points(pet.food) == 100:
        life.tell("full")
    else:
        nourish(pet, food=life.rules.care.meal_food)
        pet.weight += life.rules.care.meal_grams
        seed, minute = chance.seed_of(pet.identity.id), life.world.at // MINUTE
        pet.digesting = chance.between(
            seed, minute, chance.MEAL_BUG, life.rules.body.meal_bug_minutes
        )
        life.tell("fed")
        keeper.tally(life, "meals")


def _snack(life: Life, pet: Pet) -> None:
    if pet.tantrum:
        life.tell("refuse_tantrum")
        return
    care = life.rules.care
    nourish(pet, food=care.snack_food, fun=care.snack_fun)
    pet.weight += care.snack_grams
    life.tell("snack")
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
    life.tell("round_won" if guess == side else "round_lost", n=len(pet.game), thing=side)
    if len(pet.game) >= life.rules.care.game_rounds:
        _end_game(life, pet)


def _end_game(life: Life, pet: Pet) -> None:
    care, wins = life.rules.care, sum(pet.game)
    won, pet.game = wins >= care.game_wins, []
    nourish(pet, food=-care.game_food_cost, fun=care.game_won_fun if won else care.game_lost_fun)
    lightest = max(1, base_weight(pet, life.book) - care.lightest_below_base)
    pet.weight = max(min(pet.weight, lightest), pet.weight - care.game_grams_cost)
    life.tell("game_won" if won else "game_lost", n=wins)
    keeper.tally(life, "games_won", won)


def _clean(life: Life, pet: Pet) -> None:
    if not pet.bugs:
        life.tell("already_clean")
        return
    swept, pet.bugs = pet.bugs, 0
    nourish(pet, fun=life.rules.care.clean_fun)
    life.tell("cleaned", n=swept)
    keeper.tally(life, "bugs_cleaned", swept)


def _medicine(life: Life, pet: Pet) -> None:
    if not pet.doses:
        nourish(pet, fun=-life.rules.care.needless_medicine_cost)
        life.tell("needless_medicine")
        return
    pet.doses, pet.waited = pet.doses - 1, 0
    life.tell("dose_again" if pet.doses else "cured")
    keeper.tally(life, "cures", not pet.doses)


def _lights(life: Life, pet: Pet) -> None:
    tucking = pet.sleep != "tucked"
    body.wake(pet)
    pet.sleep = "tucked" if tucking else ""
    life.tell("tucked" if tucking else "woke")
    keeper.tally(life, "tuck_ins", tucking)


def _scold(life: Life, pet: Pet) -> None:
    if not pet.tantrum:
        nourish(pet, fun=-life.rules.care.unfair_scold_cost)
        life.tell("scolded_unfairly")
        return
    pet.tantrum = False
    pet.tantrums_ended += 1
    pet.discipline = min(100, pet.discipline + life.rules.care.scold_discipline)
    life.tell("scolded")
    keeper.tally(life, "tantrums")


def _pat(life: Life, pet: Pet) -> None:
    life.tell("pat")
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
