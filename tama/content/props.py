"""`data/props.toml`: everything on the stage but the pet. A theme can replace any of it."""

from typing import Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from tama.base.home import Home
from tama.content.loader import load, shipped

EFFECTS = ("confetti", "sparkles")
"""The effects that are not a prop."""
Frames = str | list[str]
"""One grid, or several that play in a loop."""


class Layer(Struct, frozen=True, forbid_unknown_fields=True):
    """A table in which whatever is left out shows the shipped value underneath."""

    def over(self, below: Self | None) -> Self:
        own = {key: value for key, value in asdict(self).items() if value is not None}
        return replace(below, **own) if below else self


class Staging(Layer, frozen=True):
    """What the pet has with it during an act. Both name a prop; the empty name is none."""

    prop: str | None = None
    effect: str | None = None


class Landscape(Layer, frozen=True):
    """The scene, as names of props. What a theme leaves out stays as in the meadow."""

    ground: str | None = None
    obstacles: list[str] | None = None
    plants: list[str] | None = None
    sky: list[str] | None = None


class Props(Struct, frozen=True, forbid_unknown_fields=True):
    palette: dict[str, str]
    props: dict[str, Frames]
    actions: dict[str, Staging]
    scene: Landscape
    seasons: dict[str, Landscape]

    def staged(self, own: dict[str, Staging]) -> dict[str, Staging]:
        """The stock actions under a theme's."""
        return self.actions | {act: each.over(self.actions.get(act)) for act, each in own.items()}

    def colours(self, own: dict[str, str]) -> dict[str, str]:
        """The stock colours under a theme's. A letter serves both cases unless each is given."""
        return both_cases(self.palette) | both_cases(own)


def both_cases(palette: dict[str, str]) -> dict[str, str]:
    return {letter.swapcase(): colour for letter, colour in palette.items()} | palette


def frames_of(frames: Frames) -> list[str]:
    return [frames] if isinstance(frames, str) else frames


def load_props(home: Home) -> Props:
    return load(home, "props", Props, paths=[shipped("props.toml")])
