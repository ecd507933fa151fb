"""The pages on the keeper's own health: training and time at the screen."""

from tama.pages.blocks import Block, Drawing, Fact, Note, chart
from tama.sim.rules import FitnessRules, ScreenRules
from tama.sim.state import MINUTE, MINUTES_A_DAY, Pet
from tama.text.spans import Span, cells
from tama.text.words import later, tr
from tama.view.model import FitnessStatus, View
from tama.view.wording import duration, word

TIER_COLOURS = {"thriving": "good", "healthy": "info", "wilting": "warning", "dormant": "dim"}
_DEBT_BANDS = (
    (later("Rested. Nothing to repay."), "good"),
    (later("A break would do you good."), "warning"),
    (later("Time for a proper break."), "warning"),
    (later("Please step away for a while."), "bad"),
)


def vitality(status: FitnessStatus) -> Fact:
    if status.tier is None or status.vitality is None:
        return Fact(tr("Vitality"), tr("no data"), "dim")
    text = f"{status.vitality} {word(status.tier)}"
    return Fact(tr("Vitality"), text, TIER_COLOURS[status.tier], (status.vitality, 100))


def fitness(view: View, pet: Pet, rules: FitnessRules, columns: int) -> list[Block]:
    """No page at all for someone who has given no data."""
    status, training, goal = view.status.fitness, view.training, view.settings.goal
    if not status or not training:
        return []
    colour, age = TIER_COLOURS.get(status.tier or "", "dim"), duration(training.data_age // MINUTE)
    refresh = tr("The data is {age} old. Refresh it: tama fit sync, or tama fit import", age=age)
    return [
        vitality(status),
        Fact(tr("7-day load"), f"{status.load_7d}/{goal}", colour, (status.load_7d, goal)),
        _four_weeks(training.loads, colour, columns),
        Note(refresh, "warning") if training.aged else Fact(tr("Data age"), age),
        *_next_tier(status, goal, rules),
        *_next_size(pet, rules),
    ]


def screen_time(view: View, rules: ScreenRules) -> list[Block]:
    screen, nag = view.status.screen, rules.nags[view.settings.nag]
    debt = int(screen.debt)
    verdict, colour = _DEBT_BANDS[sum(debt >= start for start in rules.bands)]
    if 0 < debt < rules.bands[0]:
        verdict = later("A little debt; a break clears it.")
    session = duration(screen.session_minutes) if screen.session_minutes else tr("on a break")
    return [
        Fact(tr("Session"), session),
        Fact(tr("Debt"), f"{debt}/100", colour, (debt, 100)),
        Fact(tr("Nudge at"), duration(nag.after_minutes)),
        *([Fact(tr("Snoozed"), duration(view.snooze_minutes))] if view.snooze_minutes else []),
        Note(tr(verdict), colour),
        Note(tr("Been outside? tama outdoor 20"), "dim"),
    ]


def _four_weeks(loads: list[int], colour: str, columns: int) -> Drawing:
    each = 2 if columns >= 2 * len(loads) else 1
    loads = loads[-columns:]
    start, end = tr("{n} days ago", n=len(loads) - 1), tr("today")
    axis = start + " " * (len(loads) * each - (each - 1) - cells(start + end)) + end
    weeks = (sum(loads[day : day + 7]) for day in range(0, len(loads), 7))
    words = tr("Weekly load, oldest first: {loads}.", loads=", ".join(map(str, weeks)))
    return Drawing([*chart(loads, 2, colour, each=each), [Span(axis, "dim")]], words)


def _next_tier(status: FitnessStatus, goal: int, rules: FitnessRules) -> list[Note]:
    if status.tier == "dormant":
        return [Note(tr("Any workout wakes the monitor."))]
    steps = {"wilting": ("healthy", rules.healthy), "healthy": ("thriving", rules.thriving)}
    if status.tier not in steps:
        return []
    tier, start = steps[status.tier]
    load = -(-start * goal // 100)
    if status.load_7d >= load:
        return [Note(tr("Keep this up and it will be {tier}.", tier=word(tier)))]
    text = tr(
        "To be {tier}, hold a 7-day load of {load}: {more} more.",
        tier=word(tier),
        load=load,
        more=load - status.load_7d,
    )
    return [Note(text)]


def _next_size(pet: Pet, rules: FitnessRules) -> list[Note]:
    if pet.size >= len(rules.growth):
        return []
    step = rules.growth[pet.size]
    text = tr(
        "Next size: healthy days {n}/{needed}, age {days}/{days_needed} days.",
        n=min(len(pet.healthy_days), step.healthy_days),
        needed=step.healthy_days,
        days=min(pet.age // MINUTES_A_DAY, step.days),
        days_needed=step.days,
    )
    return [Note(text, "dim")]
