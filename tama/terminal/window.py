"""The real terminal: taking it over, and always giving it back."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"
_LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"


def write(text: str) -> None:
    if text:
        sys.stdout.write(text)
        sys.stdout.flush()


def size() -> tuple[int, int]:
    columns, rows = os.get_terminal_size(sys.stdout.fileno())
    return columns or 80, rows or 24


@contextmanager
def whole_screen() -> Iterator[None]:
    """The alternate screen. It needs no blessed, whose import would double the first frame."""
    if sys.platform == "win32":
        import jinxed.win32

        jinxed.win32.enable_vt_mode()
    try:
        write(_ENTER)
        yield
    finally:
        with suppress(OSError):  # The window may have been closed.
            write(_LEAVE)


@contextmanager
def signals_as_exits() -> Iterator[None]:
    """So that being told to end unwinds, and restores the terminal on the way."""
    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
            if number := getattr(signal, name, None):
                before = signal.signal(number, lambda received, _: sys.exit(128 + received))
                stack.callback(signal.signal, number, before)
        yield


def suspend() -> None:
    """Stop the whole job, so that a wrapper such as make stops too. Returns after `fg`."""
    if sys.platform != "win32":
        os.kill(0, signal.SIGTSTP)
