"""The pet's world in full: `data/world/` with its words and pictures."""

from typing import Annotated

from msgspec import Meta, Struct

from tama.content.props import both_cases
from tama.content.species import Name, Palette
from tama.sim.almanac import Dates, Lure, Prize, Route, Season, Use, Weather
from tama.sim.state import Personality
from tama.text.words import tr

Voices = dict[Personality, list[str]]
Coordinate = Annotated[int, Meta(ge=-60, le=120)]
Placing = tuple[str, Coordinate, Coordinate]
"""A part, the column of its middle, and the row that it stands on."""
LARGEST = {
    "floor": (16, 16),
    "shelf": (9, 9),
    "wall": (9, 9),
    "wallpaper": (16, 16),
    "panelling": (16, 8),
    "garland": (32, 4),
    "rug": (16, 4),
    "curtains": (5, 16),
}
POSTCARD = (60, 36)


class Place(Route, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    view: str
    """What the postcard shows, for plain mode."""
    scene: list[Placing]
    """From the back to the front."""
    pet: tuple[int, int] = (13, 34)
    sky: str = ""
    """One of `skies`, in place of the season's."""
    sheltered: bool = False
    """Nothing falls here, and no snow settles."""


class Thing(Prize, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A keepsake, find, memento or furnishing."""

    name: Name
    grid: str
    hint: str = ""
    use: Use = "admire"
    glows: bool = False
    doing: str = ""
    """What the pet does with it, after its name. Empty takes the words of the `use`."""


class Guest(Lure, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Its id is the species or adult form whose body it has."""

    name: Name
    habit: str
    manner: Use = "admire"
    hat: str = ""
    """Tells it from another guest with the same body."""


class Festival(Dates, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    about: str
    garland: str
    ornament: str


class Climate(Struct, frozen=True, forbid_unknown_fields=True):
    """How a season looks. `stamp` and `token` name parts; `falling` is letters of the palette."""

    name: Name
    palette: Palette
    stamp: str
    token: str
    falling: str = ""
    snowy: bool = False


class Atlas(Struct, frozen=True, forbid_unknown_fields=True):
    palette: Palette
    seasons: dict[Season, Climate]
    skies: dict[str, tuple[str, str]]
    parts: dict[str, str]
    halves: dict[str, str]
    strips: dict[str, str]
    places: dict[str, Place]
    stories: dict[str, Voices]
    tales: dict[str, Voices]
    keepsakes: dict[str, Thing]
    finds: dict[str, Thing]
    mementos: dict[str, Thing]
    furnishings: dict[str, Thing]
    guests: dict[str, Guest]
    festivals: dict[str, Festival]
    uses: dict[Use, str]
    weather: dict[Weather, str]

    @property
    def things(self) -> dict[str, Thing]:
        return self.keepsakes | self.finds | self.mementos | self.furnishings

    def postcard_title(self, place: str, season: Season) -> str:
        where, when = self.places[place].name, self.seasons[season].name
        return tr("{place} in {season}", place=where, season=when)

    def colours(self, season: Season = "summer") -> Palette:
        return both_cases(self.palette | self.seasons[season].palette)
