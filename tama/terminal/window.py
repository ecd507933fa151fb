"""The real terminal: taking it over, and always giving it back."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from tama.settings import Settings
from tama.text.ansi import Palette
from tama.view.terminals import Terminal, palette_of

_VIRTUAL_TERMINAL = 4
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"
_LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"


def write(text: str) -> None:
    if text:
        sys.stdout.write(text)
        sys.stdout.flush()


def palette(settings: Settings, terminal: Terminal | None = None) -> Palette:
    """What standard output can show. A pipe has no colour."""
    environ = os.environ if takes_escapes() else {**os.environ, "NO_COLOR": "1"}
    return palette_of(environ, settings, terminal, has_unicode=is_utf8())


def takes_escapes() -> bool:
    """Windows' classic console prints them as text until it is asked not to, if it can be."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        screen = ctypes.c_void_p(msvcrt.get_osfhandle(1))
        if kernel.GetConsoleMode(screen, ctypes.byref(mode)):
            return bool(kernel.SetConsoleMode(screen, mode.value | _VIRTUAL_TERMINAL))
    return True


def is_utf8() -> bool:
    # Python writes UTF-8 in the C locale too, but a terminal that was set to it asks for ASCII.
    named = os.environ.get("LC_ALL") or os.environ.get("LANG")
    in_c = named in ("C", "POSIX") and sys.flags.utf8_mode and sys.stdout.isatty()
    return sys.stdout.encoding.lower().startswith("utf") and not in_c


def size() -> tuple[int, int]:
    columns, rows = os.get_terminal_size(sys.stdout.fileno())
    return columns or 80, rows or 24


def cell_size() -> tuple[int, int] | None:
    """In pixels, if the terminal has told the system how large its window is."""
    if sys.platform == "win32" or not os.isatty(1):
        return None
    import fcntl
    import termios

    told = fcntl.ioctl(1, termios.TIOCGWINSZ, bytes(8))
    rows, columns, width, height = memoryview(told).cast("H")
    return (width // columns, height // rows) if width > columns > 0 < rows < height else None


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
    import signal  # Only a live view needs it.

    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
            if number := getattr(signal, name, None):
                before = signal.signal(number, lambda received, _: sys.exit(128 + received))
                stack.callback(signal.signal, number, before)
        yield


def suspend() -> None:
    """Stop the whole job, so that a wrapper such as make stops too. Returns after `fg`."""
    import signal

    if sys.platform != "win32":
        os.kill(0, signal.SIGTSTP)
