"""Choosing the encoder for real pixels, and printing a page with it."""

import os
import zlib
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Protocol

from msgspec.structs import replace

from tama.settings import Settings
from tama.terminal import questions, tmux, window
from tama.terminal.kitty import Kitty
from tama.terminal.sixel import Sixel
from tama.text.ansi import Ink, Palette
from tama.text.spans import Row
from tama.view.terminals import Terminal, graphics_of


class Graphics(Protocol):
    def frame(self, rows: Sequence[Row]) -> tuple[Sequence[Row], str]:
        """For a live view: the rows as text, and what to send after that text."""

    def page(self, rows: Sequence[Row]) -> tuple[Sequence[Row], str, list[str]]:
        """For printing: the rows as text, what to send first, and what to send after each."""


def encoder_for(terminal: Terminal, settings: Settings, palette: Palette) -> Graphics | None:
    if not palette.cell:
        return None
    if graphics_of(terminal, settings) == "sixel":
        return Sixel(terminal.background, forgets=palette.forgets)
    in_tmux = bool(terminal.tmux or (os.environ.get("TMUX") and not terminal.name))
    # The panes of tmux share one terminal, so each numbers its images from a place of its own.
    pane = f"{os.environ.get('TMUX')} {os.environ.get('TMUX_PANE')}"
    return Kitty(zlib.crc32(pane.encode(errors="replace")), through_tmux=in_tmux)


class Printer:
    """Prints rows, with their pictures, on a terminal that it has asked what it can show."""

    def __init__(self, settings: Settings, *, ask: bool = True) -> None:
        heard = questions.ask(questions.wording()) if ask and window.takes_escapes() else None
        terminal = questions.understood(heard or "")
        self.palette = window.palette(settings, terminal)
        if self.palette.forgets:  # The pictures would be missing from the scrollback.
            self.palette = replace(self.palette, cell=None)
        self._graphics = encoder_for(terminal, settings, self.palette)

    def show(self, rows: Sequence[Row]) -> None:
        graphics, ink = self._graphics, Ink(self.palette)
        rows, first, after = graphics.page(rows) if graphics else (rows, "", [""] * len(rows))
        lines = (f"{ink.row(row).rstrip(' ')}\n{end}" for row, end in zip(rows, after, strict=True))
        with tmux.passing_through(questions.wait_until_read) if first else nullcontext():
            window.write(first + "".join(lines))
