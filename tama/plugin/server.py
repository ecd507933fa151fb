"""JSON lines in and out, until the input closes."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import BinaryIO

import msgspec

from tama.plugin.guest import Guest, Word


def serve(guest: Guest, lines: Iterable[bytes], out: BinaryIO) -> None:
    """A thread reads the lines, since Windows cannot wait on a pipe with a time limit."""
    inbox: SimpleQueue[Word | None] = SimpleQueue()
    threading.Thread(target=_read, args=(lines, inbox), daemon=True).start()
    while True:
        word = None
        with suppress(Empty):
            if not (word := inbox.get(timeout=guest.schedule.patience())):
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
