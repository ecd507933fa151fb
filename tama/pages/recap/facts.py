"""What a recap tells. It is gathered once, so the text and the poster cannot disagree."""

from msgspec import Struct
from msgspec.structs import replace

from tama.art.scene import Look
from tama.base.days import day_of, iso
from tama.content.library import Library
from tama.occasions import Occasion
from tama.pages.recap.story import Period, story
from tama.sim.life import latest_pet
from tama.sim.log import Entry
from tama.sim.state import Diary, Pet, World, weekday
from tama.sim.topics import days_together
from tama.text.safe import clean
from tama.text.words import later, tr
from tama.view.dates import date_of
from tama.view.looks import look_of
from tama.view.model import View

DAYS = {"week": 7, "year": 365}
SHADES = 3
HEADLINES = 4
_STAGES = ("egg", "baby", "child", "teen", "adult")
_HEADLINES = {
    "days": (later("day together"), later("days together")),
    "tests_passed": (later("green test run"), later("green test runs")),
    "commits": (later("commit"), later("commits")),
    "care": (later("moment of care"), later("moments of care")),
    "calls": (later("tool call"), later("tool calls")),
    "keepsakes": (later("keepsake"), later("keepsakes")),
    "level": (later("our level"), later("our level")),
}
_GROWING = (Occasion.LAID, Occasion.ADOPTED, Occasion.HATCHED, Occasion.GREW, Occasion.ADULT)


class Sitter(Struct, frozen=True):
    """A pet's portrait, with a name and a date to go under it."""

    look: Look
    name: str
    date: str


class Recap(Struct, frozen=True):
    span: str
    title: str
    dates: str
    growth: list[Sitter]
    elders: list[Sitter]
    """The other pets that were at home in this time."""
    numbers: list[tuple[str, int]]
    days: list[Diary]
    """A page for every day up to today. A week always has all seven."""
    story: list[str]
    keepsakes: list[str]


def recap(view: View, world: World, library: Library, entries: list[Entry], span: str) -> Recap:
    pet, pages = latest_pet(world), {page.day: page for page in world.keeper.diary}
    arrivals = [each.home_since for each in (pet, *world.hall)]
    met = min(world.day, *pages, *arrivals, *(day_of(entry.at) for entry in entries[:1]))
    first = max(met, world.day - DAYS[span] + 1)
    shown = range(world.day - DAYS[span] + 1 if span == "week" else first, world.day + 1)
    days, earned = [pages.get(day, Diary(day)) for day in shown], world.keeper.keepsakes
    elders = [
        each
        for each in world.hall
        if each is not pet and any(day_of(left.at) >= first for left in each.departures)
    ]
    period = Period(
        days=days[first - shown.start :],
        is_first_day=met == world.day,
        entries=[entry for entry in entries if day_of(entry.at) >= first],
        growing=[each for each in entries if each.occasion in _GROWING and _is_of(each, world)],
        elders=elders,
        keepsakes=sorted(
            (
                key
                for key in library.book.almanac.keepsakes
                if key in earned and day_of(earned[key]) >= first
            ),
            key=earned.__getitem__,
        ),
    )
    return Recap(
        span=span,
        title=clean(_title(span, period).format(name=view.status.name)),
        dates=iso(first) if first == world.day else f"{iso(first)} – {iso(world.day)}",
        growth=_growth(pet, world, library, period.growing),
        elders=[
            Sitter(look_of(each, world, library), clean(each.identity.name), _left(each))
            for each in elders
        ],
        numbers=_numbers(period, view, world),
        days=days,
        story=story(period, view, world, library),
        keepsakes=period.keepsakes,
    )


def shades(days: list[Diary]) -> dict[tuple[int, int], int]:
    """Each day's place in a grid of weeks and weekdays, and how much went on, up to `SHADES`.

    Days are ranked and not scaled, so a marathon looks no better than an ordinary good day.
    """
    amounts = sorted(page.calls for page in days if page.calls)
    steps = [amounts[len(amounts) * step // SHADES] for step in range(1, SHADES) if amounts]
    monday = days[0].day - weekday(days[0].day)
    return {
        divmod(page.day - monday, 7): Period.met_on(page) + sum(page.calls >= s for s in steps)
        for page in days
    }


def _title(span: str, period: Period) -> str:
    if period.is_first_day:
        return tr("Day one with {name}")
    if span == "week":
        return tr("A week with {name}")
    whole = len(period.days) == DAYS["year"]
    return tr("A year with {name}") if whole else tr("The year so far with {name}")


def _is_of(entry: Entry, world: World) -> bool:
    """Whether the latest pet was the one at home. Names change; but that one left next."""

    def next_leaves(pet: Pet) -> float:
        later = (left.at for left in pet.departures if left.at > entry.at)
        return min(later, default=float("inf"))

    pet = latest_pet(world)
    others = (each for each in world.hall if each is not pet and each.laid_at <= entry.at)
    return pet.laid_at <= entry.at and all(next_leaves(pet) <= next_leaves(o) for o in others)


def _growth(pet: Pet, world: World, library: Library, growing: list[Entry]) -> list[Sitter]:
    """From the egg to today. A path, a size and a tier belong to the last picture only."""
    lineage, reached = library.book.lineage, {each.form: each.at for each in growing}
    dates = {"egg": pet.laid_at, lineage.baby: pet.hatched_at} | reached
    teen = lineage.wild_teen if lineage.wild_teen in dates else lineage.neat_teen
    line = ("egg", lineage.baby, lineage.child, teen)
    forms = [*line[: _STAGES.index(pet.stage)], pet.form]
    young = replace(pet, wearing="", path="", size=0, egg_minutes=0, egg_pats=0)
    return [
        Sitter(
            look_of(pet if form == pet.form else young, world, library, form),
            clean(library.name_of(form)),
            date_of(dates[form]) if dates.get(form) else "",
        )
        for form in forms
    ]


def _left(pet: Pet) -> str:
    return date_of(pet.departures[-1].at)


def _numbers(period: Period, view: View, world: World) -> list[tuple[str, int]]:
    """The first few that are not zero."""
    counts = {name: period.total(name) for name in ("tests_passed", "commits", "care", "calls")}
    counts |= {"days": days_together(world), "keepsakes": len(period.keepsakes)}
    counts["level"] = view.status.level
    return [
        (tr(one if counts[name] == 1 else many), counts[name])
        for name, (one, many) in _HEADLINES.items()
        if counts[name]
    ][:HEADLINES]
