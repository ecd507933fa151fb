"""What only the status line is told about a session, passed on to every other surface."""

from contextlib import suppress

from tama.app.notes import take_note
from tama.app.session_watch import dialog_is_due, host_status, tell
from tama.base.home import Home
from tama.settings import Settings
from tama.signals import Signal
from tama.statusline.request import Request
from tama.store import sessions
from tama.store.database import beat

PAUSE_FOR_DIALOGS = ("claude", "qwen")


def pass_on(home: Home, request: Request, settings: Settings) -> None:
    """Its context and quota, and that no dialog is open any longer.

    The hosts in `PAUSE_FOR_DIALOGS` ask for no line while they show one, and at once after it.
    That is the next best thing to their own word, which every view goes by where it can be had.
    """
    if not request.session or not settings.enabled:
        return
    pass_on_gauges(home, request, settings)
    record = sessions.read(home, request.session) if request.host in PAUSE_FOR_DIALOGS else None
    if record and dialog_is_due(record, request.at) and not host_status(request.session, record):
        tell(home, request.session, "answered", request.at)


def pass_on_gauges(home: Home, request: Request, settings: Settings) -> None:
    signal = Signal("gauges", request.session_id, cwd=request.cwd, gauges=request.gauges)
    with suppress(OSError):  # A full disk costs the note, and not the line.
        if take_note(home, request.host, signal, request.at, settings.labels):
            beat(home)
