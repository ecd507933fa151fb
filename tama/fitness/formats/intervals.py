"""An activity as intervals.icu lists it."""

from typing import Any

from tama.fitness.sports import training_named
from tama.fitness.values import moment, number, utc_moment
from tama.fitness.workout import Findings
from tama.text.words import tr


def add(found: Findings, entry: dict[str, Any]) -> bool:
    planned = "category" in entry  # Only this key tells a planned workout from a real one.
    if planned or not {"start_date_local", "icu_training_load"} & entry.keys():
        return False
    start = utc_moment(entry.get("start_date")) or moment(entry.get("start_date_local"))
    seconds = number(entry.get("moving_time")) or number(entry.get("elapsed_time"))
    if not seconds and "_note" in entry:
        reason = tr(
            "came to intervals.icu through Strava, which hides it; link your watch to "
            "intervals.icu directly"
        )
        found.skip(reason, start)
        return True
    heart_rate, load = (
        number(entry.get("average_heartrate")),
        number(entry.get("icu_training_load")),
    )
    sport, elapsed = training_named(entry.get("type")), number(entry.get("elapsed_time"))
    found.add("intervals", start, seconds, sport, heart_rate, load, elapsed=elapsed)
    return True
