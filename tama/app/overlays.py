"""Following the user's own files, so that a view left open plays by the same rules as a command."""

import os

from tama.base.errors import TamaError
from tama.base.home import Home
from tama.content.library import Library, load_library, overlay_paths
from tama.content.loader import Stamp, stamp
from tama.content.theme import Theme
from tama.content.theme_files import load_theme

OVERLAY_SECONDS = 3


class LibraryWatch:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._overlays = overlay_paths(home)
        self._source: tuple[str, Stamp] = ("", [])
        self._problem, self._checked_at = "", 0.0

    def library(self, language: str, now: float | None = None) -> Library:
        """Raises while an overlay is broken. Given the time, it looks at the files less often."""
        lately = now is not None and abs(now - self._checked_at) < OVERLAY_SECONDS
        if not lately or self._problem or language != self._source[0]:
            self._checked_at = now or self._checked_at
            self._follow(language)
        if self._problem:
            raise TamaError(self._problem)
        return self._library

    def _follow(self, language: str) -> None:
        if (source := (language, stamp(self._overlays))) != self._source:
            try:
                self._library, self._problem = load_library(self._home, language), ""
            except TamaError as error:
                self._problem = str(error)
            self._source = source


class ThemeWatch:
    """Follows a theme's file. While that is broken, the last good theme stays."""

    def __init__(self) -> None:
        self.theme = Theme()
        self.problem = ""
        self._source: tuple[str, Stamp] = ("", [])

    def update(self, home: Home, name: str) -> bool:
        """Returns whether anything changed."""
        # Asked five times a second, so only about the user's own file: a shipped one never changes.
        source = (name, stamp([os.path.join(home.themes, f"{name}.toml")]) if name else [])
        if source == self._source:
            return False
        self._source, self.problem = source, ""
        try:
            self.theme = load_theme(home, name)
        except (TamaError, OSError) as error:
            self.problem = str(error)
        return True
