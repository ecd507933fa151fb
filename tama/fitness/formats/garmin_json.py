"""Garmin's JSON: from Garmin Connect, from its account export, and as Garmin MCP passes it on."""

from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

from tama.fitness.sports import training_named
from tama.fitness.values import moment, number, utc_moment
from tama.fitness.workout import LATEST, Findings

_FILTERS = {sport: sport for sport in ("run", "cycle", "swim", "walk", "hike")}
_FILTERS |= dict.fromkeys(("row", "strength", "yoga"), "fitness_equipment")
"""The filter of Garmin's that lets each sport through. An unknown sport may pass any."""


def add_activity(found: Findings, entry: dict[str, Any]) -> bool:
    """An entry of Garmin Connect's list, or a single activity, which nests its figures."""
    nested = entry.get("summaryDTO")
    summary = nested if isinstance(nested, dict) else entry
    kind = entry.get("activityType") or entry.get("activityTypeDTO")
    if not isinstance(kind, dict) or not {"startTimeGMT", "startTimeLocal"} & summary.keys():
        return False
    found.add(
        "garmin",
        utc_moment(summary.get("startTimeGMT")) or moment(summary.get("startTimeLocal")),
        number(summary.get("duration")),
        training_named(kind.get("typeKey")),
        number(summary.get("averageHR")),
        number(summary.get("activityTrainingLoad")),
        elapsed=number(summary.get("elapsedDuration")),  # Old entries have milliseconds.
        garmin_id=number(entry.get("activityId")),
    )
    return True


def add_mcp(found: Findings, entry: dict[str, Any]) -> bool:
    local = entry.get("start_time") or entry.get("start_time_local")
    if "type" not in entry or not (local or "start_time_gmt" in entry):
        return False
    if "id" not in entry and "duration_seconds" not in entry:
        return False
    found.add(
        "garmin",
        utc_moment(entry.get("start_time_gmt")) or moment(local),
        number(entry.get("duration_seconds")),
        training_named(entry["type"]),
        number(entry.get("avg_hr_bpm")),
        number(entry.get("training_load")),
        garmin_id=number(entry.get("id")),
    )
    return True


def read_whole_list(page: dict[str, Any]) -> Findings | None:
    """A list that leaves nothing out, and so covers days."""
    found = Findings()
    match page:
        case {"summarizedActivitiesExport": list(entries)}:
            found.add_each(entries, _add_exported)
            found.cover_account()
        case {"activities": list(entries), "date_range": {"start": str(first), "end": str(last)}}:
            found.add_each(entries, add_mcp)
            only_page = not page.get("has_more") and not number(page.get("page"))
            if only_page and number(page.get("count", len(entries))) == len(entries):
                with suppress(ValueError):
                    _cover_range(found, _day(first), _day(last))
        case _:
            return None
    return found


def _cover_range(found: Findings, first: int, last: int) -> None:
    """A list does not say whether it was filtered by sport. Two unlike sports show it was not."""
    found.cover(first, last)
    if len({_FILTERS[each.sport] for each in found.workouts if each.sport in _FILTERS}) < 2:
        found.perhaps_covered, found.covered, found.current = found.covered, set(), False


def _day(text: str) -> int:
    return (date.fromisoformat(text) - date(1970, 1, 1)).days


def _add_exported(found: Findings, entry: dict[str, Any]) -> bool:
    """The account export counts in milliseconds."""
    at = (number(entry.get("startTimeGmt") or entry.get("beginTimestamp")) or 0) / 1000
    found.add(
        "garmin",
        datetime.fromtimestamp(at, UTC) if 0 < at < LATEST else None,
        (number(entry.get("duration")) or 0) / 1000,
        training_named(entry.get("activityType")),
        number(entry.get("avgHr")),
        number(entry.get("activityTrainingLoad")),
        elapsed=(number(entry.get("elapsedDuration")) or 0) / 1000,
        garmin_id=number(entry.get("activityId")),
    )
    return True
