"""A world being lived in: what each rule is handed, and where it reports what happened."""

from msgspec import Struct

from tama.occasions import Occasion
from tama.sim import speech
from tama.sim.events import Event, SessionEvent
from tama.sim.rules import Rulebook
from tama.sim.state import FULL, MINUTE, MINUTES_A_DAY, POINT, Facts, Pet, Saying, Share, World


class Happening(Struct):
    """Something for the log, which the pet may act out and speak of."""

    at: int
    occasion: Occasion
    topic: str
    """Whose lines it says. Empty if it keeps quiet."""
    count: int
    """How often it has spoken of that before."""
    facts: Facts
    event: Event
    """The event that was being folded."""
    by_time: bool = False
    """It came in the minutes before that event, and not from the event itself."""

    @property
    def session(self) -> str:
        return "" if self.by_time else getattr(self.event, "session", "")


class Life:
    """Owns a private world, which the rules change in place."""

    def __init__(self, world: World, book: Rulebook) -> None:
        self.world = world
        self.book = book
        self.rules = book.rules
        self.happenings: list[Happening] = []
        self.event = Event()
        self.share: Share | None = None
        """The totals of the machine that the event came from. None while only time passes."""

    def tell(self, occasion: Occasion, n: int = 0, thing: str = "", topic: str = "") -> None:
        world, rules = self.world, self.rules.voice
        facts = situation(world, self.book, n, thing)
        told = Happening(world.at, occasion, "", 0, facts, self.event, not self.share)
        self.happenings.append(told)
        topic = topic or speech.topic_of(world, self.book, occasion, n, thing)
        asked = not (told.by_time or isinstance(self.event, SessionEvent))
        answer = asked and occasion not in rules.small_talk
        if answer or speech.has_the_floor(world, rules, topic):
            told.topic, told.count = topic, speech.take_turn(world, topic)
            # An answer appears where it was asked for.
            if occasion in rules.keeps or not (answer or occasion in rules.bubble_only):
                speech.line_up(world, rules, Saying(topic, told.count, facts, told.session))

    @property
    def away(self) -> bool:
        return self.world.vacation or self.world.paused

    @property
    def alone(self) -> bool:
        """The agent works with nobody watching."""
        return self.world.at - self.world.present_at > self.rules.time.alone_after_minutes * MINUTE


def latest_pet(world: World) -> Pet:
    """The living pet, or else the one that left last. A world always has one or the other."""
    return world.pet or world.hall[-1]


def base_weight(pet: Pet, book: Rulebook) -> int:
    # A form from an overlay that has since been removed has no base left to compare with.
    return book.grams.get(pet.form, pet.weight)


def overweight(pet: Pet, book: Rulebook) -> bool:
    return pet.weight * 100 > base_weight(pet, book) * book.rules.body.overweight_percent


def level_of(xp: int, book: Rulebook) -> int:
    levels, level = book.rules.levels, 1
    while level < levels.highest and xp >= xp_for(level + 1, book):
        level += 1
    return level


def xp_for(level: int, book: Rulebook) -> int:
    return book.rules.levels.curve * (level - 1) ** 2


def situation(world: World, book: Rulebook, n: int = 0, thing: str = "") -> Facts:
    """The facts that any quip may mention."""
    pet = latest_pet(world)
    return {
        "n": n,
        "thing": thing,
        "name": pet.identity.name,
        "form": pet.form,
        "level": level_of(world.keeper.xp, book),
        "streak": world.keeper.streak,
        "bugs": pet.bugs,
        "weight": pet.weight,
        "days": pet.age // MINUTES_A_DAY,
        "calls": pet.work.calls,
        "commits": pet.work.marks.get("commit", 0),
        "passes": pet.work.marks.get("test_pass", 0),
        "fails": pet.work.marks.get("test_fail", 0),
    }


def nourish(pet: Pet, *, food: int = 0, fun: int = 0) -> None:
    """Move the meters by whole points, up or down."""
    pet.food = max(0, min(FULL, pet.food + food * POINT))
    pet.fun = max(0, min(FULL, pet.fun + fun * POINT))
