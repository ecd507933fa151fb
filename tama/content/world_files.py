"""The files that the almanac and the atlas are both read from."""

import os

from tama.base.home import Home
from tama.content.loader import shipped

_FILES = ("palette", "places", "parts", "stories", "finds", "guests", "home")


def world_sources(home: Home, language: str = "en") -> list[str]:
    """The shipped tables, a language's words over them, and the user's `world.toml` on top."""
    tables = [shipped("world", f"{name}.toml") for name in (*_FILES, language)]
    return [shipped("keepsakes.toml"), *tables, os.path.join(home.config, "world.toml")]
