"""From egg to adult, and which adult it becomes."""

from tama.sim import keeper, tiers
from tama.sim.life import Life, base_weight
from tama.sim.rules import GrowthRules
from tama.sim.state import Pet, Stage


def incubate(life: Life, pet: Pet) -> None:
    pet.egg_minutes += 1
    grow_if_ready(life, pet)


def hatch(life: Life, pet: Pet) -> None:
    pet.hatched_at = pet.hatched_at or life.world.at
    _become(life, pet, "baby", "bit", "hatched")
    keeper.tally(life, "hatched")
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
        _become(life, pet, "child", "nibble", "grew")
        keeper.add_to_album(life, pet.identity.species)
    elif pet.stage == "child":
        _become(life, pet, "teen", teen_form(pet, rules), "grew")
    elif pet.stage == "teen":
        tier = tiers.tier(life.world, life.rules.fitness)
        _become(life, pet, "adult", adult_form(pet, rules, tier), "adult")
        keeper.tally(life, "adults")


def teen_form(pet: Pet, rules: GrowthRules) -> str:
    return "bytey" if pet.mistakes <= rules.neat_teen_mistakes else "glitchy"


def adult_form(pet: Pet, rules: GrowthRules, tier: str) -> str:
    """The adult that it would become as things stand: the first that fits."""
    glitchy = pet.form == "glitchy"
    if pet.mistakes >= (rules.glitchy_spaghetto_mistakes if glitchy else rules.spaghetto_mistakes):
        return "spaghetto"
    if pet.mistakes <= rules.unicorn_mistakes and pet.tantrums_ended >= rules.unicorn_tantrums:
        return "unicorn"
    if tier == "thriving":
        return "shelldon"
    work = pet.work
    if work.turns >= rules.owl_turns and work.night_turns * 100 >= work.turns * rules.owl_percent:
        return "owlgorithm"
    scores = adult_scores(pet, rules)
    return max(scores, key=scores.__getitem__)


def adult_scores(pet: Pet, rules: GrowthRules) -> dict[str, int]:
    return {
        form: sum(worth * pet.work.marks.get(mark, 0) for mark, worth in worths.items())
        for form, worths in rules.adults.items()
    }


def _become(life: Life, pet: Pet, stage: Stage, form: str, occasion: str) -> None:
    surplus, before = max(0, pet.weight - base_weight(pet, life.book)), pet.form
    pet.stage, pet.form = stage, form
    pet.weight = base_weight(pet, life.book) + surplus
    life.tell(occasion, thing=before)
    keeper.add_to_album(life, form)
