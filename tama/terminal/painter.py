"""Frames to escape codes. Only what differs from the frame before is sent."""

from collections.abc import Sequence
from itertools import zip_longest

from tama.terminal.graphics import Graphics
from tama.text.ansi import Ink, Palette
from tama.text.spans import Row, difference

_CLEAR = "\x1b[0m\x1b[H\x1b[2J"
_TOGETHER = "\x1b[?2026h{}\x1b[?2026l"


class Painter:
    """Starts on a screen that may hold anything, so a new painter is how to redraw it all."""

    def __init__(self, palette: Palette, graphics: Graphics | None = None) -> None:
        self._ink, self._graphics = Ink(palette), graphics
        self._shown: Sequence[Row] | None = None
        self._given: Sequence[Row] | None = None

    def paint(self, rows: Sequence[Row]) -> str:
        if rows == self._given:
            return ""
        self._given = rows
        rows, pictures = self._graphics.frame(rows) if self._graphics else (rows, "")
        parts = [_CLEAR] if self._shown is None else []
        pairs = zip_longest(self._shown or (), rows, fillvalue=Row())
        parts += [self._mend(y, old, new) for y, (old, new) in enumerate(pairs) if old != new]
        self._shown = rows
        return _TOGETHER.format("".join(parts) + pictures) if parts or pictures else ""

    def forget(self) -> str:
        """What frees the images that the terminal holds for this painter."""
        return self._graphics.frame(())[1] if self._graphics else ""

    def _mend(self, y: int, old: Row, new: Row) -> str:
        column, spans = difference(old, new)
        return f"\x1b[{y + 1};{column + 1}H{self._ink.row(spans)}"
