"""Loading the pet's world in full, with its words and pictures."""

from tama.base.home import Home
from tama.content.atlas import Atlas
from tama.content.loader import load
from tama.content.world_files import world_sources


def load_atlas(home: Home, language: str = "en") -> Atlas:
    """With its words in the language of that code. What a language lacks stays English."""

    def check(atlas: Atlas) -> None:
        from tama.content.atlas_check import check_atlas
        from tama.content.cast import load_cast

        check_atlas(atlas, load_cast(home))

    return load(home, f"atlas-{language}", Atlas, check, world_sources(home, language))
