"""Importing, logging and listing workouts."""

import re
import sys
import time
from datetime import UTC, datetime

import msgspec

from tama.app import training, upkeep, when
from tama.base.days import day_of, iso
from tama.base.errors import TamaError
from tama.cli import console, fit_report, fit_sync  # noqa: F401 - declares the other `fit` commands
from tama.cli.command import Args, Topic, arg, command
from tama.cli.replies import switched_on
from tama.fitness.effort import Effort
from tama.fitness.sports import sport_named
from tama.fitness.workout import EARLIEST, MANUAL, Workout
from tama.sim.state import MINUTE, MINUTES_A_DAY
from tama.text.spans import Span, cells
from tama.text.words import tr
from tama.view.wording import duration, word

TOPIC = Topic.HEALTH

_NEWEST_SHOWN = 20
_WEEKDAYS = ("thursday", "friday", "saturday", "sunday", "monday", "tuesday", "wednesday")
"""From day 0, 1970-01-01."""
_YEARS = range(1990, 3000)
"""Far outside these, the system cannot convert a local time."""


@command(
    "fit import",
    "Read workouts from files, folders and zips.",
    arg("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input"),
    arg("--all-sports", action="store_true", help="a Garmin MCP list was not filtered by sport"),
    example="tama fit import ~/Downloads/export.zip",
)
def import_files(args: Args) -> None:
    from tama.fitness.unpack import read_paths

    ledger = switched_on(args)
    with fit_report.progress_bar(shown=not args.plain) as progress:
        found = read_paths(args.paths, progress)
    if args.all_sports:
        found.covered |= found.perhaps_covered
    has_news = found.workouts or found.covered or found.perhaps_covered
    if not (has_news or ledger.read(lambda save: training.ruled_out(save, found))):
        raise TamaError(fit_report.why_nothing(found.skipped, args.paths))
    upkeep.back_up(ledger, "import")
    fit_report.summarise(training.take_in(ledger, found), found)
    fit_report.tell_pet(ledger, advise=True)


@command(
    "fit log",
    "Add a workout that no device recorded.",
    arg("minutes", nargs="+", help="how long, such as 30 or 1h15m"),
    arg("--sport", default="other", help="run, cycle, swim, walk, hike, row, strength or yoga"),
    arg("--at", help="when it began, such as 07:30, 'yesterday 18:00' or 2027-01-02T07:30"),
    example="tama fit log 45 --sport run --at 07:30",
)
def log(args: Args) -> None:
    minutes = when.minutes(" ".join(args.minutes), MINUTES_A_DAY)
    now, seconds = time.time(), minutes * MINUTE
    start, timeless = (
        (int(now) - seconds, False) if args.at is None else _start(args.at, seconds, now)
    )
    workout = Workout(start, seconds, sport_named(args.sport), MANUAL, timeless=timeless)
    ledger = switched_on(args)
    effort, is_new = training.log(ledger, workout, movable=args.at is None)
    if is_new:
        console.say(tr("Logged: {workout}", workout=_describe(effort)))
    else:
        console.say(tr("That time has a workout already: {workout}", workout=_describe(effort)))
    fit_report.tell_pet(ledger)


@command("fit rest", "Say that you have not trained since the last data.")
def rest(args: Args) -> None:
    ledger = switched_on(args)
    if not (days := training.rest(ledger)):
        console.say(fit_report.no_workouts())
        return
    console.say(tr("Noted: no other training from {date} to today.", date=iso(days[0])))
    fit_report.tell_pet(ledger)


@command(
    "fit list",
    "List the workouts that count.",
    arg("--all", action="store_true", help="all of them, not only the newest"),
    arg("--json", action="store_true", help="all of them, for scripts"),
)
def list_workouts(args: Args) -> None:
    ledger = args.ledger
    if args.all or args.json or not sys.stdout.isatty():
        count = len(shown := ledger.read(lambda save: training.efforts(ledger, save)))
    else:
        shown, count = ledger.read(lambda save: training.newest(ledger, save, _NEWEST_SHOWN))
    if args.json:
        print(msgspec.json.encode([_as_json(effort) for effort in shown]).decode())
    elif not shown:
        console.say(fit_report.no_workouts())
    elif args.plain:
        console.say("\n".join(map(_describe, shown)))
    else:
        _show_table(shown)
    if len(shown) < count:
        console.say(tr("The newest of {count}; --all lists them all.", count=count))


@command(
    "fit remove",
    "Take a workout away. It stays away when a source sends it again.",
    arg("id", help="its id from tama fit list, or the first four characters"),
)
def remove(args: Args) -> None:
    ledger = args.ledger
    console.say(tr("Removed: {workout}", workout=_describe(training.remove(ledger, args.id))))
    fit_report.tell_pet(ledger)


def _start(typed: str, seconds: int, now: float) -> tuple[int, bool]:
    """The start, and whether only its date was given, which then means noon.

    A time alone is the last time that the clock showed it.
    """
    from tama.fitness.values import is_day_first, moment

    text, today = typed.strip().lower(), day_of(now)
    text = re.sub(r"(?<![\d:])(\d\d?) ?([ap]m)$", r"\1:00 \2", text)
    clock_only = re.fullmatch(r"[\d:]+ ?([ap]m)?", text) and ":" in text
    days = {"today": today, "yesterday": today - 1}
    days |= {_WEEKDAYS[day % len(_WEEKDAYS)]: day for day in range(today - 6, today + 1)}
    text = re.sub("|".join(days), lambda name: iso(days[name[0]]), text)
    texts = [f"{iso(day)} {text}" for day in (today, today - 1)] if clock_only else [text]
    if ":" not in text:
        texts = [f"{text} 12:00", f"{text} 00:00"]
    day_first = is_day_first(texts)
    moments = [moment(each, day_first=day_first) for each in texts]
    starts = [each.timestamp() for each in moments if each and each.year in _YEARS]
    if not starts or min(starts) < EARLIEST:
        example = f"{iso(today - 1)} 18:30"
        raise TamaError(
            tr("'{text}' is not a time such as {example}", text=typed[:40], example=example)
        )
    if min(starts) > now:
        raise TamaError(tr("{time} is in the future", time=typed))
    timeless, start = ":" not in text, next(start for start in starts if start <= now)
    if timeless:
        start = max(starts[-1], min(starts[0], now - seconds))
    if start + seconds > now + MINUTE:
        end = time.strftime("%H:%M", time.localtime(start + seconds))
        raise TamaError(tr("That workout would not end until {time}; --at is its start", time=end))
    return int(start), timeless


def _as_json(effort: Effort) -> dict[str, object]:
    return {
        "id": effort.id,
        "start": datetime.fromtimestamp(effort.start, UTC),
        "minutes": round(effort.seconds / MINUTE, 2),
        "sport": effort.sport,
        "load": effort.load / 10,
    }


def _figures(effort: Effort) -> dict[str, str]:
    as_known = "%Y-%m-%d" if effort.record.timeless else "%Y-%m-%d %H:%M"
    return {
        "id": effort.id,
        "start": time.strftime(as_known, time.localtime(effort.start)),
        "sport": word(effort.sport),
        "time": duration(max(1, round(effort.seconds / MINUTE))),
        "load": str(round(effort.load / 10)),
    }


def _describe(effort: Effort) -> str:
    return tr("{sport}, {time}, {start}, load {load} (id {id})", **_figures(effort))


def _show_table(efforts: list[Effort]) -> None:
    heading = [tr("Id"), tr("Start"), tr("Sport"), tr("Time"), tr("Load")]
    table = [heading, *(list(_figures(effort).values()) for effort in efforts)]
    widths = [max(map(cells, column)) + 2 for column in zip(*table, strict=True)]
    widths[-1] = 0  # Nothing follows the last column.
    colours = ("dim", "", "info", "", "good")
    console.show(
        [
            Span(text + " " * (width - cells(text)), "dim" if row is heading else colour)
            for text, width, colour in zip(row, widths, colours, strict=True)
        ]
        for row in table
    )
