"""The pet's world as the simulation needs it: ids and numbers, without a word or a picture.

`atlas.py` reads the same files in full. Each has its own cache, so a command that only moves
time on never pays for the stories and the art.
"""

import os
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from tama.base.home import Home
from tama.content.loader import load, shipped

Season = Literal["spring", "summer", "autumn", "winter"]
Distance = Literal["evening", "weekend", "holiday"]
"""How long the keeper must be away for the pet to get there and back."""
Leaning = Literal["care", "run", "cycle", "swim", "other"]
"""Good care, or a sport that the keeper has lately done."""
Spot = Literal["floor", "shelf", "wall", "wallpaper", "panelling", "rug", "curtains", "garland"]
Use = Literal["admire", "play", "listen", "nap", "taste", "ride"]
Weather = Literal["clear", "cloudy", "rain", "snow"]
SEASONS: tuple[Season, ...] = get_args(Season)
TRIPS, VISITS = "trips:", "visits:"
"""With a place's or a guest's id after them, these name a total that unlocks things."""
_FILES = ("palette", "places", "parts", "stories", "finds", "guests", "home")


class Route(Struct, frozen=True, kw_only=True):
    distance: Distance
    favoured_by: tuple[Leaning, ...] = ()


class Prize(Struct, frozen=True, kw_only=True):
    """Given once, when the keeper's total called `measure` reaches `at`."""

    measure: str
    at: Annotated[int, Meta(ge=1)] = 1
    spot: Spot = "shelf"
    worn: bool = False


class Lure(Struct, frozen=True, kw_only=True):
    """Any one of these things draws the guest. One that lists none comes to any room."""

    drawn_by: tuple[str, ...] = ()


class Dates(Struct, frozen=True, kw_only=True):
    """Month 0 counts from the pet's hatch day. A week is the usual, so that no weekday loses."""

    month: Annotated[int, Meta(ge=0, le=12)]
    day: Annotated[int, Meta(ge=1, le=28)] = 1
    days: Annotated[int, Meta(ge=1, le=28)] = 7


class Almanac(Struct, frozen=True):
    places: dict[str, Route]
    guests: dict[str, Lure]
    festivals: dict[str, Dates]
    keepsakes: dict[str, Prize]
    finds: dict[str, Prize]
    mementos: dict[str, Prize]
    furnishings: dict[str, Prize]

    @property
    def things(self) -> dict[str, Prize]:
        return self.keepsakes | self.finds | self.mementos | self.furnishings


def sources(home: Home, language: str = "en") -> list[str]:
    """The shipped tables, a language's words over them, and the user's `world.toml` on top."""
    tables = [shipped("world", f"{name}.toml") for name in (*_FILES, language)]
    return [shipped("keepsakes.toml"), *tables, os.path.join(home.config, "world.toml")]


def load_almanac(home: Home) -> Almanac:
    def check(_: Almanac) -> None:
        from tama.content.atlas import load_atlas

        load_atlas(home)

    return load(home, "almanac", Almanac, check, sources(home))
