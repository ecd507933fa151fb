"""Loading the ids and numbers of the pet's world.

`atlas.py` reads the same files in full. Each has its own cache, so a command that only moves
time on never pays for the stories and the art.
"""

import os

from tama.base.home import Home
from tama.content.loader import load, shipped
from tama.sim.almanac import Almanac

_FILES = ("palette", "places", "parts", "stories", "finds", "guests", "home")


def sources(home: Home, language: str = "en") -> list[str]:
    """The shipped tables, a language's words over them, and the user's `world.toml` on top."""
    tables = [shipped("world", f"{name}.toml") for name in (*_FILES, language)]
    return [shipped("keepsakes.toml"), *tables, os.path.join(home.config, "world.toml")]


def load_almanac(home: Home) -> Almanac:
    def check(_: Almanac) -> None:
        from tama.content.atlas import load_atlas

        load_atlas(home)

    return load(home, "almanac", Almanac, check, sources(home))
