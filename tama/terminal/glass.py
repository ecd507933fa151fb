"""The screen of a live view: what it can show just now, and what is on it."""

import time
from collections.abc import Callable
from contextlib import ExitStack, nullcontext, suppress

from msgspec.structs import replace

from tama.live.surface import Frame
from tama.settings import Settings
from tama.terminal import questions, tmux, window
from tama.terminal.graphics import encoder_for
from tama.terminal.kitty import Kitty
from tama.terminal.painter import Painter
from tama.terminal.sixel import Sixel
from tama.text.ansi import Palette

TMUX_SECONDS = 10
"""How soon it is noticed that another window of the same size has attached to the session."""


class Glass:
    """Whenever the window, the terminal or a setting changes, all is drawn anew."""

    def __init__(self) -> None:
        self.size = window.size()
        self._heard, self._terminal, self._heard_at = "", questions.understood(""), 0.0
        self._settings, self._palette = Settings(), Palette()
        self._painter: Painter | None = None
        self._is_sixel, self._freeing = False, ""
        self._passage: ExitStack | None = None

    def follow(self, heard: str) -> bool:
        """Take in the terminal's answers so far and its size. True if either is news."""
        size, now = window.size(), time.monotonic()
        heard = heard if heard != self._heard and questions.answered(heard) else self._heard
        doubtful = self._terminal.tmux and now > self._heard_at + TMUX_SECONDS
        if heard == self._heard and size == self.size and not doubtful:
            return False
        terminal = questions.understood(heard)
        news = (terminal, size) != (self._terminal, self.size)
        self._heard, self._heard_at, self._terminal, self.size = heard, now, terminal, size
        if news:
            self.wipe()
        return news

    def show(self, settings: Settings, render: Callable[[Palette], Frame]) -> Frame:
        if settings != self._settings:
            self.wipe()
        painter = self._painter = self._painter or self._begin(settings)
        frame, last = render(self._palette), self.size[1]
        # A sixel on the bottom row scrolls the screen in many terminals.
        if self._is_sixel and any(
            span.patch for row in frame.rows[last - 1 : last] for span in row
        ):
            self._palette = replace(self._palette, cell=None)
            frame = render(self._palette)
        self._write(painter.paint(frame.rows[:last]))
        return frame

    def wipe(self) -> None:
        """Start afresh with the next frame. Until then the last one stays, or it would flicker."""
        self._freeing += self._painter.forget() if self._painter else ""
        self._painter = None

    def close(self) -> None:
        """Leave the terminal, and tmux, holding nothing of this view."""
        self.wipe()
        passage, self._passage = self._passage, None
        with passage or nullcontext(), suppress(OSError):  # The window may have been closed.
            self._write("")

    def _write(self, text: str) -> None:
        text, self._freeing = self._freeing + text, ""
        window.write(text)

    def _begin(self, settings: Settings) -> Painter:
        terminal, self._settings = self._terminal, settings
        self._palette = window.palette(settings, terminal)
        graphics = encoder_for(terminal, settings, self._palette)
        self._is_sixel = isinstance(graphics, Sixel)
        if isinstance(graphics, Kitty) and terminal.tmux and not self._passage:
            self._passage = ExitStack()
            self._passage.enter_context(tmux.passing_through(questions.wait_until_read))
        return Painter(self._palette, graphics)
