"""`data/props.toml`: everything on the stage but the pet. A theme can replace any of it."""

from msgspec import Struct

from tama.content.loader import load, shipped
from tama.home import Home

Frames = str | list[str]
"""One grid, or several that play in a loop."""


class Staging(Struct, frozen=True, forbid_unknown_fields=True):
    """What the pet has with it during an act. Both name a prop; the empty name is none."""

    prop: str | None = None
    effect: str | None = None


class Landscape(Struct, frozen=True, forbid_unknown_fields=True):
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


def frames_of(frames: Frames) -> list[str]:
    return [frames] if isinstance(frames, str) else frames


def load_props(home: Home) -> Props:
    return load(home, "props", Props, paths=[shipped("props.toml")])
