"""When the pet speaks, and on what topic. The view finds the words.

It answers its keeper every time. Anything else has an allowance for the week, which is no more
than the topic has lines, so that none is heard twice in a week.
"""

from tama.occasions import Occasion
from tama.sim.rules import Rulebook, VoiceRules
from tama.sim.state import DAY, HOUR, MINUTE, Facts, Saying, World

WEEK = 7 * DAY
WORKING_DAYS, WORKING_WEEK = 5, 100 * HOUR
"""From Monday morning to Friday noon."""
MOST_WAITING = 3
MOST_REMEMBERED = 30
"""Times for each topic. A larger allowance than this is no limit at all."""


def topic_of(world: World, book: Rulebook, occasion: str, n: int, thing: str) -> str:
    """A special case of an occasion has lines of its own, under both words."""
    rules = book.rules.voice
    if occasion == Occasion.POSTSCRIPT or (
        occasion == Occasion.KEEPSAKE and thing in book.almanac.keepsakes
    ):
        return f"{occasion} {thing}"
    if occasion == Occasion.HOME:
        return f"home {thing.rpartition('-')[0]}"
    if occasion == Occasion.FIXED and n >= rules.long_fight_runs:
        return "fixed at_last"
    if occasion == Occasion.COMMIT and _first_commit_after_a_holiday(world, rules):
        return "commit after_holiday"
    return occasion


def may_say(world: World, rules: VoiceRules, topic: str) -> bool:
    """Whether the topic has allowance left. Small talk spreads its own over the week."""
    ages = [world.at - at for at in world.speech.week.get(topic, ())]
    weekly = rules.weekly(topic)
    if sum(age < WEEK for age in ages) >= weekly:
        return False
    if topic not in rules.small_talk:
        return True
    daily = -(-weekly // WORKING_DAYS)
    today = [age for age in ages if age < WORKING_WEEK * daily // weekly]
    return len(today) < daily and all(age >= rules.same_topic_minutes * MINUTE for age in today)


def has_the_floor(world: World, rules: VoiceRules, topic: str) -> bool:
    """News is told at once, and a first time is news. Small talk needs a silence and a listener."""
    silence = world.at - world.speech.spoke_at >= rules.pause_minutes * MINUTE
    polite = silence and is_heard(world, rules)
    welcome = polite or topic not in rules.small_talk or topic not in world.said
    return welcome and may_say(world, rules, topic)


def is_heard(world: World, rules: VoiceRules) -> bool:
    return world.at - world.speech.heard_at <= rules.earshot_minutes * MINUTE


def take_turn(world: World, topic: str) -> int:
    """Note that it speaks of this now. Returns how often it has before."""
    speech, count = world.speech, world.said.get(topic, 0)
    world.said[topic] = count + 1
    speech.spoke_at = world.at
    week = {name: [at for at in ats if world.at - at < WEEK] for name, ats in speech.week.items()}
    week[topic] = [*week.get(topic, [])[-MOST_REMEMBERED:], world.at]
    speech.week = {name: ats for name, ats in week.items() if ats}
    return count


def line_up(world: World, rules: VoiceRules, saying: Saying) -> None:
    """Give it a turn on the status line. News that keeps will wait for an absent keeper."""
    speech = world.speech
    current = [each for each in speech.sayings if not 0 < each.until <= world.at]
    if is_heard(world, rules):
        speech.sayings = current
        _schedule(world, rules, saying)
    elif saying.topic.partition(" ")[0] in rules.keeps:
        saying.aside = True
        speech.sayings = [*current, saying][-MOST_WAITING:]


def aside(world: World, rules: VoiceRules, topic: str, facts: Facts) -> None:
    """Say something that no event has caused, and that the log need not keep."""
    line_up(world, rules, Saying(topic, take_turn(world, topic), facts, aside=True))


def greet(world: World, rules: VoiceRules) -> None:
    """The keeper is here: they read what stands on the status line, and hear what has waited."""
    speech, read_by = world.speech, world.at + rules.turn_seconds
    speech.heard_at = world.at
    waiting = [each for each in speech.sayings if not each.at]
    speech.sayings = [each for each in speech.sayings if each.until > world.at]
    for each in speech.sayings:
        each.until = min(each.until, max(read_by, each.at + 2 * rules.turn_seconds))
    for each in waiting:
        _schedule(world, rules, each)


def current(world: World) -> Saying | None:
    """The latest to have had its turn, while it lasts and is still true."""
    begun = [each for each in world.speech.sayings if 0 < each.at <= world.at]
    if not begun or not world.pet or begun[-1].until <= world.at:
        return None
    topic = begun[-1].topic
    answered = topic.startswith("call_") and topic != f"call_{world.pet.calling}"
    mended = topic in ("test_fail", "still_red") and not world.keeper.red_runs
    return None if answered or mended else begun[-1]


def _schedule(world: World, rules: VoiceRules, saying: Saying) -> None:
    sayings = world.speech.sayings
    saying.at = max([world.at, *(each.at + rules.turn_seconds for each in sayings if each.at)])
    passing = saying.topic in rules.small_talk and not saying.aside
    minutes = rules.small_talk_minutes if passing else rules.news_minutes
    saying.until = saying.at + minutes * MINUTE
    sayings.append(saying)
    world.speech.spoke_at = saying.at


def _first_commit_after_a_holiday(world: World, rules: VoiceRules) -> bool:
    """No commit since a gap in the work, even if it has taken some days to get to one."""
    later = world.day
    for page in reversed(world.keeper.pages):
        if page.calls and later - page.day > rules.holiday_days:
            return True
        if page.commits:
            return False
        later = page.day if page.calls else later
    return False
