"""From egg to adult, and which adult it becomes."""

from tama.occasions import Occasion
from tama.sim import keeper, tiers
from tama.sim.life import Life, base_weight
from tama.sim.rules import GrowthRules, Rulebook
from tama.sim.state import Pet, Stage


def incubate(life: Life, pet: Pet) -> None:
    pet.egg_minutes += 1
    grow_if_ready(life, pet)


def hatch(life: Life, pet: Pet) -> None:
    pet.hatched_at = pet.hatched_at or life.world.at
    _become(life, pet, "baby", life.book.lineage.baby, Occasion.HATCHED)
    keeper.tick(life, "hatched")
    keeper.offer_path(life)
    tiers.grow(life)


def arrive_grown(life: Life, pet: Pet, form: str) -> None:
    """An adopted pet did its growing up elsewhere."""
    pet.stage, pet.form = "adult", form
    pet.weight = base_weight(pet, life.book)
    keeper.add_to_album(life, pet.identity.species)
    keeper.add_to_album(life, form)
    keeper.offer_path(life)
    tiers.grow(life)


def grow_if_ready(life: Life, pet: Pet) -> None:
    rules = life.rules.growth
    if pet.stage == "egg":
        wait = rules.egg_minutes_with_a_call if pet.work.calls else rules.egg_minutes
        if pet.egg_minutes >= wait:
            hatch(life, pet)
        return
    goal = rules.stages.get(pet.stage)
    if not goal or pet.age < goal.minutes or pet.work.calls < goal.calls:
        return
    if pet.stage == "baby":
        _become(life, pet, "child", life.book.lineage.child, Occasion.GREW)
        keeper.add_to_album(life, pet.identity.species)
    elif pet.stage == "child":
        _become(life, pet, "teen", teen_form(pet, life.book), Occasion.GREW)
    elif pet.stage == "teen":
        tier = tiers.tier(life.world, life.rules.fitness)
        _become(life, pet, "adult", adult_form(pet, life.book, tier), Occasion.ADULT)
        keeper.tick(life, "adults")


def teen_form(pet: Pet, book: Rulebook) -> str:
    neat = pet.mistakes <= book.rules.growth.neat_teen_mistakes
    return book.lineage.neat_teen if neat else book.lineage.wild_teen


def adult_form(pet: Pet, book: Rulebook, tier: str) -> str:
    """The adult that it would become as things stand: the first that fits."""
    rules, lineage = book.rules.growth, book.lineage
    wild = pet.form == lineage.wild_teen
    if pet.mistakes >= (rules.wild_neglected_mistakes if wild else rules.neglected_mistakes):
        return lineage.neglected
    if pet.mistakes <= rules.model_mistakes and pet.tantrums_ended >= rules.model_tantrums:
        return lineage.model
    if tier == "thriving":
        return lineage.athlete
    work = pet.work
    if work.turns >= rules.owl_turns and work.night_turns * 100 >= work.turns * rules.owl_percent:
        return lineage.night_owl
    scores = adult_scores(pet, rules)
    return max(scores, key=scores.__getitem__)


def adult_scores(pet: Pet, rules: GrowthRules) -> dict[str, int]:
    return {
        form: sum(worth * pet.work.marks.get(mark, 0) for mark, worth in worths.items())
        for form, worths in rules.adults.items()
    }


def _become(life: Life, pet: Pet, stage: Stage, form: str, occasion: Occasion) -> None:
    surplus, before = max(0, pet.weight - base_weight(pet, life.book)), pet.form
    pet.stage, pet.form = stage, form
    pet.weight = base_weight(pet, life.book) + surplus
    life.tell(occasion, thing=before)
    keeper.add_to_album(life, form)
