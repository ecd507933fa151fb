"""A sheet is whatever opens over the panel: help, the menu, stats, set-up. This is their frame."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from tama.device.panel import Choice, choices_row
from tama.live.effects import Effect
from tama.live.surface import Frame, Hotspot
from tama.pages.blocks import Block, lay_out
from tama.text.ansi import Palette
from tama.text.spans import Row, Span, cells, clip, fit, width
from tama.text.words import tr
from tama.view.model import View

MARGINS = (4, 2)
"""The columns and the rows that the frame takes."""


class Space(Struct, frozen=True):
    """The space inside the frame. Plain mode has no limit on rows."""

    columns: int
    rows: int
    plain: bool = False
    palette: Palette = field(default_factory=Palette)

    def lay_out(self, blocks: Sequence[Block]) -> list[Row]:
        return lay_out(blocks, self.columns, plain=self.plain)


class Option(Struct, frozen=True):
    """A line that can be chosen with its key, a click, or the arrows and Enter."""

    key: str
    label: str
    value: str = ""


class Page(Struct, frozen=True):
    title: str
    rows: Sequence[Row] = ()
    options: Sequence[Option] = ()
    keys: Sequence[Choice] = ()
    aside: str = ""


Outcome = tuple["Sheet | None", Sequence[Effect]]
"""The sheet that is open afterwards, if any, and what to do."""


class Sheet(Struct, frozen=True):
    widths: ClassVar[tuple[int, int]] = (30, 44)
    """The least that it needs to stand beside the toy, and the most that it can use."""

    def page(self, view: View, room: Space) -> Page:
        raise NotImplementedError

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        """None for a key that means nothing here."""
        return None

    def refresh(self) -> Sequence[Effect]:
        """What to do when the view has changed."""
        return ()


def last_position(page: Page, room: Space) -> int:
    """The arrows move among the options where there are any, and otherwise scroll."""
    return len(page.options) - 1 if page.options else max(0, len(page.rows) - room.rows)


def framed(page: Page, room: Space, position: int, colour: str) -> Frame:
    position = min(position, last_position(page, room))
    lines = [(row, "") for row in page.rows]
    lines += [(Row(), "")] * (bool(lines and page.options) and len(lines) < room.rows - 3)
    first = position
    if page.options:
        first = max(0, len(lines) + position + 1 - room.rows)
        lines += [
            (_option(option, room.columns, index == position), option.key)
            for index, option in enumerate(page.options)
        ]
    more = "↓" if len(lines) > first + room.rows else "↑" if first else ""
    airy = [(Row(), "")] * (len(lines) + 2 <= room.rows)
    lines = [*airy, *lines[first : first + room.rows], *airy]
    keys, spots = choices_row([*page.keys, Choice("escape", tr("close"))], room.columns - 2)
    title = [Span(page.title, "accent", bold=True)]
    rows = [
        _rule("╭╮", title, page.aside, room.columns, colour),
        *([Span("│ ", colour), *fit(row, room.columns), Span(" │", colour)] for row, _ in lines),
        _rule("╰╯", keys, more, room.columns, colour),
    ]
    hotspots = [Hotspot(key, 2, y, room.columns) for y, (_, key) in enumerate(lines, 1) if key]
    hotspots += [replace(spot, x=spot.x + 3, y=len(rows) - 1) for spot in spots]
    return Frame(rows, hotspots=hotspots)


def _option(option: Option, columns: int, chosen: bool) -> Row:
    value = Span(option.value, "info")
    label = [
        Span("▸" if chosen else " ", "accent"),
        Span(f" {option.key} ", "accent", bold=True),
        Span(option.label, bold=chosen),
    ]
    return [*fit(label, max(columns // 2, columns - cells(option.value))), value]


def _rule(corners: str, words: Row, aside: str, columns: int, colour: str) -> Row:
    words = [Span(" "), *clip(words, columns - 2), Span(" ")]
    if aside and width(words) + cells(aside) + 2 <= columns:
        end = [Span(f" {aside} ", "dim")]
    else:
        end = []
    line = Span("─" * (columns - width(words) - width(end)), colour)
    return [Span(corners[0] + "─", colour), *words, line, *end, Span("─" + corners[1], colour)]
