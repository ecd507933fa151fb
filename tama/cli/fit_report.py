"""What the workout commands tell the user: progress, a summary and the pet's answer."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tama.app.ledger import Ledger
from tama.app.training import Outcome
from tama.app.watcher import look
from tama.cli import console
from tama.cli.replies import relay
from tama.fitness.workout import Findings, Skip
from tama.text.words import tr
from tama.view.wording import word

MOST_REASONS = 12
_BAR_CELLS = 24
_REDRAW_SECONDS = 0.25


@contextmanager
def progress_bar(*, shown: bool) -> Iterator[Callable[[int, int], None]]:
    """Only on a terminal, and only once the work has turned out to take a moment."""
    shown = shown and sys.stderr.isatty() and console.interactive()
    began = drawn_at = time.monotonic()
    full, empty = "█░" if console.palette().unicode else "#-"

    def draw(done: int, total: int) -> None:
        nonlocal drawn_at
        if shown and total and time.monotonic() - drawn_at > _REDRAW_SECONDS:
            drawn_at, percent = time.monotonic(), min(100, 100 * done // total)
            bar = (full * (percent * _BAR_CELLS // 100)).ljust(_BAR_CELLS, empty)
            print(f"\r{bar} {percent}%", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if drawn_at != began:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def summarise(outcome: Outcome, found: Findings, source: str = "") -> None:
    counts = tr(
        "{new} new, {known} already known, {skipped} skipped.",
        new=outcome.new,
        known=outcome.known,
        skipped=len(found.skipped) + outcome.removed,
    )
    console.say(f"{source}: {counts}" if source else counts)
    removed = [Skip(tr("removed earlier, or corrected since"))] * outcome.removed
    for line in _reasons([*found.skipped, *removed])[:MOST_REASONS]:
        console.say(f"  {line}")
    if count := outcome.ruled_out:
        console.say(
            tr("Stored earlier, but not training, so no longer counted: {count}.", count=count)
        )
    if found.perhaps_covered - found.covered:
        console.say(
            tr(
                "This list may be filtered by sport, so its empty days are not taken for days off. "
                "If it has all your workouts, import it with --all-sports."
            )
        )


def why_nothing(skipped: list[Skip], paths: Sequence[str]) -> str:
    if not skipped:
        return tr("There are no files to read in {path}", path=paths[0])
    reasons = _reasons(skipped)[:3]
    if len(skipped) == 1:
        return reasons[0]
    return tr("No workouts were found. {reasons}", reasons=". ".join(reasons))


def no_workouts() -> str:
    return tr("No workouts yet. Add one with tama fit log, tama fit import or tama fit connect.")


def tell_pet(ledger: Ledger, *, advise: bool = False) -> None:
    relay(ledger, ledger.told)
    view = look(ledger)
    fitness, training = view.status.fitness, view.training
    if fitness and fitness.tier and training:
        console.say(
            tr(
                "Vitality {vitality}, {tier}. Points in the last 7 days: {points} of {goal}.",
                vitality=fitness.vitality,
                tier=word(fitness.tier),
                points=training.week_points,
                goal=ledger.settings.goal,
            )
        )
        if advise and training.better_goal:
            from tama.pages.stats.health import goal_advice

            console.say(goal_advice(training.better_goal))
    elif fitness:
        days = ledger.rules.fitness.stale_days
        console.say(tr("The newest data is over {days} days old, so no tier applies.", days=days))


def _reasons(skipped: list[Skip]) -> list[str]:
    """A line for each reason, the rarest first: one broken file matters more than 900 photos."""
    places: dict[str, list[str]] = {}
    for skip in skipped:
        places.setdefault(skip.reason, []).append(skip.place)
    lines = []
    for reason, (first, *others) in sorted(places.items(), key=lambda item: len(item[1])):
        if not first:
            lines.append(f"{1 + len(others)} × {reason}")
        elif others:
            place = tr("{place} and {count} more", place=first, count=len(others))
            lines.append(tr("{place}: {why}", place=place, why=reason))
        else:
            lines.append(tr("{place}: {why}", place=first, why=reason))
    return lines
