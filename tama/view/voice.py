"""The words of what the pet says. They follow from the pet, the topic and how often it came up."""

from functools import lru_cache

from tama.content.library import Library
from tama.occasions import TALES, Occasion
from tama.sim import chance
from tama.sim.almanac import SEASONS
from tama.sim.life import Happening, latest_pet, situation
from tama.sim.log import Entry
from tama.sim.state import HOUR, Facts, Personality, Saying, World
from tama.text.words import legible
from tama.view.model import Remark


class Voice:
    def __init__(self, world: World, library: Library) -> None:
        self.world = world
        self.library = library
        self.identity = latest_pet(world).identity
        chosen = world.choices.personality
        self.personality: Personality = self.identity.personality if chosen == "own" else chosen

    def say(self, topic: str, count: int, facts: Facts | None = None) -> str:
        if not (lines := self.lines(topic)):
            return ""
        facts = facts or situation(self.world, self.library.book)
        named = {
            "form": self.library.name_of(str(facts["form"])),
            "thing": self.library.subject_of(topic.partition(" ")[0], str(facts["thing"])),
        }
        weekly = self.library.book.rules.voice.weekly(topic)
        line = lines[_place(self.identity.id + topic, count, len(lines), weekly)]
        return line.format_map(facts | named)

    def story(self, postcard: str) -> str:
        """What it wrote on the back."""
        facts = situation(self.world, self.library.book, thing=postcard)
        place, _, season = postcard.rpartition("-")
        return self.say(f"home {place}", SEASONS.index(season), facts)

    def lines(self, topic: str) -> list[str]:
        """A special case without lines of its own has its occasion's."""
        occasion, _, case = topic.partition(" ")
        if occasion not in TALES:
            pools = self.library.quips.get(occasion, {}) | self.library.quips.get(topic, {})
        elif occasion == Occasion.HOME:
            pools = self.library.atlas().stories.get(case, {})
        else:
            pools = self.library.atlas().tales.get(case or occasion, {})
        return pools.get(self.personality, [])

    def comment(self, happening: Happening) -> Entry:
        facts = happening.facts
        return Entry(
            at=happening.at,
            occasion=happening.occasion,
            name=str(facts["name"]),
            form=str(facts["form"]),
            said=self.say(happening.topic, happening.count, facts),
            n=int(facts["n"]),
            thing=str(facts["thing"]),
            session=happening.session,
        )

    def repeat(self, saying: Saying) -> Remark:
        """Its `thing` is the place that a story is about, since the line alone does not say."""
        said = self.say(saying.topic, saying.count, saying.facts)
        occasion, _, case = saying.topic.partition(" ")
        place = self.library.atlas().places[case].name if said and occasion == Occasion.HOME else ""
        return Remark(saying.at, occasion, said if legible(said) else "", thing=place)

    def muse(self) -> str:
        """The thought of the hour, for a page that always has one."""
        return self.say("idle", self.world.at // HOUR)


@lru_cache(8)
def _place(key: str, count: int, size: int, weekly: int) -> int:
    """Each pet has an order of its own, and each round stirs it a little.

    A line moves only among so few neighbours that the week's allowance comes between two
    hearings of it.
    """
    seed, (round_, turn) = chance.seed_of(key), divmod(count, size)
    spare = max(0, size - weekly)

    def lot(line: int, round_: int) -> int:
        return chance.draw(seed, round_ * size + line, chance.QUIP, 1 << 30)

    order = sorted(range(size), key=lambda line: lot(line, 0))
    first = turn - turn % (spare + 1)
    neighbours = sorted(order[first : first + spare + 1], key=lambda line: lot(line, round_))
    return neighbours[turn - first]
