"""Everything that the plugin shows, and what of it has changed since it was last told."""

import os
from typing import Any, Literal

from msgspec.structs import replace

from tama.app.ledger import Ledger
from tama.art.stage import Stage
from tama.band.line import one_line
from tama.live.surface import Display, Frame, Surface
from tama.plugin import small_spots
from tama.plugin.desktop import Desktop
from tama.plugin.drawing import PluginDrawing, drawn, styled
from tama.plugin.pixels import palette_for
from tama.text.ascii import to_ascii
from tama.view.model import View
from tama.view.terminals import Terminal

Site = Literal["band", "device", "egg"]
Rooms = dict[Site, tuple[int, int]]
"""The columns and rows of each site that is open."""
News = dict[str, Any]

LINE_COLUMNS = 80
MOST_SPANS = 600
"""Octants go as styled words, of which Claude Code draws only so many."""


class Screen:
    def __init__(self, ledger: Ledger) -> None:
        self.frame, self.terminal = Frame(()), Terminal()
        self.cwd = os.getcwd()
        self._home, self._desktop = ledger.home, Desktop(ledger)
        self._sent: News = {}

    def news(self, surface: Surface, view: View, stage: Stage, rooms: Rooms) -> News:
        """A drawing whose words stay as they are is sent as the grids and images to repaint."""
        before, self._sent = self._sent, self._whole(surface, view, stage, rooms)
        news: News = {}
        for key, now in self._sent.items():
            if now == (was := before.get(key)):
                continue
            if isinstance(now, PluginDrawing) and was and now.is_laid_out_like(was):
                changed = (
                    (key, index, cells)
                    for index, cells in enumerate(now.cells)
                    if cells != was.cells[index]
                )
                news.setdefault("repaints", []).extend(changed)
            else:
                news[key] = now
        return news

    def _whole(self, surface: Surface, view: View, stage: Stage, rooms: Rooms) -> News:
        settings = view.settings
        palette = palette_for(self.terminal, settings)
        banded = "device" not in rooms and small_spots.band_wanted(view, self._home)
        line = [styled(s, palette) for s in small_spots.slashed(one_line(view, LINE_COLUMNS), view)]
        spelled = str if palette.unicode else to_ascii
        whole: News = {
            "band": None,
            "device": None,
            "egg": self._desktop.egg(view, stage, line) if "egg" in rooms else None,
            "line": line if banded and "egg" not in rooms else None,
            "face": spelled(small_spots.face(view)),
            "hint": spelled(small_spots.hint(view)),
            "status": small_spots.beside_the_band(view, self.cwd, palette),
            "remedy": view.need and f"tama {view.need.command}",
            "name": view.status.name,
            "plain": settings.plain,
        }
        self.frame = Frame(())
        site: Site = "device" if "device" in rooms else "band"
        if site in rooms and (banded or site == "device"):
            whole[site] = self._drawn(surface, view, Display(*rooms[site], palette, stage), site)
        return whole

    def _drawn(self, surface: Surface, view: View, display: Display, site: Site) -> PluginDrawing:
        columns, rows, palette = display.columns, display.rows, display.palette
        if site == "device":
            self.frame = surface.render(view, display)
            shown = self.frame.rows[:rows]
        else:
            across = max(1, columns - len("//"))  # Room for the slashes.
            down = 1 if view.settings.plain else rows
            self.frame = surface.render(view, replace(display, columns=across, rows=down))
            shown = [small_spots.slashed(row, view) for row in self.frame.rows]
        if palette.octants and not palette.cell and sum(map(len, shown)) > MOST_SPANS:
            coarser = replace(display, palette=replace(palette, octants=False))
            return self._drawn(surface, view, coarser, site)
        return drawn(shown, columns, palette)
