"""Everything that the plugin shows, and what of it has changed since it was last told."""

from typing import Any, Literal

from msgspec.structs import replace

from tama.app.ledger import Ledger
from tama.art.stage import Stage
from tama.band.line import one_line
from tama.live.surface import Display, Frame, Surface
from tama.plugin import places
from tama.plugin.desktop import Desktop
from tama.plugin.drawing import Drawing, drawn, styled
from tama.text.ansi import Palette
from tama.text.ascii import to_ascii
from tama.view.model import View

Site = Literal["band", "device", "egg"]
Rooms = dict[Site, tuple[int, int]]
"""The columns and rows of each site that is open."""
News = dict[str, Any]

LINE_COLUMNS = 80


class Screen:
    def __init__(self, ledger: Ledger, palette: Palette) -> None:
        self.frame = Frame(())
        self._home, self._palette, self._desktop = ledger.home, palette, Desktop(ledger)
        self._sent: News = {}

    def news(self, surface: Surface, view: View, stage: Stage, rooms: Rooms) -> News:
        """A drawing whose words stay as they are is sent as the grids to repaint."""
        before, self._sent = self._sent, self._whole(surface, view, stage, rooms)
        news: News = {}
        for key, now in self._sent.items():
            if now == (was := before.get(key)):
                continue
            if isinstance(now, Drawing) and was and was.shelves == now.shelves:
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
        unicode = settings.glyphs != "ascii"
        palette = replace(self._palette, paper=settings.background, unicode=unicode)
        banded = "device" not in rooms and places.band_wanted(view, self._home)
        line = [styled(s, palette) for s in places.slashed(one_line(view, LINE_COLUMNS), view)]
        spelled = str if unicode else to_ascii
        whole: News = {
            "band": None,
            "device": None,
            "egg": self._desktop.egg(view, stage, line) if "egg" in rooms else None,
            "line": line if banded and "egg" not in rooms else None,
            "face": spelled(places.face(view)),
            "hint": spelled(places.hint(view)),
            "name": view.status.name,
            "plain": settings.plain,
        }
        self.frame = Frame(())
        if "device" in rooms:
            columns, rows = rooms["device"]
            self.frame = surface.render(view, Display(columns, rows, palette, stage))
            whole["device"] = drawn(self.frame.rows[:rows], columns, palette)
        elif banded and "band" in rooms:
            columns, rows = rooms["band"]
            size = max(1, columns - len("/")), 1 if settings.plain else rows
            self.frame = surface.render(view, Display(*size, palette, stage))
            strip = [places.slashed(row, view) for row in self.frame.rows]
            whole["band"] = drawn(strip, columns, palette)
        return whole
