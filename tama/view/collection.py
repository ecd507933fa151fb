"""The album's six parts: what there is to collect, and what the keeper has of it."""

from tama.content.library import Library
from tama.sim.almanac import SEASONS, postcard_id
from tama.sim.events import Event, Hat, Wear
from tama.sim.state import World
from tama.view.status import instant

_GIFTS = {"forms": "looks", "species": "looks", "finds": "keepsakes"}
"""Where a part is kept among the keeper's gifts, if not under its own name."""


def everything(library: Library) -> dict[str, list[str]]:
    cast, almanac = library.cast, library.book.almanac
    return {
        "forms": [*cast.forms],
        "species": [*cast.species],
        "keepsakes": [*almanac.keepsakes, *almanac.mementos, *almanac.furnishings],
        "postcards": [postcard_id(place, season) for place in almanac.places for season in SEASONS],
        "finds": [*almanac.finds],
        "visitors": [*almanac.guests],
    }


def collected(world: World, library: Library) -> dict[str, dict[str, int]]:
    """Each with the time that it came, oldest first."""
    album = {}
    for part, known in everything(library).items():
        owned = world.keeper.gifts.get(_GIFTS.get(part, part), {})
        dated = sorted((owned[name], name) for name in known if name in owned)
        album[part] = {name: at for at, name in dated}
    return album


def dated(world: World, library: Library) -> dict[str, list[dict[str, str]]]:
    """`tama album --json`, which is a public contract: add, but never change."""
    return {
        part: [{"id": name, "at": instant(at)} for name, at in owned.items()]
        for part, owned in collected(world, library).items()
    }


def wardrobe(world: World, library: Library) -> list[str]:
    """What the pet could put on: the keeper's hats, the forms in the album, and any species."""
    things, cast = library.book.almanac.things, library.cast
    hats = [name for name in world.keeper.keepsakes if name in things and things[name].worn]
    forms = [form for form in world.keeper.album if form in cast.forms and form != "egg"]
    return [*hats, *forms, *cast.species]


def dressing(item: str, library: Library) -> list[Event]:
    """The events that put on something from the wardrobe. The empty name takes everything off."""
    if not item:
        return [Hat(""), Wear("")]
    return [Hat(item) if item in library.book.almanac.things else Wear(item)]
