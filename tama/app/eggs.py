"""Making the event that lays an egg: its id, its roll, and what the keeper chose instead."""

import os
from collections.abc import Sequence

from tama.base.errors import TamaError
from tama.content.library import Library
from tama.sim.events import Egg
from tama.sim.identity import Pools, roll
from tama.sim.state import Identity, World
from tama.text.safe import clean
from tama.text.spans import cells
from tama.text.words import tr

NAME_CELLS = 24


def next_identity(library: Library, world: World | None, seed: str | None = None) -> Identity:
    """Without a seed it is luck. A shared pet would give away whatever it was rolled from."""
    import hashlib

    taken: list[str] = []
    if seed is None:
        taken = [pet.identity.name for pet in world.everyone] if world else []
        seed = os.environ.get("TAMA_SEED") or os.urandom(16).hex()
        seed += f"#{world.generation + 1}" if world else ""
    pet_id = hashlib.sha256(seed.encode(errors="surrogateescape")).hexdigest()
    return roll_identity(library, pet_id, taken)


def roll_identity(library: Library, pet_id: str, names_taken: Sequence[str] = ()) -> Identity:
    cast = library.cast
    rarities = {name: str(species.rarity) for name, species in cast.species.items()}
    pools = Pools(rarities, list(cast.hats), list(cast.colours))
    return roll(pet_id, library.book.rules.identity, pools, names_taken)


def egg(identity: Identity, wearing: str = "") -> Egg:
    return Egg(os.urandom(6).hex(), identity, wearing)


def checked_name(typed: str) -> str:
    name = " ".join(clean(typed).split())
    if not cells(name):
        raise TamaError(tr("A name needs at least one visible character"))
    if cells(name) > NAME_CELLS or len(name) > 4 * NAME_CELLS:
        raise TamaError(tr("A name can be at most {limit} columns wide", limit=NAME_CELLS))
    return name
