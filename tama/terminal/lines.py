"""The live loop of plain mode: lines in and lines out, with no cursor movement at all."""

import queue
import sys
import threading

from tama.app.ledger import Ledger
from tama.live.runner import Runner
from tama.live.surface import Key, Listener, Opened

POLL_SECONDS = 0.25


def run(ledger: Ledger, listener: Listener) -> None:
    """Until it quits or its input ends."""
    runner = Runner(ledger, listener, lambda text: print(text, flush=True))
    typed: queue.SimpleQueue[str | None] = queue.SimpleQueue()
    threading.Thread(target=_read_lines, args=(typed,), daemon=True).start()
    runner.send(Opened())
    while not runner.finished:
        try:
            if (line := typed.get(timeout=POLL_SECONDS)) is None:
                return
            runner.send(Key(line))
        except queue.Empty:
            runner.poll()
        runner.look()


def _read_lines(typed: "queue.SimpleQueue[str | None]") -> None:
    """In a thread, because Windows cannot wait on its console with a timeout."""
    try:
        for line in sys.stdin.buffer:
            typed.put(line.decode(sys.stdin.encoding, "replace"))
    finally:
        typed.put(None)
