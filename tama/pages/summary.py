"""The few lines that a command prints about the pet."""

from tama.text.spans import Row, Span, join, meter
from tama.text.words import run_on, tr
from tama.view.captions import goings_on
from tama.view.model import Remark, View
from tama.view.wording import duration, word

_DOT = Span(" · ", "dim")


def says(name: str, remark: Remark) -> Row:
    return [Span(tr("{name}: ", name=name), "accent", bold=True), Span(remark.said)]


def meters(view: View, *, plain: bool) -> Row:
    status = view.status
    if plain:
        text = tr("Food {food}, fun {fun}, of 100.", food=status.food, fun=status.fun)
        return [Span(run_on(text, tr("Bugs: {bugs}.", bugs=status.bugs)))]
    parts = [
        [Span(tr("food") + " ", "dim"), *meter(status.food, 100, 4, "food", "♥♡")],
        [Span(tr("fun") + " ", "dim"), *meter(status.fun, 100, 4, "fun", "♥♡")],
        [Span(tr("bugs") + " ", "dim"), Span(str(status.bugs))] if status.bugs else [],
    ]
    return join(parts, Span("  "))


def alerts(view: View) -> list[Row]:
    """What the keeper should do something about."""
    status, rows = view.status, []
    if view.need:
        text = tr("! {need}: tama {command}", need=view.need.word, command=view.need.command)
        rows.append([Span(text, "warning", bold=True)])
    if status.state == "departed":
        rows.append([Span(departed(status.name), "info")])
    return [*rows, [Span(status.warning, "bad")]] if status.warning else rows


def departed(name: str) -> str:
    return tr(
        "{name} is in the cloud. Bring it home with tama recall, or lay an egg with tama new",
        name=name,
    )


def status_rows(view: View, *, plain: bool) -> list[Row]:
    status, names = view.status, view.names
    title = [Span("" if plain else f"{names.emoji} "), Span(status.name, "accent", bold=True)]
    facts = [
        names.form,
        names.level,
        names.feeling,
        *([names.age] if status.stage != "egg" else []),
    ]
    work = tr(
        "calls {calls} · green runs {passed} · red runs {failed} · commits {commits}",
        calls=status.work.calls,
        passed=status.work.tests_passed,
        failed=status.work.tests_failed,
        commits=status.work.commits,
    )
    note = [Span(tr("“{said}”", said=view.home.note))] if view.home.note else []
    rows = [
        join([title, *([Span(fact)] for fact in facts)], Span(", ") if plain else _DOT),
        join([goings_on(view), note], _DOT),
        meters(view, plain=plain),
        [Span(work.replace(" · ", ", ") if plain else work, "dim")],
        join(([Span(text, "dim")] for text in _wellbeing(view)), Span(", ") if plain else _DOT),
    ]
    notice = [[Span(f"! {view.notice}", "warning")]] if view.notice else []
    return [*filter(None, rows), *alerts(view), *notice]


def _wellbeing(view: View) -> list[str]:
    fitness, screen, texts = view.status.fitness, view.status.screen, []
    if fitness and fitness.tier:
        texts += [tr("vitality {vitality}", vitality=fitness.vitality), word(fitness.tier)]
    if screen.session_minutes:
        texts.append(tr("screen {time}", time=duration(screen.session_minutes)))
    if view.debt:
        texts.append(tr("debt {debt}", debt=view.debt))
    texts.append(tr("nudges: {level}", level=tr(view.settings.nag)))
    if view.snooze_minutes:
        texts.append(tr("snoozed {time}", time=duration(view.snooze_minutes)))
    return texts
