"""The hook's child on macOS, where SQLite and other system libraries may crash after a fork.

It becomes a new Python first. The host has long stopped waiting by then.
"""

import os
import sys

_REST_OF_THE_HOOK = """
import sys
host, now, data, config, marker, kin, *sys.path = sys.argv[1:]
from tama.app.intake import hook
hook(host, sys.stdin.buffer.read(), float(now), data, config, marker, kin)
"""


def start_afresh(raw: bytes, lock: int, *words: str) -> None:
    """The payload goes through a pipe, since it must never be on a disk or a command line."""
    out, into = os.pipe()
    if not os.fork():
        try:
            os.close(out)
            with open(into, "wb") as pipe:
                pipe.write(raw)
        finally:
            os._exit(0)
    os.dup2(out, 0)
    os.set_inheritable(lock, True)
    python = [sys.executable, "-I", "-S", "-c", _REST_OF_THE_HOOK]
    os.execv(sys.executable, [*python, *words, *sys.path])
