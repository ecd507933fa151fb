"""The few words that band and device both put beside the pet."""

from tama.occasions import Act
from tama.sim.state import Outing
from tama.text.spans import Row, Span, join
from tama.text.words import later, tr
from tama.view.activity import Agent
from tama.view.model import View
from tama.view.wording import duration

ALERTS_ARE_ON = later("{name} will notify you when an agent waits.")
_BORROWED = (Act.JUMP, Act.CHEER, Act.COMMIT, Act.PUSH)
_SPORTS = {"run": later("run"), "cycle": later("ride"), "swim": later("swim")}
_STATES = {
    "waiting": ("!", later("waiting"), "accent"),
    "failed": ("✗", "", "bad"),
    "done": ("✓", later("done"), "good"),
    "working": ("●", later("working"), "info"),
    "idle": ("○", later("idle"), "dim"),
}
_TROUBLES = {
    "rate_limit": later("rate limit"),
    "login": later("not signed in"),
    "billing": later("billing problem"),
    "server": later("server error"),
    "request": later("request refused"),
}


def waving(view: View) -> bool:
    return view.focus is not None and view.focus.act == Act.WAVE


def summons(view: View) -> Row:
    """Who needs the user, in whichever session. It is said even with captions off."""
    if not view.callers:
        return []
    first, *others = view.callers
    words = news_of(first, view)
    more = [Span(f" +{len(others)}", words.fg)] if others else []
    return [Span(words.text, words.fg, bold=True), *more]


def news_of(agent: Agent, view: View) -> Span:
    """That it waits, has failed or is done, in a sentence."""
    who = agent.name or tr("your agent")
    if agent.state == "failed":
        return Span(tr("{agent} failed: {why}", agent=who, why=_trouble(agent)), "bad")
    if agent.state == "done":
        return Span(tr("{agent} is done", agent=who), "good")
    return view.theme.caption("wave", agent.name)


def state_of(agent: Agent) -> tuple[Span, Span]:
    """A mark for its state, and a word."""
    mark, state, colour = _STATES[agent.state]
    text = tr("failed: {why}", why=_trouble(agent)) if agent.state == "failed" else tr(state)
    return Span(mark, colour, bold=agent.calling), Span(text, colour)


def _trouble(agent: Agent) -> str:
    return tr(_TROUBLES.get(agent.why, later("an error")))


def goings_on(view: View) -> Row:
    """Its trip, its guest or the festival."""
    return [Span(view.home.news, "info")] if view.home.news else []


def caption(view: View) -> Row:
    """Who needs the user, and what the agent is doing or that it is done."""
    act, agent = view.scene.act, view.focus
    if agent and agent.calling and agent.act in (Act.WAVE, Act.FAIL, Act.IDLE):
        return summons(view)
    acting = agent is not None and agent.since == view.scene.since and agent.act != Act.IDLE
    # A birthday borrows a commit's confetti, and must not borrow its caption too.
    borrowed = act in _BORROWED and not acting and not (view.speech and view.speech.occasion == act)
    if agent and acting and act == agent.act:
        words = view.theme.caption(agent.caption, agent.label)
    else:
        words = view.theme.caption(act)
    said = [[words] if words.text and not borrowed else []]
    resting = act in (Act.IDLE, Act.DOZE) or view.status.state == "napping"
    if agent and agent.state == "done" and agent.act == Act.IDLE and resting:
        said.insert(0, [news_of(agent, view)])
    # A festival lasts a week, so it is named only while the pet has something to say.
    has_news = view.status.visitor or view.speech
    if view.scene.away or (has_news and resting and not any(said) and not view.need):
        said = [goings_on(view)]
    return join([summons(view), *(said if view.settings.caption else [])], Span(" · ", "dim"))


def readout(outing: Outing) -> str:
    """A fresh workout, such as `ride 45m`."""
    return f"{tr(_SPORTS.get(outing.sport, later('workout')))} {duration(outing.minutes)}"
