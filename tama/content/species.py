"""The cast, as `species.toml` describes it: who there is, and the parts they are drawn from."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tama.sim.rules import Lineage

EYE, HAT, COLLAR, SCREEN = MARKERS = ("@", "^", "+", "=")
"""Characters that name a place in a body's grid, unless its palette gives them a colour."""
PLAIN_FACE = "(•.•)"
Palette = dict[str, str]
Place = Literal[
    "hat", "head", "eyes", "nape", "collar", "back", "tail", "paw", "sides", "ends", "feet"
]
Near = Annotated[int, Meta(ge=-24, le=24)]
Name = Annotated[str, Meta(min_length=1, max_length=24)]


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """A grid that faces right or front. Places that it leaves unmarked are worked out."""

    grid: str = ""
    palette: Palette = {}
    coat: str = ""
    """The letters of the fur, its main tone first. Empty means the commonest letter."""
    accent: str = ""
    """The letters that take the pet's own colour, if its coat should keep the natural one."""
    shiny: str = "#ffcf4d"


class Species(Body, frozen=True, kw_only=True):
    name: Name
    emoji: str
    face: Annotated[str, Meta(pattern=r"^[!-~•]{5}\Z")] = PLAIN_FACE
    """Where there is only a line of text. Each • is an eye, and takes its expression."""
    rarity: Literal["common", "uncommon", "rare", "epic", "legendary", ""] = "common"
    """Empty for a species that is only ever picked."""
    grown: str = ""
    """The grid of the teen, where stretching the child's is not good enough."""
    mini: str = ""
    """The grid of a subagent, where shrinking the child's is not good enough."""
    like: str = ""
    """The form whose body it borrows, in place of a grid."""


class Garment(Struct, frozen=True, forbid_unknown_fields=True):
    """One part of a costume."""

    at: Place
    grid: str
    pin: tuple[Near, Near] | None = None
    """The column and row of the grid that lie on that place. Otherwise, its bottom middle."""
    layer: Literal["front", "back", "behind"] = "front"


class Form(Body, frozen=True, kw_only=True):
    """A costume for the pet's species, a whole creature with a grid of its own, or both."""

    name: Name
    stage: Literal["egg", "baby", "child", "teen", "adult"]
    grams: Annotated[int, Meta(ge=1, le=999)]
    hint: str
    emoji: str = ""
    costume: dict[str, Garment] = {}
    """Put on in order, in the colours of the form's palette or else the cast's."""
    flickers: bool = False

    def has_own_body(self, *, whole: bool) -> bool:
        """`whole` asks for the creature, where there is a costume too."""
        return bool(self.grid) and (whole or not self.costume)


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """A hat or a path's badge. The letters that its palette lacks come from the cast's."""

    name: Name
    grid: str
    palette: Palette = {}
    mark: str = ""
    """A path's symbol in text."""


class Tint(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    colour: str


class Cast(Struct, frozen=True, forbid_unknown_fields=True):
    species: dict[str, Species]
    forms: dict[str, Form]
    lineage: Lineage
    hats: dict[str, Part]
    colours: dict[str, Tint]
    paths: dict[str, Part]
    palette: Palette
    faces: dict[str, str]
    extras: dict[str, str]
