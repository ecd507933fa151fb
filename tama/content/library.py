"""All the content that a command needs, loaded together."""

from msgspec import Struct

from tama.base.home import Home
from tama.content.language import Quips, load_quips, use_language
from tama.content.rulebook import Shelf, load_rulebook, load_shelf
from tama.content.species import Cast, load_cast
from tama.sim.rules import Rulebook
from tama.text.words import tr

OVERLAYS = ("species", "quips", "rules")


class Library(Struct, frozen=True):
    cast: Cast
    shelf: Shelf
    book: Rulebook
    quips: Quips

    def name_of(self, thing: str) -> str:
        """What people call a form, species, path or keepsake, in their language."""
        for table in (self.cast.forms, self.cast.species, self.cast.paths, self.shelf.keepsakes):
            if thing in table:
                return tr(table[thing].name)
        return thing


def load_library(home: Home, language: str) -> Library:
    quips = load_quips(home, use_language(home, language))
    cast, shelf = load_cast(home), load_shelf(home)
    return Library(cast, shelf, load_rulebook(home, cast, shelf), quips)
