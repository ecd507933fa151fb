"""What only the status line is told about a session, passed on to every other surface."""

from contextlib import suppress

from tama.agents import gauges
from tama.app.ledger import Ledger
from tama.app.session_watch import dialog_is_due, host_status, tell
from tama.base.home import Home
from tama.settings import Settings
from tama.signals import Signal
from tama.statusline.request import Request
from tama.store import sessions
from tama.store.database import beat

PAUSE_FOR_DIALOGS = ("claude", "qwen")


def pass_on(ledger: Ledger, request: Request) -> None:
    """Its context and quota, and that no dialog is open any longer. Most requests bring neither.

    The hosts in `PAUSE_FOR_DIALOGS` ask for no line while they show one, and at once after it.
    That is the next best thing to their own word, which every view goes by where it can be had.
    """
    if not request.session:
        return
    home = ledger.home
    record = sessions.read(home, request.session)
    if not record or gauges.are_news(record, request.gauges):
        pass_on_gauges(home, request, ledger.peek_settings())
    if not record or request.host not in PAUSE_FOR_DIALOGS:
        return
    if dialog_is_due(record, request.at) and not host_status(request.session, record):
        tell(home, request.session, Signal("answered"), request.at)


def pass_on_gauges(home: Home, request: Request, settings: Settings) -> None:
    from tama.app.notes import take_note

    signal = Signal("gauges", request.session_id, cwd=request.cwd, gauges=request.gauges)
    with suppress(OSError):  # A full disk costs the note, and not the line.
        if settings.enabled and take_note(home, request.host, signal, request.at, settings.labels):
            beat(home)
