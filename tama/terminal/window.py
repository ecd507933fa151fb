"""The real terminal: taking it over, reading its keys, and always giving it back."""

import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from msgspec import Struct

from tama.live.surface import Key
from tama.text.colour import brightness

if TYPE_CHECKING:
    from blessed import Terminal

INTERRUPT, SUSPEND, REDRAW = Key("\x03"), Key("\x1a"), Key("\x0c")
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"
_LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
_MOUSE_MODES, _PASTE_MODE = (1000, 1006), 2004
_QUERY_SECONDS = 0.1
_UNFINISHED = {
    "\x1b]": re.compile(r".*(\x07|\x1b\\)", re.DOTALL),
    "\x1b[": re.compile(r".*[@-~]", re.DOTALL),
}
"""How a sequence that blessed does not know begins, and what its whole rest looks like."""
_NAMES = {" ": "space", "MOUSE_SCROLL_UP": "up", "MOUSE_SCROLL_DOWN": "down"}


class Click(Struct, frozen=True):
    x: int
    y: int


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


class Keyboard:
    """Keys and clicks, and the one question that tama asks of the terminal."""

    def __init__(self) -> None:
        self._terminal = _open_blessed()
        self._drained = False
        """blessed holds no key that it has read ahead."""

    @contextmanager
    def listening(self, mouse: bool) -> Iterator[None]:
        stack = ExitStack()
        try:
            stack.enter_context(self._terminal.raw())
            # A paste then arrives whole, and is ignored: its letters would feed and scold the pet.
            modes = [_PASTE_MODE]
            if mouse and sys.platform == "win32":
                stack.enter_context(self._terminal.mouse_enabled(timeout=_QUERY_SECONDS))
            elif mouse:
                modes += _MOUSE_MODES
            # blessed's public ways do nothing in tmux, which never answers their query.
            stack.callback(self._terminal._dec_mode_set_disabled, *modes)
            self._terminal._dec_mode_set_enabled(*modes)
            yield
        finally:
            with suppress(Exception):  # A closed window fails here with `termios.error` too.
                stack.close()

    def paper(self) -> str:
        """`dark` or `light`, or `auto` when the terminal does not say."""
        colour, self._drained = self._terminal.get_bgcolor(timeout=_QUERY_SECONDS, bits=8), False
        if min(colour) < 0:
            return "auto"
        return "light" if brightness("#" + bytes(colour).hex()) > 128 else "dark"

    def read(self, timeout: float) -> Key | Click | None:
        # Waiting in `inkey` costs twice as much, which counts in a view that is open all day.
        if self._drained and not self._terminal.kbhit(timeout):
            return None
        stroke = self._terminal.inkey(timeout=0 if self._drained else timeout, esc_delay=0.02)
        self._drained = not stroke
        if not stroke:
            return None
        text, name = str(stroke), stroke.name or ""
        if text in _UNFINISHED:
            self._skip(_UNFINISHED[text])
            return None
        if name == "MOUSE_LEFT":
            y, x = stroke.mouse_yx
            return Click(x, y)
        if renamed := _NAMES.get(text) or _NAMES.get(name):
            return Key(renamed)
        if text.isprintable() or Key(text) in (INTERRUPT, SUSPEND, REDRAW):
            return Key(text.lower())
        return Key(name.removeprefix("KEY_").lower()) if name.startswith("KEY_") else None

    def _skip(self, rest: re.Pattern[str]) -> None:
        """Over a slow link an answer comes late, and `rgb:ffff/dddd` must not count as keys."""
        skipped = ""
        while not rest.fullmatch(skipped) and (more := self._terminal.inkey(_QUERY_SECONDS)):
            skipped += more


def _open_blessed() -> "Terminal":
    # Read once, at import. A terminal that never answers would otherwise cost ten seconds.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", str(_QUERY_SECONDS))
    import blessed

    # Under NO_COLOR blessed would turn the mouse off too. Leaving colour out is the painter's job.
    hidden = os.environ.pop("NO_COLOR", None)
    terminal = blessed.Terminal()
    if hidden is not None:
        os.environ["NO_COLOR"] = hidden
    return terminal
