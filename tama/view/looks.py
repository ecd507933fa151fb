"""How a pet looks: whose body it has, and what it wears."""

from tama.art.scene import Look
from tama.content.library import Library
from tama.content.species import PLAIN_FACE, Cast
from tama.sim import identity, tiers
from tama.sim.state import Pet, World


def look_of(pet: Pet, world: World, library: Library, form: str = "") -> Look:
    """How the pet looks in its own form, or in an earlier one. What it wears goes over either."""
    rolled, rules, cast = pet.identity, library.book.rules, library.cast
    form, species, whole = _worn(pet, form or pet.form, cast)
    headgear = not whole and any(part.at == "hat" for part in cast.forms[form].costume.values())
    hat = rolled.hat if rolled.hat in cast.hats and not headgear else ""
    if pet.hat and form != "egg" and pet.hat in library.book.almanac.things:
        hat = pet.hat
    warmth = max(
        pet.egg_pats * 4 // rules.care.pats_to_hatch,
        pet.egg_minutes * 3 // rules.growth.egg_minutes,
    )
    return Look(
        form=form,
        # A species from an overlay that is gone for now keeps its name and borrows a body.
        species=species if species in cast.species else next(iter(cast.species)),
        hat=hat,
        colour=rolled.colour if rolled.colour in cast.colours else "",
        shiny=rolled.shiny,
        path=pet.path if pet.path in cast.paths else "",
        aura=bool(pet.path) and identity.at_least(rolled.rarity, "legendary"),
        tier=tiers.tier(world, rules.fitness) if pet is world.pet else "",
        size=min(3, pet.size),
        cracks=min(3, warmth) if form == "egg" else 0,
        whole=whole,
    )


def body_of(look: Look, cast: Cast) -> str:
    """The species or form whose body is drawn."""
    return look.form if cast.forms[look.form].has_own_body(whole=look.whole) else look.species


def emoji_of(look: Look, cast: Cast) -> str:
    form = cast.forms[look.form]
    in_costume = form.costume and not look.whole
    return (not in_costume and form.emoji) or cast.species[look.species].emoji


def face_of(look: Look, cast: Cast) -> str:
    """A form with a body of its own does not borrow its species' ears."""
    return cast.species[look.species].face if body_of(look, cast) == look.species else PLAIN_FACE


def _worn(pet: Pet, form: str, cast: Cast) -> tuple[str, str, bool]:
    """The form and the species to draw, and whether the form is drawn as a whole creature."""
    form = form if form in cast.forms else cast.lineage.neat_teen
    stage = cast.forms[form].stage
    uncostumed = stage == "adult" and not pet.in_costume
    if stage != "egg" and pet.wearing in cast.species:
        if uncostumed:
            return cast.lineage.neat_teen, pet.wearing, False
        # All babies look alike, so one that has chosen a species shows it a stage early.
        return cast.lineage.child if stage == "baby" else form, pet.wearing, False
    if stage != "egg" and pet.wearing in cast.forms:
        return pet.wearing, pet.identity.species, bool(cast.forms[pet.wearing].grid)
    return form, pet.identity.species, uncostumed
