"""Keys and clicks, and the terminal's answers, which arrive among them."""

import os
import re
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from msgspec import Struct

from tama.live.surface import Key
from tama.terminal import questions
from tama.terminal.sequences import ESCAPE, LONGEST_PAUSE_SECONDS, Splitter
from tama.terminal.window import write

if TYPE_CHECKING:
    from blessed import Terminal

INTERRUPT, SUSPEND, REDRAW = Key("\x03"), Key("\x1a"), Key("\x0c")
_MOUSE_MODES, _PASTE_MODE = (1000, 1006), 2004
_QUERY_SECONDS = 0.1
_OWED_SECONDS = 10
"""How long an unanswered question may still be answered."""
_ESCAPE_SECONDS, _OWED_ESCAPE_SECONDS = 0.02, 0.7
"""How long an escape stays alone before it is the Esc key, and not the start of an answer."""
_CLICK = re.compile(r"\x1b\[<(\d+);(\d+);(\d+)M")
_SPECIAL_KEY = re.compile(r"\x1b[\[O](\d~|[A-DFHMZ])")
_NAMES = {" ": "space", "\t": "tab", "\r": "enter", "\n": "enter", ESCAPE: "escape"}
_NAMES |= {"\x08": "backspace", "\x7f": "backspace"}
_SPECIAL_NAMES = {"A": "up", "B": "down", "C": "right", "D": "left", "M": "enter", "Z": "btab"}
_SPECIAL_NAMES |= {"H": "home", "1~": "home", "F": "end", "4~": "end"}
_SPECIAL_NAMES |= {"3~": "delete", "5~": "pgup", "6~": "pgdown"}
_WHEEL = {"64": "up", "65": "down"}


class Click(Struct, frozen=True):
    x: int
    y: int


class Keyboard:
    def __init__(self) -> None:
        self._terminal = _open_blessed()
        self._splitter, self._pieces = Splitter(), deque[str]()
        self._heard_at = self._owed_until = 0.0
        self._unanswered, self._has_spoken = 0, False
        self.answers = ""
        """To the latest questions. Over a slow link they keep coming while the view runs."""

    @contextmanager
    def listening(self, mouse: bool, heard: str | None = None) -> Iterator[None]:
        """`heard` is what the terminal has sent, if the questions have been put already."""
        stack = ExitStack()
        try:
            stack.enter_context(self._terminal.raw())
            # A paste then arrives whole, and is ignored: its letters would feed and scold the pet.
            modes = [_PASTE_MODE]
            if mouse and sys.platform == "win32":
                stack.enter_context(self._terminal.mouse_enabled(timeout=_QUERY_SECONDS))
            elif mouse:
                modes += _MOUSE_MODES
            stack.callback(self._hear_out)
            # blessed's public ways do nothing in tmux, which never answers their query.
            stack.callback(self._terminal._dec_mode_set_disabled, *modes)
            self._terminal._dec_mode_set_enabled(*modes)
            self.answers, self._unanswered = "", 1
            # blessed has read ahead too, while it asked its own questions.
            self._take((heard or "") + self._terminal.flushinp())
            if heard is None:
                write(questions.wording())
            self._await_answers()
            yield
        finally:
            with suppress(Exception):  # A closed window fails here with `termios.error` too.
                stack.close()

    def ask(self) -> None:
        """Put the questions again. Keys that are typed meanwhile wait for `read`."""
        self.answers = ""
        self._unanswered += 1
        write(questions.wording())
        self._await_answers()

    def _await_answers(self) -> None:
        deadline = time.monotonic() + _QUERY_SECONDS
        while not questions.answered(self.answers) and (left := deadline - time.monotonic()) > 0:
            self._listen(left)
        self._pieces = deque(piece for piece in self._pieces if meaning(piece))
        if questions.may_be_owed(self.answers):
            self._owed_until = time.monotonic() + _OWED_SECONDS

    def _hear_out(self) -> None:
        """Before leaving, since the shell would take a late answer for typing."""
        began = time.monotonic()
        while self._unanswered > 0:
            left = began + questions.patience(self._has_spoken) - time.monotonic()
            if left <= 0 or INTERRUPT.name in self._pieces:
                break
            self._listen(left)

    def read(self, timeout: float) -> Key | Click | None:
        if not self._pieces:
            self._listen(timeout)
        return meaning(self._pieces.popleft()) if self._pieces else None

    def _listen(self, timeout: float) -> None:
        if held := self._splitter.held:
            timeout = max(0, min(timeout, self._held_until() - time.monotonic()))
        text = ""
        while self._terminal.kbhit(0 if text else timeout):
            # The oldest spelling of a click has bytes that are no UTF-8.
            old_click = "\x1b[M" in (held[-5:] + text[-5:])[-5:]
            text += self._terminal.getch(decode_latin1=old_click)
        if text:
            self._take(text)
        elif held and time.monotonic() >= self._held_until():
            self._pieces += self._splitter.give_up()

    def _take(self, text: str) -> None:
        self._pieces += (pieces := self._splitter.feed(text))
        self.answers += (answers := "".join(filter(questions.is_answer, pieces)))
        self._unanswered -= questions.count_answered(answers)
        self._has_spoken |= bool(answers)
        self._heard_at = time.monotonic()

    def _held_until(self) -> float:
        if self._splitter.held != ESCAPE:
            return self._heard_at + LONGEST_PAUSE_SECONDS
        owed = self._heard_at < self._owed_until
        return self._heard_at + (_OWED_ESCAPE_SECONDS if owed else _ESCAPE_SECONDS)


def meaning(piece: str) -> Key | Click | None:
    """Only what is known to be a key or a click is one."""
    if click := _CLICK.fullmatch(piece):
        button, x, y = click.groups()
        if button == "0":
            return Click(int(x) - 1, int(y) - 1)
        name = _WHEEL.get(button)
    elif special := _SPECIAL_KEY.fullmatch(piece):
        name = _SPECIAL_NAMES.get(special[1])
    elif piece.isprintable() or Key(piece) in (INTERRUPT, SUSPEND, REDRAW):
        name = _NAMES.get(piece, piece.lower())
    else:
        name = _NAMES.get(piece)
    return Key(name) if name else None


def _open_blessed() -> "Terminal":
    # Read once, at import. A terminal that never answers would otherwise cost ten seconds.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", str(_QUERY_SECONDS))
    if sys.platform == "win32":
        from tama.terminal.windows_console import Console as Terminal
    else:
        from blessed import Terminal

    # Under NO_COLOR blessed would turn the mouse off too. Leaving colour out is the painter's job.
    hidden = os.environ.pop("NO_COLOR", None)
    terminal = Terminal()
    if hidden is not None:
        os.environ["NO_COLOR"] = hidden
    return terminal
