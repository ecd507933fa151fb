"""The room and the postcards in words, for plain mode and for captions."""

from tama.art.scene import Room
from tama.content.atlas import Atlas
from tama.sim.almanac import TRIPS, VISITS, Season
from tama.text.words import run_on, tr


def thing_name(atlas: Atlas, thing: str) -> str:
    """The keepsakes' names are translated with the interface; the others come translated."""
    return tr(atlas.things[thing].name)


def hint(atlas: Atlas, thing: str) -> str:
    """How it is come by."""
    known = atlas.things[thing]
    if known.hint:
        return tr(known.hint)
    if known.measure.startswith(TRIPS):
        place = atlas.places[known.measure.removeprefix(TRIPS)]
        return tr("From a trip: {place}.", place=place.name)
    if known.measure.startswith(VISITS):
        guest = atlas.guests[known.measure.removeprefix(VISITS)]
        return tr("A present from {guest}.", guest=guest.name)
    return tr("It comes with time.")


def doing(atlas: Atlas, name: str, thing: str) -> str:
    """What the pet of that name does with the thing."""
    known = atlas.things[thing]
    words = known.doing or atlas.uses[known.use].format(thing=thing_name(atlas, thing))
    return tr("{name} {doing}.", name=name, doing=words)


def visiting(atlas: Atlas, guest: str) -> str:
    known = atlas.guests[guest]
    return tr("{guest} is visiting, and {habit}.", guest=known.name, habit=known.habit)


def room_in_words(atlas: Atlas, room: Room, season: Season) -> str:
    """The window, the festival and the things. `doing` and `visiting` say who is there."""
    things, festival = atlas.things, atlas.festivals.get(room.festival)
    names = [thing_name(atlas, thing) for thing in room.things if thing in things]
    outside = {"season": atlas.seasons[season].name, "weather": atlas.weather[room.weather]}
    return run_on(
        tr("Outside it is {season}, and {weather}.", **outside),
        tr("It is {festival}.", festival=festival.name) if festival else "",
        festival.about if festival else "",
        tr("In the room: {things}.", things=tr(", ").join(names))
        if names
        else tr("The room is bare."),
    )
