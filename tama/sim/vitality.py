"""Vitality: a pure function of the workouts and the covered days."""

from collections import Counter
from collections.abc import Iterable, Set

from msgspec import Struct

from tama.sim.rules import FitnessRules
from tama.sim.state import MINUTE, Outing, Reading
from tama.sim.tiers import tier_at

WEEK = 7
CHART_DAYS = 28
HEALTHY_DAYS_KEPT = 400
POINT = 1000
TENTHS = 10


class Training(Struct, frozen=True, order=True):
    """One workout, after its duplicates were merged."""

    end: int
    day: int
    seconds: int
    sport: str
    load: int
    """In tenths."""


def score(week_load: int, goal: int) -> int:
    """In thousandths of a point, from a load in tenths."""
    return min(100 * POINT, 100 * POINT * week_load // (goal * TENTHS))


def step(vitality: int, target: int, rules: FitnessRules) -> int:
    # Rounded up, or a perfect record would stay at 99 for ever.
    return vitality - (vitality - target) * rules.closes_percent // 100


def read(
    workouts: Iterable[Training], covered: Set[int], goal: int, rules: FitnessRules, data_at: int
) -> Reading | None:
    """Replay every day from the first data to the newest. None without a workout."""
    ordered = sorted(workouts)
    if not ordered:
        return None
    loads: Counter[int] = Counter()
    for workout in ordered:
        loads[workout.day] += workout.load
    with_data = covered | loads.keys()
    today = max(with_data)

    vitality, week_load, covered_run, quiet_run, thriving_run = rules.start * POINT, 0, 0, 0, 0
    healthy_days = []
    for day in range(min(with_data), today + 1):
        week_load += loads[day] - loads[day - WEEK]
        covered_run = covered_run + 1 if day in covered else 0
        quiet_run = 0 if day in with_data else quiet_run + 1
        target = score(week_load, goal)
        # With a day of the week unknown the true score may be higher, so it can only lift.
        if covered_run >= WEEK or (day in with_data and target > vitality):
            vitality = step(vitality, target, rules)
        if day in loads:
            vitality = max(vitality, rules.wilting * POINT)
        thriving = tier_at(vitality, rules) == "thriving" and quiet_run <= rules.stale_days
        thriving_run = thriving_run + 1 if thriving else 0
        if target >= rules.healthy * POINT and day > today - HEALTHY_DAYS_KEPT:
            healthy_days.append(day)

    return Reading(
        vitality=vitality,
        data_at=data_at,
        day=today,
        loads=[_whole(loads[day], TENTHS) for day in range(today - CHART_DAYS + 1, today + 1)],
        healthy_days=healthy_days,
        thriving_days=thriving_run,
        workouts=len(ordered),
        minutes=_whole(sum(workout.seconds for workout in ordered), MINUTE),
        sports=len({workout.sport for workout in ordered}),
        recent=[
            Outing(each.sport, each.end, _whole(each.seconds, MINUTE), _whole(each.load, TENTHS))
            for each in ordered
            if each.day >= today - WEEK
        ],
    )


def _whole(amount: int, unit: int) -> int:
    return (amount + unit // 2) // unit
