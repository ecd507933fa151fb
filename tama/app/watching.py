"""What an open view keeps track of between frames, apart from the world itself."""

import os
from contextlib import suppress

import msgspec

from tama.base.errors import TamaError
from tama.base.home import Home
from tama.content.library import OVERLAYS, Library, load_library
from tama.content.loader import Stamp, stamp
from tama.content.theme import Theme, load_theme
from tama.sim.log import Entry
from tama.store import sessions
from tama.text.words import legible
from tama.view.activity import Note
from tama.view.model import Remark

JUST_NOW = 2.0
OVERLAY_SECONDS = 3


class Ears:
    """The latest remarks. The log has whole seconds, so each is timed as it arrives instead."""

    def __init__(self) -> None:
        self.remarks: list[Remark] = []
        self._times: dict[Entry, float] = {}

    def hear(self, recent: list[Entry], now: float) -> None:
        listening = bool(self._times)
        self._times = {
            entry: self._times.get(entry)
            or (now if listening and entry.at > now - JUST_NOW else entry.at)
            for entry in recent
        }
        self.remarks = [self.remark(entry) for entry in self._times]

    def remark(self, entry: Entry) -> Remark:
        at = self._times.get(entry, entry.at)
        said = entry.said if legible(entry.said) else ""
        return Remark(at, entry.occasion, said, entry.n, entry.thing, entry.session)


class LibraryWatch:
    """Follows the overlays, so that a view left open plays by the same rules as a new command."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._overlays = [os.path.join(home.config, f"{name}.toml") for name in OVERLAYS]
        self._source: tuple[str, Stamp] | None = None
        self._problem, self._checked_at = "", 0.0

    def is_current(self, language: str, now: float) -> bool:
        """An idle view asks often, so the files are looked at only now and then."""
        if self._problem or abs(now - self._checked_at) < OVERLAY_SECONDS:
            return not self._problem
        self._checked_at = now
        return self._source == (language, stamp(self._overlays))

    def update(self, language: str) -> Library:
        """Raises while an overlay is broken."""
        source = language, stamp(self._overlays)
        if source != self._source:
            try:
                self._library, self._problem = load_library(self._home, language), ""
            except TamaError as error:
                self._problem = str(error)
            self._source = source
        if self._problem:
            raise TamaError(self._problem)
        return self._library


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


def read_notes(home: Home) -> dict[str, list[Note]]:
    found: dict[str, list[Note]] = {}
    for tag, lines in sessions.read_notes(home).items():
        for line in lines:
            # The tail of a file begins in the middle of a line.
            with suppress(msgspec.DecodeError, UnicodeError):
                note = msgspec.json.decode(line, type=Note)
                found.setdefault(tag, []).append(note)
    return found
