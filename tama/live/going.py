"""Taking the user to the agent that has waited longest, or else has failed or is done."""

from tama.app.ledger import Ledger
from tama.app.session_watch import tell
from tama.app.watcher import look
from tama.base.errors import TamaError
from tama.signals import Signal
from tama.text.words import tr
from tama.view.activity import URGENCY
from tama.view.captions import news_of


def go(ledger: Ledger) -> str:
    """Returns nothing on arrival, and otherwise what to tell the user instead."""
    from tama.live.whereabouts import place_of

    view = look(ledger)
    if not (agent := next((agent for agent in view.agents if agent.state in URGENCY), None)):
        return tr("No agent is waiting for you.")
    place, news = place_of(agent), news_of(agent, view).text
    tell(ledger.home, agent.session, Signal("visit"), view.now)
    where = place.describe() or tr(
        "{host}, in a window that tama cannot switch to", host=agent.host
    )
    try:
        return "" if place.go() else tr("{news}. Find it here: {where}", news=news, where=where)
    except (TamaError, OSError) as error:
        return tr("{news}. Find it here: {where}", news=news, where=f"{where} ({error})")


def go_or_complain(ledger: Ledger) -> None:
    """For a key. What there is to say becomes the view's notice."""
    if instead := go(ledger):
        raise TamaError(instead)
