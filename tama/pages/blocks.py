"""Pages are written once, as blocks, and come out as rows of a given width or as sentences."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TypeVar

from msgspec import Struct

from tama.text.safe import clean
from tama.text.spans import Row, Span, cells, clip, fit, meter, wrap
from tama.text.words import tr

T = TypeVar("T")

LONGEST_BAR = 20
SHORTEST_BAR = 4
_STEPS = "▁▂▃▄▅▆▇█"


class Fact(Struct, frozen=True):
    label: str
    value: str
    colour: str = ""
    share: tuple[int, int] | None = None
    """So much out of so much, to draw as a bar before the value."""
    hearts: int = 0
    """Draws the share as this many hearts instead."""


class Note(Struct, frozen=True):
    text: str
    colour: str = ""
    bold: bool = False


class Drawing(Struct, frozen=True):
    """Rows that are already laid out, and the words that stand for them when read aloud."""

    rows: list[Row]
    words: str = ""


Block = Fact | Note | Drawing
GAP = Drawing([[]])


def lay_out(blocks: Sequence[Block], columns: int, *, plain: bool = False) -> list[Row]:
    """The facts line up with each other, and no row is wider than `columns` unless `plain`."""
    if plain:
        return [[Span(clean(line))] for block in blocks for line in _sentences(block) if line]
    facts = [block for block in blocks if isinstance(block, Fact)]
    labels = max((cells(fact.label) + 2 for fact in facts if fact.label), default=0)
    labels = min(columns // 2, labels)
    values = max((cells(fact.value) for fact in facts if fact.share), default=0)
    bar = max(SHORTEST_BAR, min(LONGEST_BAR, columns - labels - values - 1))
    rows: list[Row] = []
    for block in blocks:
        if isinstance(block, Fact):
            rows += _fact_rows(block, labels, bar, columns)
        elif isinstance(block, Note):
            lines = wrap(clean(block.text), columns)
            rows += [[Span(line, block.colour, bold=block.bold)] for line in lines]
        else:
            rows += block.rows
    return [clip(row, columns) for row in rows]


def heading(title: str, columns: int, aside: str = "") -> Drawing:
    """A title with a rule to the edge, and perhaps a few quiet words after it."""
    title = clean(title)
    words = [Span(title, "accent", bold=True), Span(f" {aside} " if aside else " ", "dim")]
    rule = Span("─" * (columns - sum(cells(span.text) for span in words)), "dim")
    spoken = sentence(title, aside) if aside else title
    return Drawing([[*words, rule]], spoken)


def side_by_side(panes: Iterable[list[Row]], columns: Sequence[int]) -> list[Row]:
    """Each pane at its own width. The shorter ones are padded below."""
    return [
        [span for row, room in zip(rows, columns, strict=False) for span in fit(row or [], room)]
        for rows in zip_longest(*panes)
    ]


def tiled(tiles: list[list[Row]], each: int, columns: int) -> list[Row]:
    """As many tiles to a line as fit, with an empty row between the lines."""
    lines = in_lines(tiles, max(1, columns // each))
    return [row for line in lines for row in ([], *side_by_side(line, [each] * len(line)))][1:]


def in_lines(things: list[T], across: int) -> list[list[T]]:
    return [things[start : start + across] for start in range(0, len(things), across)]


def chart(values: Sequence[int], height: int, colour: str, *, each: int = 1) -> list[Row]:
    """Columns that rise with the values. Nothing is a dot, so that it differs from a little."""
    most, steps = max((1, *values)), len(_STEPS)
    levels = [-(-value * height * steps // most) for value in values]
    thick = max(1, each - 1)

    def column(level: int, floor: int) -> Span:
        if level <= floor * steps:
            return Span((" " if floor else "·").center(thick).ljust(each), "dim")
        return Span((_STEPS[min(steps, level - floor * steps) - 1] * thick).ljust(each), colour)

    return [[column(level, floor) for level in levels] for floor in reversed(range(height))]


def _fact_rows(fact: Fact, labels: int, bar: int, columns: int) -> list[Row]:
    label = fit(clip([Span(clean(fact.label), "dim")], labels - 1), labels)
    if fact.share:
        return [[*label, *_gauge(fact, *fact.share, bar), Span(f" {fact.value}")]]
    first, *rest = wrap(clean(fact.value), columns - labels)
    indent = Span(" " * labels)
    return [[*label, Span(first, fact.colour)], *([indent, Span(r, fact.colour)] for r in rest)]


def _gauge(fact: Fact, value: int, most: int, bar: int) -> Row:
    """Only nothing leaves a bar empty, and only everything fills it."""
    if fact.hearts:
        return meter(value, most, fact.hearts, fact.colour, "♥♡")
    return meter(max(value > 0, value * bar // max(1, most)), bar, bar, fact.colour, "■·")


def _sentences(block: Block) -> list[str]:
    if isinstance(block, Fact):
        return [sentence(block.label, block.value)]
    return [block.text] if isinstance(block, Note) else block.words.split("\n")


def sentence(label: str, value: object) -> str:
    return tr("{label}: {value}.", label=label, value=str(value).rstrip(".。"))
