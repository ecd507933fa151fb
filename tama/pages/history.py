"""The hall of fame."""

from tama.content.library import Library
from tama.pages.blocks import GAP, Block, Fact, Note, heading
from tama.pages.stats.pet import kind, tally
from tama.sim.state import Pet, World
from tama.text.words import later, tr
from tama.view.dates import date_of, time_of
from tama.view.looks import emoji_of, look_of
from tama.view.status import work_of
from tama.view.wording import duration

_DEPARTURES = {
    "cloud": later("left for the cloud"),
    "retired": later("retired"),
    "swapped": later("made room for another"),
    "import": later("made room for a pet from elsewhere"),
}


def history(world: World, library: Library, columns: int, *, plain: bool = False) -> list[Block]:
    """Numbered as `tama recall` takes them."""
    if not world.hall:
        return [Note(tr("The hall of fame is empty. A pet that leaves or retires waits here."))]
    blocks: list[Block] = []
    for number, pet in enumerate(world.hall, 1):
        emoji = emoji_of(look_of(pet, world, library), library.cast)
        title = f"{number}. {pet.identity.name}" + ("" if plain else f" {emoji}")
        blocks += [heading(title, columns), *_record(pet, library), *_copy(pet, world), GAP]
    return [*blocks, Note(tr("Bring one home, by name or number: tama recall 1"), "dim")]


def _record(pet: Pet, library: Library) -> list[Fact]:
    work = work_of(pet)
    watched = tally(work.calls, work.tests_passed, work.commits)
    form = tr(
        "{form}, {kind}",
        form=library.name_of(pet.form),
        kind=kind(pet.identity, library.name_of(pet.identity.species)),
    )
    return [
        Fact(tr("Form"), form),
        Fact(tr("Age"), duration(pet.age)),
        Fact(tr("Work"), watched),
        Fact(
            date_of(pet.hatched_at or pet.laid_at), tr("hatched") if pet.hatched_at else tr("laid")
        ),
        *(Fact(date_of(left.at), tr(_DEPARTURES[left.reason])) for left in pet.departures),
    ]


def _copy(pet: Pet, world: World) -> list[Fact]:
    """An import in tama 1.0.0 could leave several of one pet, with one name and one birthday."""
    egg = pet.identity.stats, pet.laid_at
    copies = [each for each in world.everyone if (each.identity.stats, each.laid_at) == egg]
    if len(copies) < 2:
        return []
    copies.sort(key=lambda each: (each.work.calls, each.age), reverse=True)
    which = tr(
        "{place} of {count}, by most work; here since {time}",
        place=copies.index(pet) + 1,
        count=len(copies),
        time=time_of(pet.departures[-1].at),
    )
    return [Fact(tr("Copy"), which)]
