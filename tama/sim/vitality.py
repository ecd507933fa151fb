"""Vitality: a pure function of the workouts and the covered days."""

from collections import Counter
from collections.abc import Sequence, Set

from msgspec import Struct
from msgspec.structs import replace

from tama.sim.rules import FitnessRules
from tama.sim.state import MINUTE, Outing, Reading
from tama.sim.tiers import tier_at

WEEK = 7
CHART_DAYS = 28
HEALTHY_DAYS_KEPT = 400
FORGIVEN_AFTER_DAYS = 60
POINT = 1000
TENTHS = 10
GOAL_STEP, HIGHEST_GOAL = 50, 5000


class Exercise(Struct, frozen=True, order=True):
    """One workout, after its duplicates were merged."""

    end: int
    day: int
    seconds: int
    sport: str
    load: int
    points: int
    """What it adds to the week. Both are in tenths."""


class Tally(Struct):
    """What the days before `day` add up to. A replay can go on from here."""

    day: int
    vitality: int
    covered_run: int = 0
    uncovered_run: int = 0
    quiet_run: int = 0
    thriving_run: int = 0
    healthy_days: list[int] = []
    workouts: int = 0
    seconds: int = 0
    sports: list[str] = []


def begin(workouts: Sequence[Exercise], rules: FitnessRules) -> Tally:
    """Idle days before the first workout are not held against anyone."""
    return Tally(min(workout.day for workout in workouts), rules.start * POINT)


def score(week_points: int, goal: int) -> int:
    """In thousandths, from points in tenths."""
    return min(100 * POINT, 100 * POINT * week_points // (goal * TENTHS))


def step(vitality: int, target: int, rules: FitnessRules) -> int:
    # Rounded up, or a perfect record would stay at 99 for ever.
    return vitality - (vitality - target) * rules.closes_percent // 100


def replay(
    before: Tally,
    until: int,
    workouts: Sequence[Exercise],
    covered: Set[int],
    goal: int,
    rules: FitnessRules,
) -> Tally:
    """Extend the tally to the day before `until`. `workouts` must include the week before it."""
    days, points = range(before.day, until), _by_day(workouts, "points")
    counted = [workout for workout in workouts if workout.day in days]
    tally = replace(
        before,
        day=max(before.day, until),
        healthy_days=[day for day in before.healthy_days if day >= until - HEALTHY_DAYS_KEPT],
        workouts=before.workouts + len(counted),
        seconds=before.seconds + sum(workout.seconds for workout in counted),
        sports=sorted({*before.sports, *(workout.sport for workout in counted)}),
    )
    week = sum(points[day] for day in range(before.day - WEEK, before.day))
    for day in days:
        week += points[day] - points[day - WEEK]
        target = score(week, goal)
        _live_day(tally, target, rules, trained=day in points, covered=day in covered)
        if target >= rules.healthy * POINT and day >= until - HEALTHY_DAYS_KEPT:
            tally.healthy_days.append(day)
    return tally


def _live_day(
    tally: Tally, target: int, rules: FitnessRules, *, trained: bool, covered: bool
) -> None:
    has_data, vitality = trained or covered, tally.vitality
    tally.covered_run = tally.covered_run + 1 if covered else 0
    tally.uncovered_run = 0 if covered else tally.uncovered_run + 1
    tally.quiet_run = 0 if has_data else tally.quiet_run + 1
    # After a long time without data, vitality returns to its starting value, from above or below.
    if tally.quiet_run >= rules.stale_days:
        vitality = min(vitality, rules.start * POINT)
    if tally.uncovered_run >= FORGIVEN_AFTER_DAYS:
        vitality = max(vitality, rules.start * POINT)
    # If a day of the last week is not covered, workouts may be missing, so vitality can only rise.
    if tally.covered_run >= WEEK or (has_data and target > vitality):
        vitality = step(vitality, target, rules)
    tally.vitality = max(vitality, rules.wilting * POINT) if trained else vitality
    thriving = tier_at(tally.vitality, rules) == "thriving"
    tally.thriving_run = tally.thriving_run + 1 if thriving else 0


def reading_of(tally: Tally, workouts: Sequence[Exercise], data_at: int) -> Reading:
    """From a tally of every day with data, and at least the workouts of its last four weeks."""
    today = tally.day - 1
    chart = range(tally.day - CHART_DAYS, tally.day)
    loads, points = _by_day(workouts, "load"), _by_day(workouts, "points")
    return Reading(
        vitality=tally.vitality,
        data_at=data_at,
        day=today,
        loads=[_whole(loads[day], TENTHS) for day in chart],
        points=[_whole(points[day], TENTHS) for day in chart],
        healthy_days=tally.healthy_days,
        thriving_days=tally.thriving_run,
        workouts=tally.workouts,
        minutes=_whole(tally.seconds, MINUTE),
        sports=len(tally.sports),
        recent=[
            Outing(each.sport, each.end, _whole(each.seconds, MINUTE), _whole(each.load, TENTHS))
            for each in sorted(workouts)
            if each.day >= today - WEEK
        ],
    )


def better_goal(reading: Reading, goal: int) -> int | None:
    """For a keeper who would sit at 100: what they reached in three of their last four weeks."""
    weeks = sorted(sum(reading.points[day : day + WEEK]) for day in range(0, CHART_DAYS, WEEK))
    usual = min(HIGHEST_GOAL, weeks[1] // GOAL_STEP * GOAL_STEP)
    return usual if 2 * weeks[1] >= 3 * goal and usual > goal else None


def _by_day(workouts: Sequence[Exercise], figure: str) -> Counter[int]:
    totals: Counter[int] = Counter()
    for workout in workouts:
        totals[workout.day] += getattr(workout, figure)
    return totals


def _whole(amount: int, unit: int) -> int:
    return (amount + unit // 2) // unit
