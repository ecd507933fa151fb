"""The pet as Claude Code's guest: what the plugin tells it, and when it looks again."""

import msgspec
from msgspec import Struct

from tama.app.ledger import Ledger
from tama.band.live import Band
from tama.band.strip import Setup
from tama.base.tags import tag
from tama.live.effects import Visit
from tama.live.runner import Runner
from tama.live.schedule import Schedule
from tama.live.surface import Checked, Key, Opened, Resized, Surface
from tama.plugin import small_spots
from tama.plugin.pixels import Probed, terminal_of
from tama.plugin.updates import News, Rooms, Screen, Site
from tama.statusline.news import pass_on_gauges
from tama.statusline.request import Request
from tama.view.model import View

LARGEST = {"band": (240, 10), "device": (110, 36), "egg": (1, 1)}
"""Claude Code refuses a drawing of over 100,000 characters."""


class Allowance(Struct, tag="room"):
    """The cells that a site has. No rows means that it is closed."""

    site: Site
    columns: int
    rows: int


class Press(Struct, tag="key"):
    name: str


class PluginClick(Struct, tag="click"):
    x: int
    y: int


class ClaudeSession(Struct, tag="session"):
    id: str


class Usage(Struct, tag="usage"):
    """Context and quota, in the form that a status line is given them."""

    usage: msgspec.Raw


Word = Allowance | Press | PluginClick | ClaudeSession | Usage | Probed


class PluginSurface:
    """It runs the device while a terminal's pane is open, and otherwise its session's band."""

    def __init__(self, ledger: Ledger, session: str) -> None:
        self._runner: Runner[Surface] = Runner(ledger, Band(Setup()))
        self._screen, self._session = Screen(ledger), tag(session)
        self._rooms: Rooms = {}
        self._seen: View | None = None
        self.schedule = Schedule()

    def step(self, word: Word | None) -> News:
        """Answer one message, or the passing of a moment."""
        runner = self._runner
        stirred = runner.poll()
        if word:
            self._hear(word)
        if has_quit := runner.finished:
            self._close_device()
        runner.session = None if "device" in self._rooms else self._session
        if not self.schedule.wants_frame(runner.look, prompted=bool(word), stirred=stirred):
            return {}
        view, before, self._seen = runner.view, self._seen, runner.view
        news = self._screen.news(runner.model, view, runner.stage, self._rooms)
        self.schedule.drawn(view.now, self._screen.frame.lasts)
        once = {"close": has_quit, "toast": small_spots.toast(before, view)}
        return news | {key: value for key, value in once.items() if value}

    def _hear(self, word: Word) -> None:
        runner, playing = self._runner, "device" in self._rooms
        match word:
            case Allowance(site, columns, rows) if columns > 0 and rows > 0:
                self._rooms[site] = min(columns, LARGEST[site][0]), min(rows, LARGEST[site][1])
                if site == "device":
                    self._fit_device(is_new=not playing)
            case Allowance("device") if playing:
                runner.perform([Visit()])
                self._close_device()
            case Allowance(site):
                self._rooms.pop(site, None)
            case Press(name) if playing:
                runner.send(Key(name))
            case PluginClick(x, y) if playing and (name := self._screen.frame.key_at(x, y)):
                runner.send(Key(name))
            case Probed():
                self._screen.terminal = terminal_of(word)
            case ClaudeSession(session):
                self._session = tag(session)
            case Usage(usage) if runner.view.settings.enabled:
                home = runner.ledger.home
                request = Request(bytes(usage), home.data, home.config)
                self._screen.cwd = request.cwd
                pass_on_gauges(home, request, runner.view.settings)

    def _fit_device(self, is_new: bool) -> None:
        from tama.device.controls import Device  # Most sessions never open it.

        runner = self._runner
        if is_new:
            runner.model = Device()
        runner.send(Resized(*self._rooms["device"]))
        if is_new:
            runner.send(Opened())
            runner.send(Checked(connected=True))

    def _close_device(self) -> None:
        del self._rooms["device"]
        self._runner.model, self._runner.finished = Band(Setup()), False
