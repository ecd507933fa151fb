"""The few words that band and device both put beside the pet."""

from tama.sim.state import Outing
from tama.text.spans import Row, Span
from tama.text.words import later, tr
from tama.view.model import View
from tama.view.wording import duration

_BORROWED = ("jump", "cheer", "commit", "push")
_SPORTS = {"run": later("run"), "cycle": later("ride"), "swim": later("swim")}


def waving(view: View) -> bool:
    return view.focus is not None and view.focus.act == "wave"


def caption(view: View) -> Row:
    """What the agent is doing. That it waits for the user is said even with captions off."""
    act, agent = view.scene.act, view.focus
    if agent and waving(view):
        words = view.theme.caption("wave", agent.project)
        return [Span(words.text, words.fg, bold=True)]
    acting = agent is not None and agent.since == view.scene.since and agent.act != "idle"
    # A birthday borrows a commit's confetti, and must not borrow its caption too.
    borrowed = act in _BORROWED and not acting and not (view.speech and view.speech.occasion == act)
    words = view.theme.caption(act, agent.label if agent and acting else "")
    return [words] if words.text and view.settings.caption and not borrowed else []


def readout(outing: Outing) -> str:
    """A fresh workout, such as `ride 45m`."""
    return f"{tr(_SPORTS.get(outing.sport, later('workout')))} {duration(outing.minutes)}"
