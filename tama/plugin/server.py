"""JSON lines in and out, until the input closes."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import BinaryIO

import msgspec

from tama.plugin.guest import Guest, Word
from tama.terminal.loop import POLL_SECONDS


def serve(guest: Guest, lines: Iterable[bytes], out: BinaryIO) -> None:
    """A thread reads the lines, since Windows cannot wait on a pipe with a time limit."""
    inbox: SimpleQueue[Word | None] = SimpleQueue()
    threading.Thread(target=_read, args=(lines, inbox), daemon=True).start()
    while True:
        patience = max(0, min(POLL_SECONDS, guest.frame_due - time.monotonic()))
        word = None
        with suppress(Empty):
            if not (word := inbox.get(timeout=patience)):
                return
        if news := guest.step(word):
            out.write(msgspec.json.encode(news) + b"\n")
            out.flush()


def _read(lines: Iterable[bytes], inbox: "SimpleQueue[Word | None]") -> None:
    decoder = msgspec.json.Decoder(Word)
    try:
        for line in lines:
            with suppress(msgspec.DecodeError, UnicodeError):
                inbox.put(decoder.decode(line))
    finally:
        inbox.put(None)
