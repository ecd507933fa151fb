"""The pages on the keeper's own health: training and time at the screen."""

from tama.pages.blocks import Block, Drawing, Fact, Note, chart
from tama.sim.rules import FitnessRules, ScreenRules
from tama.sim.state import MINUTE, MINUTES_A_DAY, Pet
from tama.text.spans import Span, cells
from tama.text.words import later, tr
from tama.view.model import FitnessStatus, View
from tama.view.wording import TIER_COLOURS, duration, word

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
    command = "tama fit sync" if training.has_source else "tama fit log / tama fit import"
    refresh = tr("The data is {age} old. Refresh it: {command}", age=age, command=command)
    week = training.week_points
    advice = training.better_goal if status.tier else None
    return [
        vitality(status),
        Fact(tr("7-day points"), f"{week}/{goal}", colour, (week, goal)),
        _four_weeks(training.points, colour, columns),
        Note(refresh, "warning") if training.aged else Fact(tr("Data age"), age),
        *_next_tier(status, week, goal, rules),
        *([Note(goal_advice(advice))] if advice else []),
        *_next_size(pet, rules),
    ]


def goal_advice(goal: int) -> str:
    return tr(
        "You earn about {goal} a week. Try tama config goal {goal}",
        goal=goal,
    )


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


def _four_weeks(points: list[int], colour: str, columns: int) -> Drawing:
    each = 2 if columns >= 2 * len(points) else 1
    points = points[-columns:]
    start, end = tr("{n} days ago", n=len(points) - 1), tr("today")
    axis = start + " " * (len(points) * each - (each - 1) - cells(start + end)) + end
    weeks = (sum(points[day : day + 7]) for day in range(0, len(points), 7))
    words = tr("Weekly points, oldest first: {points}.", points=", ".join(map(str, weeks)))
    return Drawing([*chart(points, 2, colour, each=each), [Span(axis, "dim")]], words)


def _next_tier(status: FitnessStatus, week: int, goal: int, rules: FitnessRules) -> list[Note]:
    if status.tier == "dormant":
        return [Note(tr("Any workout wakes the monitor."))]
    steps = {"wilting": ("healthy", rules.healthy), "healthy": ("thriving", rules.thriving)}
    if status.tier not in steps:
        return []
    tier, start = steps[status.tier]
    needed = -(-start * goal // 100)
    if week >= needed:
        return [Note(tr("Keep this up and it will be {tier}.", tier=word(tier)))]
    text = tr(
        "To be {tier}, hold {points} points a week: {more} more.",
        tier=word(tier),
        points=needed,
        more=needed - week,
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
