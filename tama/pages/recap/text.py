"""A recap in the terminal."""

from tama.content.library import Library
from tama.pages.blocks import GAP, Block, Drawing, Note, chart, heading, sentence, tiled
from tama.pages.portrait import Easel, Exhibit, caption, keepsake
from tama.pages.recap.facts import Recap, shades
from tama.sim.state import Diary
from tama.text.spans import Row, Span, cells, fit
from tama.text.words import tr
from tama.view.dates import WEEKDAYS, weekday_name

_DOTS = (Span("·", "dim"), Span("•", "#8fd6ae"), Span("●", "#63c590"), Span("●", "good"))
_KEEPSAKE_TILE = 10


def told(recap: Recap, library: Library, easel: Easel) -> list[Block]:
    columns, days = easel.columns, recap.days
    growth = [(easel.pet(each.look), caption(each.name, each.date)) for each in recap.growth]
    shelf: list[Exhibit] = [(keepsake(library, key), []) for key in recap.keepsakes]
    pictures = (
        _week(days, columns) if recap.span == "week" else _year(days, columns),
        easel.gallery(shelf, _KEEPSAKE_TILE),
    )
    sections: list[Block] = [
        Drawing(easel.parade(growth)),
        *map(Note, recap.story),
        _numbers(recap, columns),
        *map(Drawing, filter(None, pictures)),
    ]
    spaced = (block for section in sections for block in (GAP, section))
    if cells(f"{recap.title} {recap.dates} ") > columns:
        return [Note(recap.title, "accent", bold=True), Note(recap.dates, "dim"), *spaced]
    return [heading(recap.title, columns, recap.dates), *spaced]


def _numbers(recap: Recap, columns: int) -> Drawing:
    each = min(columns, max(cells(label) for label, _ in recap.numbers) + 4)
    tiles = [
        [[Span(f"{count:,}", "accent", bold=True)], [Span(label, "dim")]]
        for label, count in recap.numbers
    ]
    words = (sentence(label, count) for label, count in recap.numbers)
    return Drawing(tiled(tiles, each, columns), "\n".join(words))


def _week(days: list[Diary], columns: int) -> list[Row]:
    each, amounts = min(5, columns // len(days)), [page.calls + page.care for page in days]
    names = [span for page in days for span in fit([Span(weekday_name(page.day), "dim")], each)]
    return [*chart(amounts, 3, "good", each=each), names] if any(amounts) else []


def _year(days: list[Diary], columns: int) -> list[Row]:
    """Weeks run across, and go on below where they do not fit."""
    grid, margin = shades(days), 5
    weeks, across = max(grid)[0] + 1, max(1, columns - margin)
    rows: list[Row] = []
    for start in range(0, weeks, across):
        for day, name in enumerate(WEEKDAYS):
            line = (grid.get((week, day)) for week in range(start, min(weeks, start + across)))
            dots = (Span(" ") if shade is None else _DOTS[shade] for shade in line)
            rows.append([*fit([Span(tr(name), "dim")], margin), *dots])
        rows.append([])
    return rows[:-1]
