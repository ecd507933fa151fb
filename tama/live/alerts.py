"""Fetching the user. A hook starts this, in the agent's environment, when a wait begins."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import msgspec

from tama.agents import processes
from tama.app.ledger import Ledger
from tama.app.watcher import Watcher
from tama.base.errors import TamaError
from tama.base.home import Home
from tama.hosts import own_alerts
from tama.live import notifiers
from tama.live.whereabouts import Whereabouts, place_of
from tama.text.safe import clean
from tama.view.captions import news_of
from tama.view.status import agent_status

GRACE = 5.0
"""Seconds in which another hook, or a user who is looking, may answer."""
SCRIPT_PATIENCE = 60
_MISHAPS = (TamaError, OSError, ValueError, LookupError, msgspec.DecodeError)


def alert(home: Home, session_tag: str, since: float) -> None:
    """Nothing happens unless the session is still as it has been since then."""
    view = Watcher(Ledger(home, may_restore=False)).look(session_tag)
    agent = view.focus
    if not agent or agent.state_since != since or view.settings.alerts == "off":
        return
    place = place_of(agent)
    with suppress(*_MISHAPS):
        if place.has_focus():
            return
    title, text = clean(view.status.name), clean(news_of(agent, view).text)
    _notify(agent.host, processes.terminal_of(agent.process), place, title, text)
    script = os.path.join(home.config, "on-alert")
    if os.path.isfile(script) and os.access(script, os.X_OK):
        facts = msgspec.to_builtins(agent_status(agent)) | {"pet": title, "text": text}
        told = msgspec.json.encode(facts) + b"\n"
        subprocess.run([script], input=told, cwd=home.config, timeout=SCRIPT_PATIENCE)


def _notify(host: str, device: str, place: Whereabouts, title: str, text: str) -> None:
    """By the first way that works. Over ssh, the desktop here is not the user's."""
    own, terminal = _called("TERM", "TERM_PROGRAM"), ""
    with suppress(*_MISHAPS):
        if device and own_alerts.sends_them(host, own) and place.lets_through():
            return
    with suppress(*_MISHAPS):
        device, terminal = place.screen((device, f"{own} {_called('LC_TERMINAL')}"))
    sequence = notifiers.sequence(terminal, title, text) if device else ""
    if not sequence and not (device and "SSH_CONNECTION" in os.environ):
        with suppress(*_MISHAPS):
            notifiers.to_desktop(title, text)
            return
    with suppress(OSError):
        notifiers.to_terminal(device, sequence or notifiers.commonest(title, text) + "\a")


def _called(*variables: str) -> str:
    return " ".join(os.environ.get(name, "") for name in variables).lower()


if __name__ == "__main__":
    data, config, session, moment = sys.argv[1:]
    time.sleep(GRACE)
    if (home := Home(data, config)).is_in_use():
        alert(home, session, float(moment))
