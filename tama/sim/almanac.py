"""The shape of `data/world/` as the rules need it: ids and numbers, without a word or a picture."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

Season = Literal["spring", "summer", "autumn", "winter"]
Distance = Literal["evening", "weekend", "holiday"]
"""How long the keeper must be away for the pet to get there and back."""
Leaning = Literal["care", "run", "cycle", "swim", "other"]
"""What makes some places likelier for a trip: recent care, or a sport that the keeper has done."""
Spot = Literal["floor", "shelf", "wall", "wallpaper", "panelling", "rug", "curtains", "garland"]
Use = Literal["admire", "play", "listen", "nap", "taste", "ride"]
Weather = Literal["clear", "cloudy", "rain", "snow"]
SEASONS: tuple[Season, ...] = get_args(Season)
DISTANCES: tuple[Distance, ...] = get_args(Distance)
COVERINGS: tuple[Spot, ...] = ("wallpaper", "panelling", "rug", "curtains", "garland")
"""The spots that hold one thing only."""
TRIPS, VISITS = "trips:", "visits:"
"""With a place's or a guest's id after them, these name a total that unlocks things."""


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
    """When a festival is on. Month 0 means the pet's hatch day.

    Most last a week, so that a keeper sees them whichever days they work.
    """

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


def postcard_id(place: str, season: Season) -> str:
    return f"{place}-{season}"


def postcard_of(name: str, almanac: Almanac) -> tuple[str, Season] | None:
    """The place and the season, if that is the id of a postcard."""
    place, _, season = name.rpartition("-")
    return next(((place, s) for s in SEASONS if s == season and place in almanac.places), None)
