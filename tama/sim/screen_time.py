"""The keeper's time at the screen, and the debt that it runs up. None of it touches care."""

from collections.abc import Iterator

from tama.occasions import Occasion
from tama.sim import keeper
from tama.sim.life import Life
from tama.sim.rules import ScreenRules
from tama.sim.state import DAY, MINUTE, World

DEBT_POINT = 100 * MINUTE
"""Rates are hundredths of a point a minute and time is in seconds, so debt comes in these."""
_BANDS = (Occasion.DEBT_CLEAR, Occasion.DEBT_LOW, Occasion.DEBT_MID, Occasion.DEBT_HIGH)


def note_presence(life: Life) -> None:
    """An event from any host, with the keeper there to see it."""
    screen, rules, now = life.world.screen, life.rules.screen, life.world.at
    if screen.sessions and now - screen.sessions[-1][1] < rules.gap_minutes * MINUTE:
        start, last = screen.sessions[-1]
        screen.sessions[-1] = (start, now)
        if now // MINUTE == last // MINUTE:
            return
    else:
        oldest = now - rules.memory_days * DAY
        screen.sessions = [*(past for past in screen.sessions if past[1] > oldest), (now, now)]
        screen.outdoors = [spell for spell in screen.outdoors if spell[0] > oldest]
        screen.nudges = 0
    _nudge(life)
    check_debt(life)


def go_outdoors(life: Life, minutes: int) -> None:
    life.world.screen.outdoors.append((life.world.at, minutes))
    life.tell(Occasion.OUTDOOR, n=minutes)
    keeper.tally(life, "outdoor_minutes", minutes)
    check_debt(life)


def session_minutes(world: World, rules: ScreenRules) -> int:
    """The length of the current session; 0 during a break."""
    if not world.screen.sessions:
        return 0
    start, last = world.screen.sessions[-1]
    if world.at - last >= rules.gap_minutes * MINUTE:
        return 0
    return (min(world.at, last + rules.tail_minutes * MINUTE) - start) // MINUTE


def debt(world: World, rules: ScreenRules) -> int:
    """Replay the last week. Each change is clamped as it comes, so rest cannot be saved up."""
    owed = 0
    for change in _changes(world, rules):
        owed = max(0, min(100 * DEBT_POINT, owed + change))
    return owed


def debt_to_show(world: World, rules: ScreenRules) -> int:
    """In whole points. Below the first band it is nothing to speak of."""
    owed = debt(world, rules) // DEBT_POINT if world.choices.nag in rules.nags else 0
    return owed if owed >= rules.bands[0] else 0


def check_debt(life: Life) -> None:
    """Speak on entering a higher band, and once on getting back to normal."""
    world, screen, rules = life.world, life.world.screen, life.rules.screen
    owed = debt(world, rules) // DEBT_POINT
    band = sum(owed >= start for start in rules.bands)
    if band:
        screen.strained_day = world.day
    nag = rules.nags.get(world.choices.nag)
    if not nag or (band and owed < nag.from_debt):
        return
    if (band > screen.band or (screen.band and not band)) and world.at >= screen.snoozed_until:
        life.tell(_BANDS[band], n=owed)
    screen.band = band


def close_day(life: Life) -> None:
    world, screen = life.world, life.world.screen
    week_ago = world.at - life.rules.screen.memory_days * DAY
    if screen.strained_day >= world.day:
        screen.rested_days = 0
    elif screen.sessions and screen.sessions[-1][1] > week_ago:
        screen.rested_days += 1
        keeper.record(life, "rested_days", screen.rested_days)


def _nudge(life: Life) -> None:
    """A nudge that falls due while snoozed is used up, never queued."""
    world, screen = life.world, life.world.screen
    if not (nag := life.rules.screen.nags.get(world.choices.nag)):
        return
    minutes = session_minutes(world, life.rules.screen)
    over = minutes - nag.after_minutes
    due = 0 if over < 0 else 1 + (over // nag.repeat_minutes if nag.repeat_minutes else 0)
    if due > screen.nudges:
        screen.nudges = due
        if world.at >= screen.snoozed_until:
            life.tell(Occasion.TOUCH_GRASS, n=minutes)


def _changes(world: World, rules: ScreenRules) -> Iterator[int]:
    """Each rise and fall of debt, in the order of time."""
    sessions = _sessions_that_count(world, rules)
    workouts = world.reading.recent if world.reading else []
    outings = sorted([*world.screen.outdoors, *((each.end, each.minutes) for each in workouts)])
    starts = [*(start for start, _ in sessions), world.at]
    for (start, last), following in zip(sessions, starts[1:], strict=True):
        end = min(last + rules.tail_minutes * MINUTE, following)
        for curve, origin, since, until in (
            (_run_up, start, start, end),
            (_paid_off, last, end, following),
        ):
            for at, minutes in [outing for outing in outings if since < outing[0] <= until]:
                yield curve(at - origin, rules) - curve(since - origin, rules)
                yield -min(rules.outdoor_most * DEBT_POINT, minutes * MINUTE * rules.outdoor_rate)
                since = at
            yield curve(until - origin, rules) - curve(since - origin, rules)


def _sessions_that_count(world: World, rules: ScreenRules) -> list[tuple[int, int]]:
    """Those of the last week, back to a break that was long enough to clear any debt."""
    counted, following = [], world.at
    for start, last in reversed(world.screen.sessions):
        cleared = -_paid_off(following - last, rules) >= 100 * DEBT_POINT
        if cleared or last <= world.at - rules.memory_days * DAY:
            break
        counted.append((start, last))
        following = start
    return counted[::-1]


def _run_up(seconds: int, rules: ScreenRules) -> int:
    """The debt of a session's first so many seconds."""
    free, light = rules.free_minutes * MINUTE, rules.light_minutes * MINUTE
    lightly = max(0, min(seconds, light) - free)
    return lightly * rules.light_rate + max(0, seconds - light) * rules.heavy_rate


def _paid_off(seconds: int, rules: ScreenRules) -> int:
    """What a break's first so many seconds take away, as a change below zero."""
    short = max(0, seconds - rules.gap_minutes * MINUTE) * rules.break_rate
    long = max(0, seconds - rules.long_break_minutes * MINUTE) * rules.long_break_rate
    return -min(short, rules.break_most * DEBT_POINT) - long
