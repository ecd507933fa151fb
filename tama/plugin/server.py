"""JSON lines in and out, until the input closes."""

import signal
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import BinaryIO

import msgspec

from tama.base.home import Home
from tama.plugin import feeder
from tama.plugin.feeder import HookReport
from tama.plugin.guest import PluginSurface, Word
from tama.plugin.updates import News

GRACE = 0.05
"""Seconds for the reading thread to empty the pipe."""
Inbox = SimpleQueue[Word | HookReport | None]


def serve(
    home: Home,
    invite: Callable[[], PluginSurface],
    lines: Iterable[bytes],
    out: BinaryIO,
    *,
    seen: bool,
) -> None:
    """A session that is not `seen` only feeds the pet, until it is told anything but an event."""

    def tell(news: News) -> None:
        with suppress(BrokenPipeError):  # There may still be events to store.
            out.write(msgspec.json.encode(news) + b"\n" if news else b"")
            out.flush()

    inbox = Inbox()
    # Told to end, it first stores the events that it has been sent.
    signal.signal(signal.SIGTERM, lambda *_: threading.Timer(GRACE, inbox.put, [None]).start())
    # A thread reads the lines, since Windows cannot wait on a pipe with a time limit.
    threading.Thread(target=_read, args=(lines, inbox), daemon=True).start()
    guest, due = invite() if seen else None, 0.0
    home.may_begin = False  # The greeting has put it in use.
    offer = feeder.offer(home)
    tell({"offer": offer} if offer else {})
    while True:
        word, patience = None, max(0, due - time.monotonic()) if guest else None
        with suppress(Empty):
            if not (word := inbox.get(timeout=patience)):
                return
        if isinstance(word, HookReport):
            feeder.take(home, word)
            tell({"taken": word.number})
            # It shows with the next frame, so a burst of events costs one look.
            if not guest or time.monotonic() < due:
                continue
            word = None
        guest = guest or invite()
        tell(guest.step(word))
        due = time.monotonic() + guest.schedule.patience()


def _read(lines: Iterable[bytes], inbox: Inbox) -> None:
    decoder = msgspec.json.Decoder(Word | HookReport)
    try:
        for line in lines:
            with suppress(msgspec.DecodeError, UnicodeError):
                inbox.put(decoder.decode(line))
    finally:
        inbox.put(None)
