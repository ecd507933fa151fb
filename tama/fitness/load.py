"""One scale of effort for workouts from every source. It is a game's scale, not a doctor's."""

import math

from msgspec import Struct

from tama.fitness.effort import Effort
from tama.fitness.workout import MANUAL, Sport, Workout
from tama.sim.rules import FitnessRules

STATED, FROM_HEART_RATE, ESTIMATED = range(3)
"""Where a load comes from, the most reliable first."""


class Scale(Struct, frozen=True):
    rules: FitnessRules
    resting_hr: int
    max_hr: int

    def load(self, workout: Workout) -> tuple[int, int]:
        """The load in tenths, and where it comes from."""
        if workout.load:
            return workout.load, STATED
        minutes = workout.seconds / 60
        if self.resting_hr < min(workout.heart_rate, self.max_hr):
            reserve = self.max_hr - self.resting_hr
            effort = min(1, (workout.heart_rate - self.resting_hr) / reserve)
            trimp = minutes * effort * 0.64 * math.exp(1.92 * effort)  # Banister's formula
            return round(trimp * self.rules.trimp_percent / 10), FROM_HEART_RATE
        return self._estimate(workout.seconds, workout.sport), ESTIMATED

    def points(self, effort: Effort) -> int:
        """What the workout adds toward the weekly goal, in tenths.

        It is at least a point a minute, and at least what the same workout would earn if typed in.
        """
        typed = [each for each in effort.twins if each.record.source == MANUAL]
        return max(
            max(each.load, self._estimate(each.seconds, each.sport), round(each.seconds / 6))
            for each in (effort, *filter(effort.resembles, typed))
        )

    def _estimate(self, seconds: int, sport: Sport) -> int:
        percent: int = getattr(self.rules.load_percent, sport)
        return round(seconds / 60 * percent / 10)
