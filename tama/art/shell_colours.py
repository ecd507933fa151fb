"""The colours of the egg-shaped shell, shared by the device and its SVG."""

from msgspec import Struct


class Plastic(Struct, frozen=True):
    body: str
    light: str
    """Where the light falls."""
    shade: str
    button: str
    ink: str
    """Lettering that reads on the body."""


SHELLS = {
    "coral": Plastic("#ff8a80", "#ffc1b5", "#d95a62", "#fff3dc", "#5c1f2b"),
    "mint": Plastic("#74d9b0", "#bdf2da", "#3aa585", "#fffbe6", "#12463a"),
    "grape": Plastic("#ae8cf0", "#d6c4fb", "#7c5bc7", "#ffe9a8", "#2c1a5a"),
    "sky": Plastic("#78bdf5", "#c0e2fc", "#4488cf", "#fff6e0", "#12365e"),
    "banana": Plastic("#ffd95e", "#fff0b0", "#dba52b", "#ff8a80", "#59400a"),
    "ink": Plastic("#3d4357", "#69728f", "#23273a", "#ff8a80", "#eef0f8"),
}
