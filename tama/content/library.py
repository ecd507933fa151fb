"""All the content that a command needs, loaded together."""

from msgspec import Struct

from tama.base.home import Home
from tama.content.language import Quips, load_language, load_quips
from tama.content.loader import Table, load
from tama.content.rulebook import Shelf, load_rulebook, load_shelf
from tama.content.species import Cast
from tama.sim.rules import Rulebook

OVERLAYS = ("species", "quips", "rules")


class Library(Struct, frozen=True):
    cast: Cast
    shelf: Shelf
    book: Rulebook
    quips: Quips
    texts: dict[str, str]
    """The interface in the same language as the quips."""

    def name_of(self, thing: str) -> str:
        """What people call a form, species, path or keepsake, in their language."""
        for table in (self.cast.forms, self.cast.species, self.cast.paths, self.shelf.keepsakes):
            if thing in table:
                return self.texts.get(table[thing].name, table[thing].name)
        return thing


def load_library(home: Home, language: str) -> Library:
    words = load_language(home, language)
    cast, shelf = load_cast(home), load_shelf(home)
    return Library(
        cast, shelf, load_rulebook(home, cast, shelf), load_quips(home, words), words.texts
    )


def load_cast(home: Home) -> Cast:
    def check(cast: Cast) -> None:
        from tama.content.grids import check_cast

        check_cast(cast)

    return load(home, "species", Cast, check, make_way=_for_own_drawings)


def _for_own_drawings(shipped: Table, overlay: Table) -> None:
    """What a user drew is shown as drawn, and not mixed with a shipped namesake."""

    def drawn(section: str) -> dict[str, Table]:
        entries = overlay.get(section)
        pairs = entries.items() if isinstance(entries, dict) else ()
        return {name: own for name, own in pairs if isinstance(own, dict) and _has_body(own)}

    for name, own in drawn("species").items():
        outside_the_roll = shipped["species"].get(name, {}).get("rarity") == ""
        if outside_the_roll and {"name", "emoji"} <= own.keys():
            del shipped["species"][name]
    for name, own in drawn("forms").items():
        if "costume" not in own:
            shipped["forms"].get(name, {}).pop("costume", None)


def _has_body(entry: Table) -> bool:
    return bool(entry.get("grid") or entry.get("like"))
