"""The pet's own life at this moment: its room, its guest, and its note while it is out."""

from typing import TYPE_CHECKING

from tama.art.scene import Look, Room, Visitor
from tama.content.library import Library
from tama.content.species import Cast
from tama.sim import chance, room, seasons, trips
from tama.sim.almanac import COVERINGS, VISITS
from tama.sim.life import latest_pet, situation
from tama.sim.state import World
from tama.text.words import tr
from tama.view.looks import look_of
from tama.view.model import HomeLife
from tama.view.voice import Voice

if TYPE_CHECKING:
    from tama.content.atlas import Atlas

PASTIME_SECONDS = 20
"""An idle pet spends this long with one of its things, and as long again without."""


def home_life(world: World, library: Library, *, idle: bool) -> HomeLife:
    pet, almanac = latest_pet(world), library.book.almanac
    things, using = room.things(world.keeper, almanac), ""
    turn, pause = divmod(world.at // PASTIME_SECONDS, 2)
    if idle and not pause and pet.stage != "egg":
        known = almanac.things
        toys = [thing for thing in things if known[thing].spot not in COVERINGS]
        using = chance.pick(0, turn, chance.PASTIME, toys or [""])
    visitor, guest_name = _visitor(world, library)
    festival = seasons.festival(world, almanac) if pet.stage != "egg" else ""
    note = news = doing = ""
    if pet.trip:
        facts = situation(world, library.book)
        note = Voice(world, library).say("note", world.said.get("note", 1) - 1, facts)
        place = library.atlas().places.get(trips.place_at(pet.trip, world.at))
        news = tr("Gone to {place}", place=place.name) if place else ""
    elif visitor:
        news = tr("{guest} is visiting", guest=guest_name)
    elif festival:
        news = tr("Festival: {name}", name=library.atlas().festivals[festival].name)
    if using:
        from tama.view import world_words

        doing = world_words.doing(library.atlas(), pet.identity.name, using)
    hour, weather = seasons.hour(world), seasons.weather(world)
    return HomeLife(Room(tuple(things), hour, weather, festival, visitor, using), note, news, doing)


def guest(name: str, cast: Cast, atlas: "Atlas") -> Visitor:
    known = atlas.guests[name]
    form, species = ("", name) if name in cast.species else (name, "")
    return Visitor(Look(form, species, hat=known.hat, whole=bool(form)), known.manner)


def _visitor(world: World, library: Library) -> tuple[Visitor | None, str]:
    """With its name."""
    who = room.guest(world, library.book)
    if who in library.book.almanac.guests:
        return guest(who, library.cast, library.atlas()), library.name_of(VISITS + who)
    for neighbour in world.hall:
        if neighbour.uid == who:
            return Visitor(look_of(neighbour, world, library)), neighbour.identity.name
    return None, ""
