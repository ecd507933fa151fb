"""The toy's plastic: its outline, the light on it, and the bezel around its screen."""

import math
from functools import lru_cache

from tama.art.cells import DOTS, QUADRANTS, Cell, merged, octant_characters
from tama.device.layout import Toy
from tama.text.ansi import TRUE_COLOUR, Palette
from tama.text.colour import brightness, mix

PLASTICS = {
    "coral": ("#b23f5e", "#ee6a74", "#ff9a8b", "#ffe9dc"),
    "mint": ("#1f7f78", "#45c2a0", "#8ce6bb", "#eefff0"),
    "grape": ("#55379e", "#8c68db", "#bb9af7", "#f6eaff"),
    "sky": ("#2b5fb0", "#4fa3ec", "#8fd3fb", "#eefbff"),
    "banana": ("#c2761c", "#f5b93a", "#ffe070", "#fffce6"),
    "ink": ("#3f445e", "#4f5675", "#6c759b", "#d3d9f2"),
}
"""Each colour in shadow, in half light, in full light, and where it gleams."""
# The nearest of 256 colours would stripe a gradient with stray hues, so these are picked by hand.
_OF_256 = {
    "coral": ("#d75f5f", "#ff5f5f", "#ff8787", "#ffd7d7"),
    "mint": ("#008787", "#5fd7af", "#87ffd7", "#d7ffff"),
    "grape": ("#5f5faf", "#875fd7", "#af87ff", "#d7d7ff"),
    "sky": ("#005faf", "#5fafff", "#87d7ff", "#d7ffff"),
    "banana": ("#d78700", "#ffaf5f", "#ffd75f", "#ffffd7"),
    "ink": ("#444444", "#585858", "#6c6c6c", "#c6c6c6"),
}
_BEZEL_OF_256 = {
    "coral": "#870000",
    "mint": "#005f5f",
    "grape": "#5f0087",
    "sky": "#00005f",
    "banana": "#875f00",
    "ink": "#1c1c1c",
}
_OF_16 = {
    "coral": ("#cc0000", "#ff5555"),
    "mint": ("#00aa00", "#88ff88"),
    "grape": ("#aa00aa", "#ff55ff"),
    "sky": ("#0000aa", "#5555ff"),
    "banana": ("#aaaa00", "#ffff55"),
    "ink": ("#666666", "#666666"),
}
_TAPER = 0.15
_TONES = 12
"""Steps from one of a plastic's four colours to the next."""


def is_outline(palette: Palette) -> bool:
    """Without colour or without blocks, the toy is a line drawing."""
    return not (palette.colours and palette.unicode)


def bezel_of(colour: str) -> str:
    return mix(PLASTICS[colour][0], "#1a1626", 55)


class Shell:
    """Positions are in pixels: one across a cell and two down it."""

    def __init__(self, toy: Toy, colour: str, palette: Palette) -> None:
        self.toy, self.palette = toy, palette
        self.shadow, self.body, self.lit, self.gleam = stops = _stops(colour, palette)
        bezels = {TRUE_COLOUR: bezel_of(colour), 256: _BEZEL_OF_256[colour]}
        self.bezel = bezels.get(palette.colours, "#000000")
        self.key_ink = self.shadow if palette.colours == TRUE_COLOUR else self.bezel
        self.print = self.gleam if brightness(self.body) < 135 else self.bezel
        self.engraving = self.print if colour == "ink" else self.key_ink
        self._ramp = [
            mix(stops[step // _TONES], stops[step // _TONES + 1], step % _TONES * 100 // _TONES)
            if palette.colours == TRUE_COLOUR
            else stops[(step + _TONES // 2) // _TONES]
            for step in range(3 * _TONES)
        ]
        self._reaches = [self._reach((line + 0.5) / 2) for line in range(4 * toy.height)]
        draw = self._line_cell if is_outline(palette) else self._solid_cell
        self.rows = [merged([draw(x, y) for x in range(toy.width)]) for y in range(toy.height)]

    def paper_at(self, x: int, y: int) -> str:
        """The colour behind something that is printed in this cell."""
        return self._colour(x + 0.5, 2 * y + 1)

    def _reach(self, y: float) -> float:
        """From the middle to the edge, at this height."""
        half, down = self.toy.width / 2, (y / self.toy.height - 1) * 0.99
        if self.toy.egg:
            return half * float((1 - abs(down) ** 2.2) ** (1 / 2.2)) * (1 + _TAPER * down) / 1.01
        radius = 4 if self.toy.height < 17 else 8
        into_corner = max(0, abs(y - self.toy.height) - self.toy.height + radius)
        return half - radius + math.sqrt(radius**2 - into_corner**2)

    def _inside(self, x: float, y: float) -> bool:
        line = math.floor(y * 2) if y < self.toy.height else math.ceil(y * 2) - 1
        return 0 <= line < len(self._reaches) and abs(x - self.toy.width / 2) < self._reaches[line]

    def _solid_cell(self, x: int, y: int) -> Cell:
        """Octants, or else quarter blocks, round the edge off more finely than half blocks."""
        shapes, lines = (octant_characters(), 4) if self.palette.octants else (QUADRANTS, 2)
        bits = sum(
            self._inside(x + 0.25 + bit % 2 / 2, 2 * y + (bit // 2 * 2 + 1) / lines) << bit
            for bit in range(2 * lines)
        )
        if bits < len(shapes) - 1:
            return shapes[bits], self._colour(x + 0.5, 2 * y + 1) if bits else "", ""
        top, bottom = self._colour(x + 0.5, 2 * y + 0.5), self._colour(x + 0.5, 2 * y + 1.5)
        return (" ", "", top) if top == bottom else ("▀", top, bottom)

    def _colour(self, x: float, y: float) -> str:
        screen = self.toy.screen
        aside = abs(x - screen.x - screen.width / 2) - screen.width / 2
        above = abs(y - 2 * screen.y - screen.height) - screen.height
        if aside < 1 and above < 1 and min(aside, above) < 0 and y < 2 * self.toy.button_rows[0]:
            return self.bezel
        across, down = 2 * x / self.toy.width - 1, y / self.toy.height - 1
        light = _light_on_egg(across, down) if self.toy.egg else _light_on_pebble(across, down)
        return self._ramp[max(0, min(len(self._ramp) - 1, int(light * _TONES)))]

    def _line_cell(self, x: int, y: int) -> Cell:
        screen = self.toy.screen
        column = (x >= screen.x) + (x >= screen.x + screen.width)
        row = (y >= screen.y) + (y >= screen.y + screen.height)
        framed = -1 <= x - screen.x <= screen.width and -1 <= y - screen.y <= screen.height
        if framed and (self.toy.egg or row == 1):
            return ("╭─╮", "│ │", "╰─╯")[row][column], self.body, ""
        edge = self._dotted_edge(x, y) if self.palette.unicode else self._typed_edge(x, y)
        return edge, self.body if edge != " " else "", ""

    def _dotted_edge(self, x: int, y: int) -> str:
        around = ((-0.9, 0), (0.9, 0), (0, -0.9), (0, 0.9))
        dots = 0
        for line, pair in enumerate(DOTS):
            for side, dot in enumerate(pair):
                across, down = x + 0.25 + side / 2, 2 * y + 0.25 + line / 2
                if self._inside(across, down):
                    dots |= dot * any(not self._inside(across + a, down + b) for a, b in around)
        return chr(0x2800 + dots) if dots else " "

    def _typed_edge(self, x: int, y: int) -> str:
        """Strokes that lean the way that the outline does."""
        middle, last = self.toy.width / 2, self.toy.height - 1
        upper = y < last / 2
        before = y - 1 if upper else y + 1
        outer = round(self._reaches[4 * y + 2])
        inner = round(self._reaches[4 * before + 2]) if 0 <= before <= last else 0
        away = math.ceil(abs(x + 0.5 - middle))
        if away == outer and outer - inner < 3:
            return "|" if outer == inner else "/" if upper == (x < middle) else "\\"
        if away == outer:
            return "." if upper else "'"
        return "-" if inner < away < outer and outer - inner > 2 else " "


@lru_cache(maxsize=2)
def mould(toy: Toy, colour: str, palette: Palette) -> Shell:
    return Shell(toy, colour, palette)


def _stops(colour: str, palette: Palette) -> tuple[str, str, str, str]:
    if palette.colours == 16:
        dull, bright = _OF_16[colour]
        return dull, dull, bright, "#ffffff"
    return (_OF_256 if palette.colours == 256 else PLASTICS)[colour]


def _light_on_egg(across: float, down: float) -> float:
    """From 0 in shadow to 3 at a gleam, for a dome that is lit from the upper left."""
    across /= 1 + _TAPER * down
    out = (abs(across) ** 2.2 + abs(down) ** 2.2) ** (1 / 2.2)
    facing = math.sqrt(max(0, 1 - out**2))
    light = 0.72 + 1.25 * facing - 0.5 * across - 0.72 * down
    # The gleam is an arc that follows the rim.
    turn = math.atan2(-down, -across)
    gleam = ((turn - 1.05) / 0.27) ** 2
    gleam += ((out - 0.85) / 0.062) ** 2
    return 3 if gleam < 0.8 else min(light, 2.25) + 0.5 * math.exp(-gleam / 2)


def _light_on_pebble(across: float, down: float) -> float:
    return 1.55 - 0.3 * across - 0.6 * down - 0.5 * (across**8 + max(0, down) ** 8)
