"""blessed on Windows, without its hang on a key that types nothing."""

import time

from blessed import Terminal
from jinxed import win32  # type: ignore[import-untyped]


class Console(Terminal):
    def kbhit(self, timeout: float | None = None) -> bool:
        """blessed says yes to a lone Shift too, and then waits for a character that never comes."""
        deadline = None if timeout is None else time.monotonic() + timeout
        while super().kbhit(None if deadline is None else max(0, deadline - time.monotonic())):
            if getattr(self, "_event_buf", None):  # A click, which blessed has spelled out itself.
                return True
            events = win32.ConsoleInput(self._keyboard_fd)
            if events.peek().Event.KeyEvent.uChar != "\0":
                return True
            events.read()
        return False
