"""Loading the ids and numbers of the pet's world.

`atlas_loader.py` reads the same files in full. Each has its own cache, so a command that only moves
time on never pays for the stories and the art.
"""

from tama.base.home import Home
from tama.content.loader import load
from tama.content.world_files import world_sources
from tama.sim.almanac import Almanac


def load_almanac(home: Home) -> Almanac:
    def check(_: Almanac) -> None:
        from tama.content.atlas_loader import load_atlas

        load_atlas(home)

    return load(home, "almanac", Almanac, check, world_sources(home))
