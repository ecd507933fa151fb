"""The band's rows, as a pure function of the view and the room that there is."""

from collections.abc import Callable
from enum import auto
from functools import partial

from msgspec import Struct

from tama.art.figure import HEIGHT
from tama.art.stage import Stage
from tama.art.viewport import viewport
from tama.band import face, pieces
from tama.band.hud import hud_column, hud_row
from tama.band.line import one_line
from tama.band.squeeze import DOT, SPACE, Piece, Rank, apart, squeeze_one
from tama.text.ansi import Palette
from tama.text.spans import Row, Span, clip, overlaid, width, wrap
from tama.text.words import later, tr
from tama.view import captions
from tama.view.model import View
from tama.view.wording import CARE_KEYS

HEIGHTS = {"big": 8, "on": 4, "line": 1, "off": 0}
NARROWEST_STRIP = 60
WIDEST_PANEL = 66
GUTTER = 2
HINTS = {key: care.label for key, care in CARE_KEYS.items()}
HINTS |= {"h": later("hop"), "i": later("stats"), "q": later("quit")}

Sized = Callable[[int], Row]
"""A row that can be laid out at any width."""


class Kept(Rank):
    """When a row is short of room, what stands first here goes first."""

    SCREEN_TIME = auto()
    VITALITY_DETAIL = auto()
    VITALITY = auto()
    COACH = auto()
    METER_LABELS = auto()
    METERS = auto()
    FORM = auto()
    LEVEL = auto()
    WHOLE_NAME = auto()
    NAME = auto()
    CAPTION = auto()
    REMEDY = auto()
    NEED = auto()
    STATE = auto()
    SUMMONS = auto()
    WHOLE_WARNING = auto()
    BRIEF_WARNING = auto()
    WARNING = auto()
    NOTICE = auto()
    CARE_KEYS = auto()
    QUIT_KEY = auto()


class Setup(Struct, frozen=True):
    """How the band is being shown. An empty `mode` follows the setting."""

    mode: str = ""
    keys: bool = False
    """The care keys work here, so it names keys rather than commands."""
    playing: bool = False
    stats: bool = False


def shape_of(view: View, size: tuple[int, int], setup: Setup) -> str:
    """`big`, `on`, `line` or `off`: the mode, or the largest smaller one that fits."""
    (columns, rows), mode = size, setup.mode or view.settings.band
    if mode == "off" or not view.settings.enabled or rows < 1:
        return "off"
    if mode == "auto":
        pressing = view.status.warning or view.notice or setup.playing or setup.stats
        mode = "on" if view.lively or pressing else "line"
    if columns < NARROWEST_STRIP or rows < HEIGHTS["on"]:
        return "line"
    return mode if rows >= HEIGHTS[mode] else "on"


def band_rows(
    view: View, stage: Stage, size: tuple[int, int], palette: Palette, setup: Setup | None = None
) -> list[Row]:
    """At most `size`, which is (columns, rows). Rows are not padded."""
    (columns, rows), setup = size, setup or Setup()
    shape = shape_of(view, size, setup)
    if shape == "line" and setup.stats:
        return [squeeze_one(pieces.stats(view), columns)]
    if shape == "off":
        return []
    if shape == "line":
        return [
            one_line(view, columns, setup.keys, setup.playing, face.drawn(view, stage, palette))
        ]
    big, spare = shape == "big", rows - HEIGHTS[shape]
    scene_width = stage_columns(columns, big)
    room = columns - scene_width - GUTTER - 1
    panel = (_tall_panel if big else _panel)(view, room, setup)
    footers = _footers(view, setup)
    # What has no row below the strip takes one of the panel's, from the bottom up.
    below = footers[:spare]
    for index, footer in enumerate(footers[spare:], 1):
        panel[-index] = footer(room)
    if setup.keys and not below and spare:
        below = [_hints]
    art = _art(view, stage, scene_width, HEIGHTS[shape], palette)
    strip = [[*left, Span(" " * GUTTER), *right] for left, right in zip(art, panel, strict=True)]
    return [*strip, *([SPACE, *footer(columns - 2)] for footer in below)]


def stage_columns(columns: int, big: bool) -> int:
    """It follows from the width alone, so that no change of text makes the scene jump."""
    panel = min(49, columns * 9 // 20) if big else min(WIDEST_PANEL, columns * 19 // 32)
    return columns - panel - GUTTER


def _art(view: View, stage: Stage, columns: int, rows: int, palette: Palette) -> list[Row]:
    port = viewport(palette, columns, rows, (HEIGHT, HEIGHT))
    layers, more_minis = stage.layers_and_count(view.scene, *port.size, view.now)
    art = port.show(*layers)
    if more_minis:
        extra = [Span(f"+{more_minis}", "magic", bold=True)]
        art[0] = overlaid(art[0], columns - width(extra), extra)
    return art


def _panel(view: View, columns: int, setup: Setup) -> list[Row]:
    doing = _doing(view, columns, setup)
    hud = hud_row(pieces.gauges(view), view.theme.hud, view.now, columns, pieces.gauges_owner(view))
    said, *rest = _said(view, columns, 1 if hud else 2, setup)
    return [
        _heading(view, columns),
        apart(doing, [*pieces.coach(view, Kept.COACH), _vitality(view)], columns),
        apart(said, pieces.screen_time(view, Kept.SCREEN_TIME), columns),
        hud or rest[0],
    ]


def _tall_panel(view: View, columns: int, setup: Setup) -> list[Row]:
    bars = hud_column(
        pieces.gauges(view), view.theme.hud, view.now, columns, pieces.gauges_owner(view)
    )
    name = squeeze_one(_identity(view), columns, DOT)
    meters = _meters(view, columns)
    return [
        apart(name, pieces.screen_time(view, Kept.SCREEN_TIME), columns),
        apart(meters, [_vitality(view)], columns),
        apart(_doing(view, columns, setup), pieces.coach(view, Kept.COACH), columns),
        *_said(view, columns, HEIGHTS["big"] - 3 - len(bars), setup),
        *bars,
    ]


def _identity(view: View) -> list[Piece]:
    names = view.names
    return [
        pieces.name(view, Kept.WHOLE_NAME, Kept.NAME),
        {Kept.FORM: [Span(names.form)]},
        {Kept.LEVEL: [Span(names.level, "dim")]},
    ]


def _meters(view: View, columns: int) -> Row:
    return squeeze_one([pieces.meters(view, Kept.METER_LABELS, Kept.METERS)], columns)


def _vitality(view: View) -> Piece:
    return pieces.vitality(view, Kept.VITALITY_DETAIL, Kept.VITALITY)


def _heading(view: View, columns: int) -> Row:
    """The meters keep their place at the end, and the name has what is left."""
    meters = _meters(view, max(9, columns - 22))
    room = columns - width(meters) - 2
    return apart(squeeze_one(_identity(view), room, DOT), [{Kept.METERS: meters}], columns)


def _doing(view: View, columns: int, setup: Setup) -> Row:
    if setup.playing:
        return clip(pieces.guess(view), columns)
    caption = captions.caption(view)
    badge = [] if caption and view.status.state != "vacation" else pieces.badge(view)
    need = pieces.need(view, setup.keys, Kept.REMEDY, Kept.NEED)
    rank = Kept.SUMMONS if view.callers else Kept.CAPTION
    return squeeze_one([{Kept.STATE: badge}, need, {rank: caption}], columns)


def _said(view: View, columns: int, rows: int, setup: Setup) -> list[Row]:
    """The quip over exactly this many rows, cut short on the last if it must be."""
    words = next(iter(pieces.speech(view) or pieces.next_step(view, setup.keys)), Span(""))
    lines = wrap(words.text, columns)
    lines = [*lines[: rows - 1], " ".join(lines[rows - 1 :]), *[""] * rows][:rows]
    return [clip([Span(line, words.fg)], columns) if line else [] for line in lines]


def _footers(view: View, setup: Setup) -> list[Sized]:
    """The rows that only some moments have, the most pressing first."""
    warning = pieces.warning(view, Kept.WHOLE_WARNING, Kept.BRIEF_WARNING, Kept.WARNING)
    notice = pieces.notice(view)
    rows: tuple[list[Piece], ...] = (
        [warning] * bool(warning),
        [{Kept.NOTICE: notice}] * bool(notice),
        [pieces.tip(view, Kept.NOTICE - 1, Kept.NOTICE)] * bool(view.tip),
        pieces.stats(view) if setup.stats else pieces.chips(view, setup.keys),
    )
    return [partial(squeeze_one, row) for row in rows if row]


def _hints(columns: int) -> Row:
    keys = [[Span(key, "accent"), Span(" " + tr(what), "dim")] for key, what in HINTS.items()]
    *care, leave = keys
    from_the_end: list[Piece] = [{Kept.CARE_KEYS - index: key} for index, key in enumerate(care)]
    return squeeze_one([*from_the_end, {Kept.QUIT_KEY: leave}], columns)
