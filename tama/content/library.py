"""All the content that a command needs, loaded together."""

import os
from typing import TYPE_CHECKING

from msgspec import Struct

from tama.base.home import Home
from tama.content.cast import load_cast
from tama.content.language import Quips, load_language, load_quips
from tama.content.rulebook import load_rulebook
from tama.content.species import Cast
from tama.occasions import Occasion
from tama.sim.almanac import VISITS, postcard_of
from tama.sim.rules import Rulebook

if TYPE_CHECKING:
    from tama.content.atlas import Atlas

OVERLAYS = ("species", "quips", "rules", "world")


class LazyAtlas:
    """The world's words and art. Most commands need neither, so they load at the first call."""

    def __init__(self, home: Home, language: str) -> None:
        self._home, self._language = home, language
        self._atlas: Atlas | None = None

    def __call__(self) -> "Atlas":
        if not self._atlas:
            from tama.content.atlas_loader import load_atlas

            self._atlas = load_atlas(self._home, self._language)
        return self._atlas


class Library(Struct, frozen=True):
    cast: Cast
    book: Rulebook
    quips: Quips
    texts: dict[str, str]
    """The interface in the same language as the quips."""

    atlas: LazyAtlas

    def name_of(self, thing: str) -> str:
        """What people call a form, species, path, thing, guest or postcard, in their language."""
        almanac, guest = self.book.almanac, thing.removeprefix(VISITS)
        for table in (self.cast.forms, self.cast.species, self.cast.paths):
            if thing in table:
                return self._translated(table[thing].name)
        if guest in almanac.guests:
            return self.atlas().guests[guest].name
        if postcard := postcard_of(thing, almanac):
            return self.atlas().postcard_title(*postcard)
        return self.name_of_thing(thing) if thing and thing in almanac.things else thing

    def name_of_thing(self, thing: str) -> str:
        """For what the keeper owns, whose id a species may share: `snail` is also a keepsake."""
        if thing in self.book.almanac.things:
            return self._translated(self.atlas().things[thing].name)
        return self.name_of(thing)

    def subject_of(self, occasion: str, thing: str) -> str:
        """The name of what an occasion is about."""
        owned = occasion in (Occasion.KEEPSAKE, Occasion.HAT)
        return self.name_of_thing(thing) if owned else self.name_of(thing)

    def _translated(self, name: str) -> str:
        return self.texts.get(name, name)


def overlay_paths(home: Home) -> list[str]:
    return [os.path.join(home.config, f"{name}.toml") for name in OVERLAYS]


def load_library(home: Home, language: str) -> Library:
    words, cast = load_language(home, language), load_cast(home)
    book, quips = load_rulebook(home, cast), load_quips(home, words)
    return Library(cast, book, quips, words.texts, LazyAtlas(home, words.code))
