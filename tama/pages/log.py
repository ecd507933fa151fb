"""The log in words: what happened, and what the pet said about it."""

from itertools import groupby

from msgspec.structs import replace

from tama.base.days import day_of, iso
from tama.content.library import Library
from tama.occasions import Occasion
from tama.pages.blocks import GAP, Block, Drawing, Note
from tama.sim.log import Entry
from tama.text.safe import clean
from tama.text.spans import Row, Span, wrap
from tama.text.words import later, legible, run_on, tr
from tama.view.dates import time_of, weekday_name
from tama.view.wording import word

_MILESTONES = {
    "laid": later("{name}'s egg was laid."),
    "hatched": later("{name} hatched."),
    "grew": later("{name} grew into {form}."),
    "adult": later("{name} grew up and became {form}."),
    "adopted": later("{name} moved in."),
    "renamed": later("It is now called {name}."),
    "birthday": later("{name} turned {n} days old."),
    "upgrade": later("Training made {name} bigger."),
    "recalled": later("{name} came home."),
    "first_work": later("{name} saw its first work."),
    "level_up": later("Reached level {n}."),
    "path": later("{name} took the path of {thing}."),
    "prestige": later("Prestige {n}: back to level 1."),
    "keepsake": later("New keepsake: {thing}."),
    "postcard": later("New postcard: {thing}."),
    "long_absence": later("{name} is back after {n} days: {thing}."),
}
_TROUBLES = {
    "call_sick": later("{name} fell sick."),
    "call_hungry": later("{name} called for food."),
    "call_bored": later("{name} called for a game."),
    "call_bugs": later("{name} called about the bugs."),
    "call_tantrum": later("{name} threw a tantrum."),
    "mistake": later("Care mistake: nobody came while it was {thing}."),
    "warning": later("{name} began to think of leaving."),
    "departed": later("{name} left for the cloud."),
    "streak_ended": later("A {n}-day streak ended."),
}
_EVERYDAY = {
    "fed": later("Had a meal."),
    "snack": later("Had a snack."),
    "game_won": later("You won a game."),
    "game_lost": later("You lost a game."),
    "cleaned": later("Bugs swept up: {n}."),
    "cured": later("Got well."),
    "dose_again": later("Took medicine, and needs more."),
    "scolded": later("The tantrum ended."),
    "tucked": later("Tucked in."),
    "woke": later("Woke up."),
    "nap": later("Fell asleep."),
    "rest": later("Settled down for a long rest."),
    "made_do sick": later("Slept the sickness off."),
    "made_do hungry": later("Found a crumb."),
    "made_do bored": later("Made up a game of its own."),
    "made_do bugs": later("The bugs wandered off."),
    "made_do tantrum": later("The tantrum blew over."),
    "bug": later("A bug crawled out."),
    "dressed": later("Now wearing {thing}."),
    "hat": later("Now wearing {thing}."),
    "note": later("{name} went on a trip."),
    "home": later("{name} is back from a trip: {thing}."),
    "guest": later("{thing} came to visit."),
    "neighbour": later("{thing} came over from the hall of fame."),
    "vacation_on": later("Vacation began."),
    "vacation_off": later("Vacation ended."),
    "streak": later("Day {n} of the streak."),
    "test_pass": later("Tests passed."),
    "test_fail": later("Tests failed."),
    "fixed": later("Tests are green again."),
    "commit": later("A commit."),
    "push": later("A push."),
    "work": later("At work: {thing}."),
    "workout": later("A {n}-minute workout."),
    "outdoor": later("A {n}-minute spell outdoors."),
    "reboot": later("The monitor came back on."),
    "thriving": later("{name} is thriving."),
    "healthy": later("{name} is healthy."),
    "wilting": later("{name} is wilting."),
    "dormant": later("{name} is dormant."),
}
_THINGS = {
    "finds": later("Brought home: {thing}."),
    "mementos": later("A guest left a present: {thing}."),
    "furnishings": later("New in its room: {thing}."),
}
"""For the things that are no keepsakes, by their table in the almanac."""
_TALLIES = (
    (later("green runs {n}"), (Occasion.TEST_PASS, Occasion.FIXED)),
    (later("red runs {n}"), (Occasion.TEST_FAIL,)),
    (later("commits {n}"), (Occasion.COMMIT,)),
    (later("pushes {n}"), (Occasion.PUSH,)),
)
_KINDS = ((_MILESTONES, "magic"), (_TROUBLES, "warning"), (_EVERYDAY, ""))
_MARGIN = len("00:00 ")


def describe(entry: Entry, library: Library) -> Span:
    """What happened, coloured by its kind. Empty for small talk."""
    for table, colour in _KINDS:
        if text := _wording(entry, table):
            if entry.occasion == Occasion.KEEPSAKE:
                text = _how_it_came(entry.thing, library) or text
            thing = word(library.subject_of(entry.occasion, entry.thing))
            form = library.name_of(entry.form)
            return Span(clean(tr(text, name=entry.name, form=form, n=entry.n, thing=thing)), colour)
    return Span("")


def _wording(entry: Entry, table: dict[str, str]) -> str:
    return table.get(f"{entry.occasion} {entry.thing}") or table.get(entry.occasion, "")


def _how_it_came(thing: str, library: Library) -> str:
    almanac = library.book.almanac
    return next((text for kind, text in _THINGS.items() if thing in getattr(almanac, kind)), "")


def quoted(said: str) -> str:
    return clean(tr("“{said}”", said=said)) if said and legible(said) else ""


def worth_telling(entries: list[Entry]) -> list[Entry]:
    return [e for e in entries if quoted(e.said) or any(_wording(e, t) for t, _ in _KINDS)]


def in_brief(entries: list[Entry]) -> list[Entry]:
    """With each stretch of work as one line, so that the pet's own day is not buried in it."""
    brief: list[Entry] = []
    told = worth_telling(_without_repeats(entries))
    for (routine, _), run in groupby(told, key=lambda each: (_is_routine(each), day_of(each.at))):
        stretch = list(run)
        brief += [_summed_up(stretch)] if routine and len(stretch) > 1 else stretch
    return brief


def _is_routine(entry: Entry) -> bool:
    return _is_work(entry) and not quoted(entry.said)


def _is_work(entry: Entry) -> bool:
    return any(entry.occasion in kinds for _, kinds in _TALLIES)


def _summed_up(stretch: list[Entry]) -> Entry:
    counts = {text: sum(each.occasion in kinds for each in stretch) for text, kinds in _TALLIES}
    tally = tr(", ").join(tr(text, n=count) for text, count in counts.items() if count)
    return replace(stretch[0], occasion="work", thing=tally)


def _without_repeats(entries: list[Entry]) -> list[Entry]:
    """Work wakes it, or feeds it for a minute or two. Then it naps or calls all over again."""
    kept, last = [], ""
    for entry in entries:
        again = entry.occasion == last and (last == Occasion.NAP or last.startswith("call_"))
        if not again or quoted(entry.said):
            kept.append(entry)
        if not _is_work(entry):
            last = entry.occasion
    return kept


def log(entries: list[Entry], library: Library, columns: int) -> list[Block]:
    """The entries under their days, oldest first."""
    blocks: list[Block] = []
    for day, of_the_day in groupby(entries, key=lambda entry: day_of(entry.at)):
        blocks += [GAP, Note(f"{iso(day)} {weekday_name(day)}", "info", bold=True)]
        blocks += [line(entry, library, columns) for entry in of_the_day]
    return blocks[1:] or [Note(tr("Nothing has happened yet."), "dim")]


def line(entry: Entry, library: Library, columns: int) -> Drawing:
    """One entry: its time, then the event and the quip, on one row where they fit."""
    what, said, room = describe(entry, library), quoted(entry.said), max(1, columns - _MARGIN)
    whole = run_on(what.text, said)
    if len(wrap(whole, room)) == 1:
        rows: list[Row] = [[what, Span(whole[len(what.text) :], "dim")]]
    else:
        parts = (span for span in (what, Span(said, "dim")) if span.text)
        rows = [[Span(text, span.fg)] for span in parts for text in wrap(span.text, room)]
    margins = [time_of(entry.at), *[""] * (len(rows) - 1)]
    stamped = [[Span(m.ljust(_MARGIN), "dim"), *row] for m, row in zip(margins, rows, strict=True)]
    return Drawing(stamped, f"{time_of(entry.at)} {whole}")
