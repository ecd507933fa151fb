"""HP, MP and ST: how much context and quota the agent has left."""

from collections.abc import Mapping

from msgspec.structs import replace

from tama.band.squeeze import Piece, squeeze_one
from tama.content.theme import Bar, Hud
from tama.text.spans import Row, Span, meter
from tama.view.wording import duration

CONTEXT_WARNING, CONTEXT_DANGER, CONTEXT_COMPACT = 50, 25, 10
QUOTA_DANGER = 15
_SIZES = ((8, True, True), (8, False, True), (5, False, True), (0, True, True), (0, True, False))
"""From wide to narrow: the cells of each bar, and whether figures and reset times show."""


def hud_row(
    gauges: Mapping[str, int], hud: Hud, now: float, columns: int = 200, owner: str = ""
) -> Row:
    """A bar for each gauge that the host has reported, in the keys of `Record.gauges`."""
    return squeeze_one(_bars(gauges, hud, now, owner), columns)


def hud_column(
    gauges: Mapping[str, int], hud: Hud, now: float, columns: int, owner: str = ""
) -> list[Row]:
    """The same bars, a row each."""
    # Full blocks, one above another, would run together into a slab.
    lower = replace(hud, marks=hud.marks.replace("█░", "▆▁"))
    return [squeeze_one([bar], columns) for bar in _bars(gauges, lower, now, owner)]


def alarm(key: str, left: int) -> str:
    """The colour of a gauge that is running low, or nothing while all is well."""
    if key != "context":
        return "bad" if left < QUOTA_DANGER else ""
    return "bad" if left <= CONTEXT_DANGER else "warning" if left <= CONTEXT_WARNING else ""


def compact_advice(gauges: Mapping[str, int]) -> Row:
    due = "compact" in gauges or gauges["context"] < CONTEXT_COMPACT
    return [Span(" /compact", "bad", bold=True)] if due else []


def _bars(gauges: Mapping[str, int], hud: Hud, now: float, owner: str) -> list[Piece]:
    pieces = []
    for key, bar in (("context", hud.hp), ("five_hour", hud.mp), ("seven_day", hud.st)):
        if key in gauges and not bar.hidden:
            named = replace(bar, name=f"{owner} {bar.name}") if owner and key == "context" else bar
            sizes = [
                _bar(named, hud, key, gauges[key], size, figure) + _advice(key, gauges, now, resets)
                for size, figure, resets in _SIZES
            ]
            # Where only some fit, the emptiest stay.
            pieces.append(dict(enumerate(sizes)) | {200 - gauges[key]: sizes[-1]})
    return pieces


def _bar(bar: Bar, hud: Hud, key: str, left: int, size: int, figure: bool) -> Row:
    colour = alarm(key, left) or bar.colour
    row = [Span(f"{bar.icon} ".lstrip(), colour), Span(bar.name, bold=True)]
    if size:
        start, end = (Span(edge, "dim") for edge in hud.frame)
        nearest = max(min(left, 1), left - 50 // size)  # A meter rounds up.
        row += [Span(" "), start, *meter(nearest, 100, size, colour, hud.marks), end]
    return [*row, Span(f" {left}%", alarm(key, left))] if figure else row


def _advice(key: str, gauges: Mapping[str, int], now: float, resets: bool) -> Row:
    if key == "context":
        return compact_advice(gauges)
    seconds = gauges.get(f"{key}_resets", 0) - int(now)
    return [Span(f" {duration(-(-seconds // 60))}", "dim")] if resets and seconds > 0 else []
