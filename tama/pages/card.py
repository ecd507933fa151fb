"""The card: the pet's picture and the state of its life, in one frame."""

from itertools import starmap

from tama.art.scene import RESTING, Scene
from tama.art.viewport import viewport
from tama.base.days import day_of
from tama.content.library import Library
from tama.occasions import Act
from tama.pages import log
from tama.pages.blocks import GAP, Block, Fact, Note, lay_out, side_by_side
from tama.pages.portrait import Easel
from tama.pages.stats import health, pet
from tama.pages.summary import alerts
from tama.sim.log import Entry
from tama.sim.state import MINUTE, MINUTES_A_DAY, Diary, World
from tama.text.safe import clean
from tama.text.spans import Row, Span, cells, clip, cut, fit, plain, width, wrap
from tama.text.words import tr
from tama.view.dates import date_of, time_of
from tama.view.model import View
from tama.view.wording import duration

WIDEST = 74
TWO_COLUMNS_FROM = 58
RECENT = 3
HEARTS = 4
_RARITY_COLOURS = {
    "common": "dim",
    "uncommon": "good",
    "rare": "info",
    "epic": "magic",
    "legendary": "warning",
}


def card(
    view: View, world: World, library: Library, entries: list[Entry], easel: Easel, height: int = 0
) -> list[Row]:
    """If that makes it fit a `height`, it leaves out the last lines of news, and then of story."""
    inner = max(1, min(WIDEST, easel.columns) - len("|  |"))
    picture, figures = _picture(view, easel, inner), _figures(view, inner)
    lately, story = _lately(view, world, library, entries), wrap(clean(view.story), inner)

    def drawn(facts: list[Fact], lines: int) -> list[Row]:
        told = story if lines == len(story) else _broken_off(story[:lines], inner)
        sections = [[*picture, *_words(view, told, inner)], figures, lay_out(facts, inner)]
        return _framed(view, list(filter(None, sections)), inner)

    whole = drawn(lately, len(story))
    if not 0 < height < len(whole):
        return whole
    cuts = [(lately[:count], len(story)) for count in reversed(range(len(lately)))]
    cuts += [([], lines) for lines in reversed(range(len(story)))]
    return next((rows for rows in starmap(drawn, cuts) if len(rows) <= height), whole)


def _broken_off(lines: list[str], columns: int) -> list[str]:
    return [*lines[:-1], *(cut(f"{line}…", columns) for line in lines[-1:])]


def spoken_card(view: View, world: World, library: Library, entries: list[Entry]) -> list[Row]:
    name, said = view.status.name, _saying(view)
    blocks: list[Block] = [
        Fact(
            name,
            tr(
                "{kind}, {form}",
                kind=pet.kind(view.status, view.names.species),
                form=view.names.form,
            ),
        ),
        Fact(tr("Age"), view.names.age),
        *_alerts(view),
        *_condition(view),
        *pet.stats(view),
        *([Note(tr("{name} says: {said}", name=name, said=said))] if said else []),
        *([Note(view.story)] if view.story else []),
        *_lately(view, world, library, entries),
    ]
    return lay_out(blocks, 0, plain=True)


def subtitle(view: View) -> str:
    """An egg keeps its secret, and an older pet does not count the hours."""
    status, names = view.status, view.names
    if status.stage == "egg":
        return names.form
    days = status.age_minutes // MINUTES_A_DAY
    age = duration(days * MINUTES_A_DAY) if days >= 7 else names.age
    return " · ".join((names.form, pet.kind(status, names.species), age))


def _saying(view: View) -> str:
    if view.speech:
        return view.speech.said
    return "" if view.status.state == "departed" or view.status.stage == "egg" else view.musing


def _picture(view: View, easel: Easel, columns: int) -> list[Row]:
    """Without colour the scenery would merge with the pet, so it is left out."""
    live = view.scene
    still = Scene(
        live.look,
        live.act if live.act in RESTING and live.act != Act.DOZE and not live.away else Act.IDLE,
        bugs=live.bugs,
        calling=live.calling,
        monitor=live.monitor,
        scenery=live.scenery and easel.palette.colours > 0,
        pace=0,
        season=live.season,
    )
    rows = 10 if still.scenery else 8
    world = columns * 5 // 4 if easel.palette.cell else columns  # Real pixels show a wider one.
    port = viewport(easel.palette, columns, rows, (world, 2 * rows))
    return port.show(*easel.stage.layers(still, *port.size, 0))


def _words(view: View, story: list[str], columns: int) -> list[Row]:
    notes = [
        Note(subtitle(view), bold=True),
        Note(log.quoted(_saying(view)), "accent"),
        *(Note(line, "dim") for line in story),
        *_alerts(view),
    ]
    return [
        fit([Span(line, note.colour, bold=note.bold)], columns, centre=True)
        for note in notes
        if note.text
        for line in wrap(clean(note.text), columns)
    ]


def _alerts(view: View) -> list[Note]:
    return [Note(plain(row), row[0].fg, bold=True) for row in alerts(view)]


def _condition(view: View) -> list[Fact]:
    status, names = view.status, view.names
    at_home = status.state in ("awake", "napping") and not status.trip
    return [
        pet.experience(view),
        Fact(tr("Food"), f"{status.food}%", "food", (status.food, 100), HEARTS),
        Fact(tr("Fun"), f"{status.fun}%", "fun", (status.fun, 100), HEARTS),
        Fact(tr("Mood"), names.mood if at_home else names.state),
        Fact(tr("Streak"), pet.streak(status.streak)),
    ]


def _figures(view: View, columns: int) -> list[Row]:
    if columns < TWO_COLUMNS_FROM:
        return lay_out([*_condition(view), GAP, *pet.stats(view)], columns)
    right, gutter = columns * 2 // 5, 4
    left = columns - right - gutter
    panes = (lay_out(_condition(view), left), lay_out(pet.stats(view), right))
    return side_by_side(panes, (left + gutter, right))


def _lately(view: View, world: World, library: Library, entries: list[Entry]) -> list[Fact]:
    diary = world.keeper.diary
    today = diary[-1] if diary and diary[-1].day == world.day else Diary(world.day)
    work = pet.tally(today.calls, today.tests_passed, today.commits)
    return [
        Fact(tr("Today"), work if today.calls else tr("no work yet")),
        *_training(view),
        *_news(entries, world.day, library),
    ]


def _training(view: View) -> list[Fact]:
    status, training = view.status.fitness, view.training
    if not status or not training:
        return []
    facts = [health.vitality(status)]
    if outing := training.fresh:
        facts.append(Fact(tr("Workout"), duration(outing.minutes)))
    elif training.aged:
        facts.append(Fact(tr("Data age"), duration(training.data_age // MINUTE)))
    return facts


def _news(entries: list[Entry], today: int, library: Library) -> list[Fact]:
    """The latest things that happened, newest first, each kind once."""
    news: dict[str, Fact] = {}
    for entry in reversed(entries):
        if entry.occasion not in news and (what := log.describe(entry, library)).text:
            when = time_of(entry.at) if day_of(entry.at) == today else date_of(entry.at)
            news[entry.occasion] = Fact(when, what.text, what.fg)
        if len(news) == RECENT:
            break
    return list(news.values())


def _framed(view: View, sections: list[list[Row]], inner: int) -> list[Row]:
    colour = _RARITY_COLOURS.get(view.status.rarity, "dim")
    rank = list(_RARITY_COLOURS).index(view.status.rarity) + 1
    stars = Span(f" {'★' * rank}{'✦' * view.status.shiny} ", colour)
    name = clip([Span(clean(view.status.name), bold=True)], inner - cells(stars.text) - 2)
    rule = "─" * (inner - width([*name, stars]) - 2)
    rows = [[Span("╭─ ", colour), *name, Span(f" {rule}", colour), stars, Span("─╮", colour)]]
    for section in sections:
        ends = "╰╯" if section is sections[-1] else "├┤"
        rows += [[Span("│ ", colour), *fit(row, inner), Span(" │", colour)] for row in section]
        rows.append([Span(("─" * (inner + 2)).join(ends), colour)])
    return rows
