"""Looking at the pet. Each view is up to date with the save, the sessions and the user's files."""

from contextlib import suppress

from tama.app.ledger import Ledger, Stored
from tama.app.overlays import ThemeWatch
from tama.app.session_watch import SessionWatch
from tama.base.home import Home
from tama.fitness import connections
from tama.sim import fold
from tama.sim.events import Event
from tama.sim.log import Entry
from tama.sim.state import World
from tama.store import recovery
from tama.text.words import legible, speak
from tama.view.build import Sources, build
from tama.view.model import Remark, View

JUST_NOW = 2.0


class Watcher:
    """It remembers between frames what need not be read again."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self._stored: Stored | None = None
        self.library = ledger.library
        """The last one that could be loaded."""
        self._theme = ThemeWatch()
        self._sessions = SessionWatch(ledger.home)
        self._heard_at: dict[Entry, float] = {}

    def look(self, session: str | None = None) -> View:
        """The view of this moment. Given a session's tag, it acts out only that one."""
        self.stirred()
        return self._view(*self.ledger.ahead(), session)

    def _view(self, world: World, unsaved: list[Entry], session: str | None) -> View:
        ledger, now = self.ledger, self.ledger.clock()
        remarks = [*self._remarks, *map(remark_of, unsaved)]
        if session is not None:
            remarks = [remark for remark in remarks if remark.session in ("", session)]
        notice, theme = self._notice or self._theme.problem, self._theme.theme
        library, settings, sessions = ledger.library, ledger.settings, self._sessions.current(now)
        sources = Sources(world, library, settings, theme, remarks, sessions, notice, session)
        sources.has_workout_source = self._has_workout_source
        sources.sync_trouble = ledger.stored.meta.get("trouble", "")
        return build(sources, now)

    def foresee(self, events: list[Event], session: str) -> View | None:
        """The view as it would be after these events, or None if the pet would remark on them."""
        ledger = self.ledger
        world, happenings = fold.fold(ledger.present(), events, ledger.library.book)
        return None if happenings else self._view(world, ledger.ahead()[1], session)

    def stirred(self) -> bool:
        """Whether anything but time has moved since it was last asked. This is cheap."""
        home, stored, library = self.ledger.home, self.ledger.stored, self.ledger.library
        news = stored is not self._stored or library is not self.library
        if news:
            speak(library.texts)
            self._stored, self.library = stored, library
            self._remarks = self._hear(stored.recent)
            self._has_workout_source = bool(connections.names(home))
            self._notice = recovery.notice(home) or _broken(home) or recovery.conflict(home)
        return self._theme.update(home, stored.settings.theme) or news

    def _hear(self, recent: list[Entry]) -> list[Remark]:
        """The log has whole seconds, so an open view times each entry as it arrives instead."""
        listening, now = bool(self._heard_at), self.ledger.clock()
        self._heard_at = {
            entry: self._heard_at.get(entry)
            or (now if listening and entry.at > now - JUST_NOW else entry.at)
            for entry in recent
        }
        return [remark_of(entry, at) for entry, at in self._heard_at.items()]


def look(ledger: Ledger) -> View:
    """For a command, which looks once."""
    return Watcher(ledger).look()


def remark_of(entry: Entry, at: float = 0) -> Remark:
    said = entry.said if legible(entry.said) else ""
    return Remark(at or entry.at, entry.occasion, said, entry.n, entry.thing, entry.session)


def _broken(home: Home) -> str:
    """What the last command found wrong with the connections to hosts."""
    with suppress(OSError), open(home.broken, encoding="utf-8", errors="replace") as file:
        return file.read()
    return ""
