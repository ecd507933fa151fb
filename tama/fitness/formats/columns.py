"""Where each app's list keeps a workout's figures, as data/workout_lists.toml has it."""

import json
from collections.abc import Set
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any

from msgspec import Struct

from tama.base.home import find_home
from tama.content.loader import load, shipped
from tama.fitness.sports import training_named
from tama.fitness.values import clock_seconds, duration, moment, number
from tama.fitness.workout import Findings, Sport
from tama.sim.state import MINUTE

Entry = dict[str, Any]
"""A row's cells by the names of their columns, or an object of JSON."""


class Columns(Struct, forbid_unknown_fields=True):
    start: str
    marks: list[str] = []
    time: str = ""
    zone: str = ""
    end: str = ""
    milliseconds: str = ""
    seconds: str = ""
    minutes: str = ""
    length: str = ""
    elapsed: str = ""
    stopped: str = ""
    sport: str = ""
    heart_rate: str = ""
    load: str = ""
    deleted: str = ""

    source: str = ""
    """Who recorded the workouts, if not the app that the table is named after."""
    under: str = ""
    """The key that a JSON list must stand under, where its entries' own keys are common ones."""
    usual_sport: Sport = "other"
    sport_numbers: dict[str, str] = {}
    is_rest: bool = False
    """It lists no training at all, but sleeps or whole days."""
    utc: bool = False
    """A time without a zone is in UTC, and not the user's."""
    day_first: bool | None = None
    """Unset, the dates themselves must tell."""
    dates_alone: bool = False
    """A start may lack its time of day."""
    whole_account: bool = False
    """No workout is missing between its first and its last."""
    short_clock: int = 1
    """How a `length` of `1:15` is read: 1 for mm:ss, 60 for h:mm. A file's own rows decide."""

    def fits(self, names: Set[str]) -> bool:
        if names.isdisjoint(_spellings(self.start)):
            return False
        lengths = f"{self.milliseconds}|{self.seconds}|{self.minutes}|{self.length}|{self.end}"
        return not any(names.isdisjoint(_spellings(each)) for each in (lengths, *self.marks))


class Layouts(Struct):
    csv: dict[str, Columns]
    json: dict[str, Columns]


@cache
def layouts() -> Layouts:
    known = load(find_home(), "workout_lists", Layouts, paths=[shipped("workout_lists.toml")])
    for name, layout in (*known.csv.items(), *known.json.items()):
        layout.source = layout.source or name
    return known


def add_json(found: Findings, entry: Entry, under: str = "") -> bool:
    """Take an object if it has the keys of one of the lists, and say whether it did."""
    for layout in layouts().json.values():
        if layout.under in ("", under) and layout.fits(entry.keys()):
            add(found, layout, entry)
            return True
    return False


def add(found: Findings, layout: Columns, entry: Entry, place: str = "") -> None:
    name = text(entry, layout.sport)
    name = layout.sport_numbers.get(name, name)
    began = text(entry, layout.start)
    if ":" not in began:
        began = f"{began} {text(entry, layout.time)}".strip()
    timeless = layout.dates_alone and ":" not in began
    start = _moment(layout, entry, f"{began} 12:00" if timeless else began)
    elapsed = duration(pick(entry, layout.elapsed)) or _span(layout, entry, start, began)
    seconds = _length(layout, entry) or (elapsed or 0) - (number(pick(entry, layout.stopped)) or 0)
    if "deleted" in text(entry, layout.deleted).lower():
        found.rule_out(layout.source, start, seconds)
        return
    found.add(
        layout.source,
        start,
        seconds,
        None if layout.is_rest else training_named(name, layout.usual_sport),
        number(pick(entry, layout.heart_rate)),
        number(pick(entry, layout.load)),
        elapsed=elapsed,
        timeless=timeless,
        place=place,
    )


def pick(entry: Entry, names: str) -> Any:
    """The first of these columns that is filled."""
    for name in _spellings(names):
        value = _reach(entry, name.split(".")) if "." in name else entry.get(name)
        if value not in (None, ""):
            return value
    return None


def text(entry: Entry, names: str) -> str:
    value = pick(entry, names)
    return str(value) if isinstance(value, str | int) else ""


@cache
def _spellings(names: str) -> list[str]:
    return [name for name in names.split("|") if name]


def _reach(value: Any, path: list[str]) -> Any:
    if not path:
        return value
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, list):
        figures = [figure for item in value if (figure := number(_reach(item, path)))]
        return sum(figures) / len(figures) if figures else None
    return _reach(value.get(path[0]), path[1:]) if isinstance(value, dict) else None


def _moment(layout: Columns, entry: Entry, written: str) -> datetime | None:
    found = moment(written, day_first=layout.day_first)
    if found and not found.tzinfo and (zone := text(entry, layout.zone)):
        return moment(f"{found} {zone}")
    return found.replace(tzinfo=UTC) if found and layout.utc and not found.tzinfo else found


def _span(layout: Columns, entry: Entry, start: datetime | None, began: str) -> float | None:
    ended = text(entry, layout.end)
    if not start or ":" not in began or not ended:
        return None
    if not (end := _moment(layout, entry, ended)):
        # A time of day alone, which is on the next day if it comes before the start.
        end = _moment(layout, entry, f"{start.date()} {ended}")
        return (end.replace(tzinfo=start.tzinfo) - start).seconds if end else None
    if not (start.tzinfo and end.tzinfo):
        start, end = start.replace(tzinfo=None), end.replace(tzinfo=None)
    return (end - start).total_seconds()


def _length(layout: Columns, entry: Entry) -> float | None:
    stated = duration(pick(entry, layout.milliseconds), 0.001)
    stated = stated or duration(pick(entry, layout.seconds))
    if stated or not (written := text(entry, f"{layout.minutes}|{layout.length}")):
        return stated
    if written.count(":") == 1:
        return (clock_seconds(written) or 0) * layout.short_clock
    if not text(entry, layout.minutes) and (number(written) or 1) < 1:
        return None  # A spreadsheet's fraction of a day, or perhaps of an hour.
    return duration(written, MINUTE)
