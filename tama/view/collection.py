"""The album's six parts: what there is to collect, and what the keeper has of it."""

from tama.content.library import Library
from tama.sim.almanac import SEASONS, postcard_id
from tama.sim.state import World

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


def hats(world: World, library: Library) -> list[str]:
    """The things that the pet could put on."""
    things = library.book.almanac.things
    return [name for name in world.keeper.keepsakes if name in things and things[name].worn]
