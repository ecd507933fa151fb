"""The game in words: beside its picture, and in plain mode instead of it."""

from msgspec.structs import replace

from tama.live.hop.course import AIR_TICKS, Hurdle
from tama.live.hop.player import Hop, wanting
from tama.text.spans import Row, Span
from tama.text.words import later, run_on, tr
from tama.view.activity import Agent
from tama.view.captions import news_of
from tama.view.model import View

SPOKEN_TICKS_A_SECOND = 3
"""Told in words, the same course goes by slowly enough to be heard, and the player counts."""
_LONGEST_COUNT = 4
_CALLS = (
    later("A moth in {n} seconds: stay down."),
    later("A bug in {n} seconds."),
    later("Two bugs in {n} seconds."),
    later("Three bugs in {n} seconds."),
)


def score(hop: Hop, view: View) -> Row:
    points = Span(str(hop.run.score), "good" if hop.is_record else "", bold=True)
    if hop.is_record:
        return [points, Span("  ★ " + tr("new best!"), "good")]
    return [points, Span("  " + tr("best {n}", n=view.best_hop), "dim")]


def news(hop: Hop, view: View) -> Row:
    """What matters more than the score at this moment, if anything does."""
    if hop.phase == "counting":
        return [Span(f"{hop.count}…", "accent", bold=True)]
    if agent := _wanted_by(hop, view):
        return [replace(news_of(agent, view), bold=True)]
    if hop.phase == "paused":
        return [Span(tr("paused"), bold=True)]
    return [Span(tr("Hop the bugs, not the moths!"))] if hop.phase == "ready" else []


def keys(hop: Hop, view: View) -> dict[str, str]:
    action = {"ready": tr("start"), "paused": tr("go on"), "over": tr("again")}.get(hop.phase)
    going = {"g": tr("go there")} if _wanted_by(hop, view) else {}
    return {"space": action or tr("hop"), **going, "escape": tr("stop")}


def _wanted_by(hop: Hop, view: View) -> Agent | None:
    """An agent that is done is news only as the reason for a pause. One that calls always is."""
    agents = {"running": (), "counting": (), "paused": wanting(view)}.get(hop.phase, view.callers)
    return next(iter(agents), None)


def told(before: Hop | None, hop: Hop | None, view: View) -> list[str]:
    """What plain mode says as the game goes from one state to the next."""
    if not hop:
        return [tr("Your best is {n}.", n=max(view.best_hop, before.run.score))] if before else []
    if not before:
        rules = tr("Bug Hop. You are told how far off each bug is: count, then press Enter to hop.")
        return [rules, tr("Press Enter to start, or type stop.")]
    if hop.phase == before.phase:
        return _calls(hop) if hop.run.tick != before.run.tick else []
    if hop.phase == "running":
        return [_call_again(hop) if before.phase == "counting" else tr("Go!")]
    if hop.phase == "paused":
        who = [news_of(agent, view).text for agent in wanting(view) if not agent.calling]
        return [*who[:1], tr("Paused. Press Enter to go on, or type stop.")]
    return [_ending(hop, view)] if hop.run.hit else [tr("Get ready.")]


def _calls(hop: Hop) -> list[str]:
    """Each hurdle is called once the last is under way, a whole number of seconds ahead."""
    run, earliest = hop.run, 1
    for hurdle in run.within(2 * _LONGEST_COUNT * SPOKEN_TICKS_A_SECOND):
        seconds = min(_LONGEST_COUNT, (_moment(hurdle) - earliest) // SPOKEN_TICKS_A_SECOND)
        if _moment(hurdle) - seconds * SPOKEN_TICKS_A_SECOND == run.tick:
            return [tr(_CALLS[hurdle.bugs], n=seconds)]
        earliest = hurdle.at + 1
    return []


def _call_again(hop: Hop) -> str:
    """Whoever was counting has lost count."""
    ticks = max(0, _moment(hop.run.ahead) - hop.run.tick)
    return tr(_CALLS[hop.run.ahead.bugs], n=round(ticks / SPOKEN_TICKS_A_SECOND, 1))


def _moment(hurdle: Hurdle) -> int:
    """The best tick for the hop."""
    return hurdle.take_offs[len(hurdle.take_offs) // 2]


def _ending(hop: Hop, view: View) -> str:
    run, hit = hop.run, hop.run.ahead
    if not hit.bugs:
        why = tr("You hopped into the moth.")
    elif run.hops and run.hops[-1] + AIR_TICKS >= hit.at - SPOKEN_TICKS_A_SECOND:
        why = tr("Too early.")
    else:
        why = tr("Too late.")
    best = tr("A new best!") if hop.is_record else tr("Your best is {n}.", n=view.best_hop)
    return run_on(why, tr("You passed {n}.", n=run.score), best, tr("Press Enter to run again."))
