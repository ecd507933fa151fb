"""The pet's room: what stands in it, and who drops by."""

from tama.occasions import Occasion
from tama.sim import chance, keeper
from tama.sim.almanac import VISITS, Almanac
from tama.sim.events import Arrange
from tama.sim.life import Life
from tama.sim.rules import Rulebook
from tama.sim.state import MINUTE, Keeper, Pet, Stay, World


def things(person: Keeper, almanac: Almanac) -> list[str]:
    """All that is out of the cupboard: the keeper's favourites, and then the newest first."""
    known, owned = almanac.things, person.keepsakes
    newest = sorted(owned, key=lambda thing: (-owned[thing], thing))
    wanted = dict.fromkeys((*person.favourites, *newest))
    return [t for t in wanted if t in known and t in owned and t not in person.cupboard]


def arrange(life: Life, wish: Arrange) -> None:
    person, thing = life.world.keeper, wish.thing
    if not thing:
        person.favourites, person.cupboard = [], []
        return
    person.favourites = [other for other in person.favourites if other != thing]
    person.cupboard = [other for other in person.cupboard if other != thing]
    (person.favourites if wish.shown else person.cupboard).insert(0, thing)


def answer_the_door(life: Life, pet: Pet) -> None:
    """When the keeper comes back from a break, a guest may arrive: at most one a day.

    The break that it takes is drawn once a day, so many short breaks gain nothing over one.
    """
    world, rules = life.world, life.rules.guests
    if pet.quiet < min(rules.break_minutes) or (world.guest and world.guest.day >= world.day):
        return
    seed = chance.seed_of(pet.identity.id)
    if pet.quiet < chance.between(seed, world.day, chance.KNOCK, rules.break_minutes):
        return
    neighbours = [each for each in world.hall if each.hatched_at]
    if neighbours and chance.draw(seed, world.day, chance.NEIGHBOUR, rules.neighbour_one_in) == 0:
        neighbour = chance.pick(seed, world.day, chance.GUEST, neighbours)
        world.guest = Stay(neighbour.uid, world.at, world.day)
        life.tell(Occasion.NEIGHBOUR, thing=neighbour.identity.name)
    elif drawn := _drawn(life, pet):
        guest = chance.pick(seed, world.day, chance.GUEST, drawn)
        world.guest = Stay(guest, world.at, world.day)
        life.tell(Occasion.GUEST, thing=VISITS + guest)
        keeper.give(life, "visitors", guest)
        keeper.tick(life, VISITS + guest)


def guest(world: World, book: Rulebook) -> str:
    """Who is there now: a guest's id, a neighbour's `uid`, or nobody."""
    stay, seconds = world.guest, book.rules.guests.stay_minutes * MINUTE
    return stay.who if stay and world.pet and world.at - stay.since < seconds else ""


def _drawn(life: Life, pet: Pet) -> list[str]:
    almanac = life.book.almanac
    shown = set(things(life.world.keeper, almanac))
    return [
        name
        for name, lure in almanac.guests.items()
        if name != pet.identity.species and (not lure.drawn_by or shown.intersection(lure.drawn_by))
    ]
