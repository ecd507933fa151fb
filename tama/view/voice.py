"""What the pet says. A quip follows from the pet, the occasion and how often it has come up."""

import time

from tama.content.library import Library
from tama.sim import chance, seasons
from tama.sim.almanac import SEASONS
from tama.sim.life import Happening, latest_pet, situation
from tama.sim.log import Entry
from tama.sim.state import DAY, Personality, World, weekday

MUSING_SECONDS = 240
"""An idle pet has a new thought this often."""
TALES = ("note", "home", "postscript", "long_absence", "postcard", "guest", "neighbour", "hat")
"""The occasions whose lines are in `data/world/`."""


class Voice:
    def __init__(self, world: World, library: Library) -> None:
        self.world = world
        self.library = library
        self.identity = latest_pet(world).identity
        chosen = world.choices.personality
        self.personality: Personality = self.identity.personality if chosen == "own" else chosen

    def say(self, occasion: str, count: int, facts: dict[str, int | str] | None = None) -> str:
        """Each pet goes round a pool in an order of its own, so no line repeats early."""
        lines = self._pools(occasion, str(facts["thing"]) if facts else "").get(self.personality)
        if not lines:
            return ""
        seed = chance.seed_of(self.identity.id + occasion)
        order = sorted(range(len(lines)), key=lambda i: chance.draw(seed, i, chance.QUIP, 1 << 30))
        facts = facts or situation(self.world, self.library.book)
        named = {key: self.library.name_of(str(facts[key])) for key in ("form", "thing")}
        return lines[order[count % len(lines)]].format_map(facts | named)

    def story(self, postcard: str) -> str:
        """What it wrote on the back."""
        facts = situation(self.world, self.library.book, thing=postcard)
        season = postcard.rpartition("-")[2]
        return self.say("home", SEASONS.index(season), facts)

    def _pools(self, occasion: str, thing: str) -> dict[Personality, list[str]]:
        if occasion not in TALES:
            return self.library.quips.get(occasion, {})
        atlas = self.library.atlas()
        if occasion == "home":
            return atlas.stories.get(thing.rpartition("-")[0], {})
        return atlas.tales.get(thing if occasion == "postscript" else occasion, {})

    def comment(self, happening: Happening) -> Entry:
        facts = happening.facts
        return Entry(
            at=happening.at,
            occasion=happening.occasion,
            name=str(facts["name"]),
            form=str(facts["form"]),
            said=self.say(happening.occasion, happening.count, facts),
            n=int(facts["n"]),
            thing=str(facts["thing"]),
            session=happening.session,
        )

    def muse(self) -> str:
        """The thought of the moment: mostly idle, at times about the date or its trait."""
        round_, turn = divmod(self.world.at // MUSING_SECONDS, 3)
        special = ("", self.identity.trait and f"trait_{self.identity.trait}", self._season())[turn]
        return self.say(special, round_) or self.say("idle", round_ * 3 + turn)

    def _season(self) -> str:
        date, day = time.gmtime(self.world.day * DAY), weekday(self.world.day)
        if date.tm_mday == 1:
            return "new_year" if date.tm_mon == 1 else "new_month"
        if day in (0, 4, 5, 6):
            return {0: "monday", 4: "friday"}.get(day, "weekend")
        return "morning" if 5 <= seasons.hour(self.world) < 10 else ""
