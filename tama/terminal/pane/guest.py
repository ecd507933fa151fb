"""The pet as Claude Code's guest: the plugin's messages in, and what has changed on screen out."""

import math
import time
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tama.app import App
from tama.art.stage import load_stage
from tama.band.layout import Setup
from tama.band.line import one_line
from tama.band.live import Band
from tama.band.statusline import _report_gauges
from tama.statusline import Request
from tama.surface import Display, Frame, Key, Opened, Resized, Surface
from tama.terminal.loop import LOOK_SECONDS, _until_tick
from tama.terminal.pane import extras
from tama.terminal.pane.drawing import Drawing, drawn, styled
from tama.terminal.runner import Runner
from tama.text.ansi import Palette
from tama.view.model import View

Site = Literal["band", "device", "egg"]
LARGEST = {"band": (240, 10), "device": (110, 36), "egg": (1, 1)}
"""Claude Code refuses a drawing of over 100,000 characters."""


class Room(Struct, tag="room"):
    """The cells that a site has. No rows means that it is closed."""

    site: Site
    columns: int
    rows: int


class Press(Struct, tag="key"):
    name: str


class Click(Struct, tag="click"):
    x: int
    y: int


class Usage(Struct, tag="usage"):
    """Context and quota, in the form that a status line is given them."""

    usage: msgspec.Raw


Word = Room | Press | Click | Usage
News = dict[str, Any]


class Guest:
    """It shows the device while a terminal's pane is open, and otherwise the band."""

    def __init__(self, app: App, palette: Palette) -> None:
        self._runner: Runner[Surface] = Runner(app, Band(Setup()))
        self._palette = palette
        self._theme, self._stage = app.theme, load_stage(app.home, app.theme)
        self._rooms: dict[Site, tuple[int, int]] = {}
        self._frame = Frame(())
        self._sent: News = {}
        self._seen: View | None = None
        self._egg: tuple[object, extras.Egg] | None = None
        self._looked_at = self.frame_due = -math.inf

    def step(self, word: Word | None) -> News:
        """Answer one message, or the passing of a moment."""
        runner, now = self._runner, time.monotonic()
        stirred = runner.poll()
        if word:
            self._hear(word)
        wanted = word or now >= self.frame_due
        if not (wanted or stirred or now >= self._looked_at + LOOK_SECONDS):
            return {}
        self._looked_at = time.monotonic()
        if not (runner.look() or wanted):
            return {}
        once = {"close": runner.finished, "toast": extras.toast(self._seen, runner.view)}
        if runner.finished:
            self._hear(Room("device", 0, 0))
        self._seen = runner.view
        return self._changes(self._screen()) | {key: news for key, news in once.items() if news}

    def _hear(self, word: Word) -> None:
        runner, playing = self._runner, "device" in self._rooms
        match word:
            case Room(site, columns, rows):
                self._resize(site, columns, rows)
            case Press(name) if playing:
                runner.send(Key(name))
            case Click(x, y) if playing and (name := self._frame.key_at(x, y)):
                runner.send(Key(name))
            case Usage(usage):
                home = runner.app.home
                if runner.view.settings.enabled:
                    request = Request(bytes(usage), home.data, home.config)
                    _report_gauges(home, request, runner.app.look(request.session))

    def _resize(self, site: Site, columns: int, rows: int) -> None:
        runner, was_open = self._runner, self._rooms.pop(site, None)
        if columns > 0 and rows > 0:
            self._rooms[site] = min(columns, LARGEST[site][0]), min(rows, LARGEST[site][1])
        if site != "device":
            return
        if site not in self._rooms:
            runner.model, runner.finished = Band(Setup()), False
            return
        if not was_open:
            from tama.device.model import Device

            runner.model = Device()
        runner.send(Resized(*self._rooms[site]))
        if not was_open:
            runner.send(Opened())

    def _screen(self) -> News:
        view = self._runner.view
        if view.theme is not self._theme:
            self._theme, self._stage = view.theme, load_stage(self._runner.app.home, view.theme)
        settings = view.settings
        palette = replace(
            self._palette, paper=settings.background, unicode=settings.glyphs != "ascii"
        )
        banded = extras.band_wanted(view, self._runner.app.home)
        site: Site = "device" if "device" in self._rooms else "band"
        return {"band": None, "device": None} | {
            site: self._draw(site, palette) if site == "device" or banded else self._rest(),
            "egg": self._desktop_egg() if "egg" in self._rooms else None,
            "line": [styled(span, palette) for span in one_line(view, extras.LINE_COLUMNS)],
            "folded": banded and "egg" not in self._rooms,
            "face": extras.face(view, palette),
            "hint": extras.hint(view, palette),
        }

    def _draw(self, site: Site, palette: Palette) -> Drawing | None:
        if site not in self._rooms:
            return self._rest()
        view, (columns, rows) = self._runner.view, self._rooms[site]
        rows = 1 if site == "band" and view.settings.plain else rows
        self._frame = self._runner.model.render(view, Display(columns, rows, palette, self._stage))
        self.frame_due = self._looked_at + _until_tick(view.now, self._frame.lasts)
        return drawn(self._frame.rows[:rows], columns, palette)

    def _rest(self) -> None:
        self.frame_due = math.inf

    def _desktop_egg(self) -> extras.Egg:
        """A new SVG starts its animation again, so it waits for a change that shows."""
        view = self._runner.view
        status = view.status
        meters = status.food, status.fun, status.bugs, status.need
        looks = (
            status.name,
            status.state,
            status.level,
            view.scene.look,
            view.theme,
            view.settings,
        )
        if not self._egg or self._egg[0] != (meters, looks):
            self._egg = (meters, looks), extras.egg(self._runner.app, view, self._stage)
        return self._egg[1]

    def _changes(self, screen: News) -> News:
        """A drawing whose words stay where they are is sent as its cells alone."""
        news: News = {}
        for key, now in screen.items():
            if now == (was := self._sent.get(key)):
                continue
            if isinstance(now, Drawing) and was and replace(was, cells=now.cells) == now:
                news.setdefault("cells", {})[key] = now.cells
            else:
                news[key] = now
        self._sent = screen
        return news
