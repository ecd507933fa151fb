"""What stands beside the toy: who the pet is, how it is, and what it needs."""

from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from tama.base.latest import keeps_latest
from tama.device.buttons import key_cap
from tama.device.squeezing import squeezed
from tama.live.hop.player import OPENS, may_open
from tama.live.surface import Frame, Hotspot
from tama.text.safe import clean
from tama.text.spans import Row, Span, cells, clip, fit, join, meter, width, wrap
from tama.text.words import spoken, tr
from tama.view.captions import readout
from tama.view.model import View
from tama.view.wording import duration, word

_BAR = 8
_DOT = Span(" · ", "dim")


class Choice(Struct, frozen=True):
    """A key and what it does."""

    key: str
    label: str

    def row(self) -> Row:
        return [Span(key_cap(self.key), "accent", bold=True), Span(f" {self.label}")]


class PanelLine(Struct, frozen=True):
    """In a low window the lines of the highest `rank` go first. A click on one presses `key`."""

    rank: int
    row: Row
    key: str = ""


_GAP = PanelLine(8, [])


def side(view: View, offers: list[Choice], columns: int, rows: int) -> Frame:
    """Exactly so many rows, each as wide as the panel."""
    return _side(replace(view, now=0), offers, columns, rows, spoken())


@keeps_latest
def _side(view: View, offers: list[Choice], columns: int, rows: int, _language: object) -> Frame:
    footer, spots = choices_row(_general_keys(), columns)
    groups = [
        _title(view, columns),
        _meters(view),
        _progress(view),
        _keeper(view),
        _alerts(view, columns),
        [*(PanelLine(0, offer.row(), offer.key) for offer in offers), *_pastime(view)],
    ]
    lines = [line for group in groups if group for line in (*group, _GAP)]
    lines = _shortened(lines, rows - 1)
    top = (rows - 1 - len(lines)) // 2
    shown = [*[Row()] * top, *(line.row for line in lines), footer]
    hotspots = [Hotspot(line.key, 0, y, columns) for y, line in enumerate(lines, top) if line.key]
    hotspots += [Hotspot(spot.key, spot.x, len(shown) - 1, spot.width) for spot in spots]
    shown += [Row()] * (rows - len(shown))
    return Frame([fit(row, columns) for row in shown], hotspots=hotspots)


def _general_keys() -> list[Choice]:
    labels = {"i": tr("stats"), "o": tr("menu"), "?": tr("help"), "q": tr("quit")}
    return [Choice(key, label) for key, label in labels.items()]


def _pastime(view: View) -> list[PanelLine]:
    if not may_open(OPENS, view):
        return []
    best = [Span(tr("best {n}", n=view.best_hop), "dim")] if view.best_hop else []
    return [PanelLine(6, join([Choice(OPENS, tr("hop over bugs")).row(), best], _DOT), OPENS)]


def choices_row(choices: list[Choice], columns: int) -> tuple[Row, list[Hotspot]]:
    """The choices side by side, and where each can be clicked."""
    rows = [choice.row() for choice in choices]
    gap = 2 if sum(map(width, rows)) + 2 * (len(rows) - 1) <= columns else 1
    rows = squeezed(rows, columns - gap * (len(rows) - 1))
    spots, x = [], 0
    for choice, row in zip(choices, rows, strict=True):
        spots.append(Hotspot(choice.key, x, 0, width(row)))
        x += width(row) + gap
    return clip(join(rows, Span(" " * gap)), columns), spots


def _shortened(lines: list[PanelLine], rows: int) -> list[PanelLine]:
    while len(lines) > rows:
        least = max(range(len(lines)), key=lambda index: (lines[index].rank, index))
        lines = [*lines[:least], *lines[least + 1 :]]
        lines = [line for line, _ in groupby(lines)]
    return lines


def _title(view: View, columns: int) -> list[PanelLine]:
    status, names = view.status, view.names
    level = Span(names.level, "magic", bold=True)
    name = fit([Span(clean(status.name), "accent", bold=True)], columns - cells(level.text) - 2)
    facts = [names.form] if status.stage == "egg" else [names.form, names.age, names.feeling]
    about = [[Span(clean(fact), "dim")] for fact in facts]
    parts = [about] if width(join(about, _DOT)) <= columns else [about[:-1], about[-1:]]
    return [PanelLine(0, [*name, Span(" "), level]), *(PanelLine(3, join(p, _DOT)) for p in parts)]


def _meters(view: View) -> list[PanelLine]:
    status = view.status
    if status.stage == "egg" or status.state == "departed":
        return []
    weight = tr("{n} g, overweight", n=status.weight) if view.overweight else ""
    into, span = view.xp_progress
    return [
        _fact(1, tr("food"), _hearts(status.food, "food")),
        _fact(1, tr("fun"), _hearts(status.fun, "fun")),
        _bar(5, tr("discipline"), status.discipline, 100, "info", f"{status.discipline}%"),
        _fact(
            6, tr("weight"), [Span(weight or tr("{n} g", n=status.weight), weight and "warning")]
        ),
        _bar(5, tr("XP"), into, span, "magic", f"{into}/{span}" if into < span else ""),
    ]


def _hearts(points: int, role: str) -> Row:
    return [
        Span(" ".join(part.text) + " ", part.fg)
        for part in meter(points, 100, 4, role, "♥♡")
        if part.text
    ]


def _progress(view: View) -> list[PanelLine]:
    if not (way := view.progress):
        return []
    egg = view.status.stage == "egg"
    age = f"{duration(min(way.minutes, way.minutes_needed))}/{duration(way.minutes_needed)}"
    calls = f"{min(way.calls, way.calls_needed)}/{way.calls_needed}"
    lines = [
        PanelLine(7, [Span(tr("Hatching") if egg else tr("Growing up"), bold=True)]),
        _bar(4, tr("age"), way.minutes, way.minutes_needed, "good", age),
    ]
    if egg:
        return [*lines, PanelLine(2, [Span(tr("Pat it to hurry it along."), "dim")], "space")]
    if way.calls_needed:
        lines.append(_bar(4, tr("calls"), way.calls, way.calls_needed, "good", calls))
    return lines


def _keeper(view: View) -> list[PanelLine]:
    """How the keeper is doing: training, if there is any data, and time at the screen."""
    fitness, training, screen, lines = view.status.fitness, view.training, view.status.screen, []
    if fitness and fitness.vitality is not None:
        tier = fitness.tier or ""
        role = "good" if tier in ("thriving", "healthy") else "warning"
        lines.append(_bar(3, tr("vitality"), fitness.vitality, 100, role, word(tier)))
    elif fitness:
        lines.append(_fact(3, tr("vitality"), [Span(tr("standby"), "dim")]))
    if training and training.fresh:
        lines.append(_fact(6, tr("latest"), [Span(readout(training.fresh), "good")]))
    elif training and training.aged:
        age = tr("{time} ago", time=duration(training.data_age // 60))
        lines.append(_fact(6, tr("last data"), [Span(age, "dim")]))
    if screen.session_minutes or view.debt:
        debt = [Span(tr("debt {debt}", debt=view.debt))] if view.debt else []
        session = [Span(duration(screen.session_minutes))]
        lines.append(_fact(5, tr("screen"), join([session, debt], _DOT)))
    if view.snooze_minutes:
        lines.append(_fact(4, tr("snoozed"), [Span(duration(view.snooze_minutes), "info")]))
    return lines


def call(view: View) -> Row:
    """The need and the key that helps."""
    if not view.need:
        return []
    text = tr("! {need}: press {key}", need=view.need.word, key=view.need.key)
    return [Span(text, "warning", bold=True)]


def _alerts(view: View, columns: int) -> list[PanelLine]:
    lines = [PanelLine(0, call(view), view.need.key)] if view.need else []
    if view.status.state == "vacation":
        lines.append(PanelLine(0, [Span("☀ " + tr("On vacation: time stands still"), "info")], "o"))
    for text, role, key in ((view.status.warning, "bad", "o"), (view.notice, "warning", "")):
        parts = wrap(clean(text), columns) if text else []
        lines += [PanelLine(0, [Span(part, role)], key) for part in parts]
    return lines


def _fact(rank: int, label: str, value: Row) -> PanelLine:
    # Chinese has short labels and long durations, so the longest labels set the column.
    longest = (tr("discipline"), tr("last data"), tr("vitality"), tr("snoozed"))
    return PanelLine(
        rank, [*fit([Span(label, "dim")], max(map(cells, longest))), Span(" "), *value]
    )


def _bar(rank: int, label: str, value: int, most: int, role: str, text: str) -> PanelLine:
    return _fact(rank, label, [*meter(value, max(1, most), _BAR, role, "━─"), Span(f" {text}")])
