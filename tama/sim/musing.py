"""What the pet brings up by itself, and what it says when it is asked to talk."""

from tama.occasions import Occasion
from tama.sim import seasons, speech, topics
from tama.sim.life import Life, situation
from tama.sim.state import MINUTE, Pet
from tama.sim.topics import Topics

SECOND_THOUGHT_MINUTES = 10


def begin_the_day(life: Life, pet: Pet) -> None:
    """The first prompt of a day is met with a memory, or else with a word on the date."""
    world, rules = life.world, life.rules.voice
    # Work that runs past midnight is not yet tomorrow.
    new_day = world.speech.greeted < world.day and seasons.hour(world) >= 5
    if new_day and _is_at_ease(pet):
        world.speech.greeted = world.day
        _bring_up(life, topics.memories(world, rules) | topics.the_date(world))


def pass_minute(life: Life, pet: Pet) -> None:
    """A long silence in company gets a thought."""
    world, rules = life.world, life.rules.voice
    silence = (world.at - world.speech.spoke_at) // MINUTE - rules.musing_minutes
    # With nothing left to say, it would otherwise search its diary every minute.
    due = silence >= 0 and silence % SECOND_THOUGHT_MINUTES == 0
    if due and speech.is_heard(world, rules) and _is_at_ease(pet):
        _bring_up(life, _stalest_first(life, topics.musings(world, pet, rules)))


def talk(life: Life, pet: Pet) -> None:
    """Of what it needs, or else of whatever it has left unsaid for longest."""
    world, rules = life.world, life.rules.voice
    if pet.sleep or pet.calling:
        life.tell(Occasion.TALK, topic="sleep_talk" if pet.sleep else f"call_{pet.calling}")
        return
    known = topics.memories(world, rules) | topics.musings(world, pet, rules)
    week = world.speech.week
    unspent = {t: n for t, n in known.items() if len(week.get(t, ())) < rules.weekly(t)}
    topic, n = next(iter(_stalest_first(life, unspent).items()), ("idle", 0))
    life.tell(Occasion.TALK, n=n, topic=topic)


def _is_at_ease(pet: Pet) -> bool:
    return pet.stage != "egg" and not pet.sleep and not pet.calling


def _stalest_first(life: Life, choices: Topics) -> Topics:
    week = life.world.speech.week
    return dict(sorted(choices.items(), key=lambda choice: week.get(choice[0], [0])[-1]))


def _bring_up(life: Life, choices: Topics) -> None:
    world, rules = life.world, life.rules.voice
    for topic, n in choices.items():
        if speech.may_say(world, rules, topic):
            speech.aside(world, rules, topic, situation(world, life.book, n))
            return
