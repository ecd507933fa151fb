"""The panel in one line, for a window that is too narrow for it."""

from tama.live.surface import Frame, Hotspot
from tama.text.safe import clean
from tama.text.spans import Row, Span, clip, fit, join, meter, width
from tama.text.words import tr
from tama.view.model import View
from tama.view.wording import duration

_HELP = [Span(" ?", "accent", bold=True), Span(" ")]
_SHORTEST_NAME = 10


def header(view: View, columns: int) -> Frame:
    """Name and hearts, and between them as many facts as there is room for."""
    name = [Span(" " + clean(view.status.name), "accent", bold=True)]
    if view.status.warning:  # The screen's caption tells the rest, a clause at a time.
        name = [*clip(name, _SHORTEST_NAME), Span(f" ! {tr('may leave')}", "bad", bold=True)]
    hearts = _hearts(view, labelled=True)
    if width(hearts + _HELP) + max(_SHORTEST_NAME, width(name)) > columns:
        hearts = _hearts(view, labelled=False)
    room = max(0, columns - width(hearts + _HELP))
    for fact in _facts(view):
        if width(longer := [*name, Span(" · ", "dim"), fact]) < room:
            name = longer
    row = fit([*fit(name, room), *hearts, *_HELP], columns)
    return Frame([row], hotspots=[Hotspot("i", 0, 0, columns), Hotspot("?", columns - 3, 0, 3)])


def _facts(view: View) -> list[Span]:
    """The most telling first."""
    snoozed = view.snooze_minutes and tr("snoozed") + " " + duration(view.snooze_minutes)
    facts = [
        Span("☀" if view.status.state == "vacation" else "", "info"),
        Span(snoozed or "", "info"),
        Span(view.names.level, "magic"),
        Span(clean(view.names.form), "dim"),
        Span(view.names.age if view.status.stage != "egg" else "", "dim"),
    ]
    return [fact for fact in facts if fact.text]


def _hearts(view: View, *, labelled: bool) -> Row:
    status = view.status
    if status.stage == "egg" or status.state == "departed":
        return []
    meters = ((tr("food"), status.food, "food"), (tr("fun"), status.fun, "fun"))
    rows = (
        [Span(f" {label} " if labelled else "", "dim"), *meter(points, 100, 4, role, "♥♡")]
        for label, points, role in meters
    )
    return join(rows, Span(" "))
