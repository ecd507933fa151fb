"""The one way to show a picture in a terminal: as rows, in the best pixels that it has."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tama.art import cells
from tama.art.canvas import BLANK, Backdrop, Point
from tama.art.figure import HEIGHT, Box
from tama.art.painting import Layer, flattened
from tama.art.raster import Raster
from tama.base.latest import keeps_latest
from tama.text.ansi import Palette
from tama.text.spans import Row, fit, showing

Medium = Literal["pixels", "blocks", "octants", "braille"]


class Viewport(Struct, frozen=True):
    """A block of cells, seen as a grid of pixels. Ask for its `size`, draw that, and `show` it."""

    columns: int
    rows: int
    palette: Palette
    medium: Medium
    cell: Point
    """The medium's own dots to a cell, across and down."""
    scale: int
    """Those dots to a pixel of the grid, each way."""

    @property
    def size(self) -> Point:
        across, down = self.cell
        return self.columns * across // self.scale, self.rows * down // self.scale

    def cells_of(self, box: Box) -> Box:
        """The cells that a box of the grid touches."""
        (across, down), (x, y, width, height) = self.cell, (self.scale * n for n in box)
        y += self.rows * down % self.scale
        left, top = x // across, y // down
        return left, top, -(-(x + width) // across) - left, -(-(y + height) // down) - top

    def pixels_of(self, box: Box) -> Box:
        """The pixels of the grid that a box of cells touches."""
        (across, down), (x, y, columns, rows), scale = self.cell, box, self.scale
        high = y * down - self.rows * down % scale
        left, top = x * across // scale, high // scale
        right, bottom = -(-(x + columns) * across // scale), -(-(high + rows * down) // scale)
        return left, top, right - left, bottom - top

    def show(self, *layers: Layer, backdrop: str = "") -> list[Row]:
        """The layers from back to front, on a colour or on the terminal's own background."""
        return list(self._shown(layers, backdrop))

    @keeps_latest
    def _shown(self, layers: tuple[Layer, ...], paper: str) -> list[Row]:
        back, front = BLANK, layers
        if layers and isinstance(layers[0], Backdrop):
            back, front = layers[0], layers[1:]
        if self.medium == "pixels":
            raster = Raster(self.columns, self.rows, self.cell, self.scale)
            return showing(raster.bitmap(back, front, paper, self.palette.paper))
        if self.medium == "blocks":
            return self._blocks(layers, paper)
        if self.medium == "octants":
            return cells.octants(flattened(front), self.columns, self.rows, paper=paper, back=back)
        return cells.braille(flattened(layers), self.columns, self.rows)

    def _blocks(self, layers: tuple[Layer, ...], backdrop: str) -> list[Row]:
        """Enlarged half blocks. It is cheapest to repeat pixels downward and characters across."""
        picture, scale = flattened(layers), self.scale
        solid = bool(self.palette.colours and self.palette.unicode)
        if scale == 1:
            return cells.half_blocks(picture, self.columns, self.rows, paper=backdrop, colour=solid)
        spare = 2 * self.rows % scale
        picture = {
            (x, spare + y * scale + line): pixel
            for (x, y), pixel in picture.items()
            for line in range(scale)
        }
        rows = cells.half_blocks(picture, self.size[0], self.rows, paper=backdrop, colour=solid)
        wide = ([replace(span, text=span.text * scale) for span in row] for row in rows)
        return [fit(row, self.columns, bg=backdrop) for row in wide]


def viewport(palette: Palette, columns: int, rows: int, wanted: Point) -> Viewport:
    """The largest pixels in which a picture of the wanted size fits these cells.

    Where the terminal has none fine enough, the grid is smaller than was wanted.
    """
    width, height = (max(1, each) for each in wanted)
    medium: Medium
    if palette.cell:
        medium, cell = "pixels", palette.cell
    elif palette.octants and (width > columns or height > 2 * rows):
        medium, cell = "octants", (2, 4)
    elif min(height, HEIGHT) > 2 * rows:
        medium, cell = "braille", (2, 4)
    else:
        medium, cell = "blocks", (1, 2)
    scale = max(1, min(columns * cell[0] // width, rows * cell[1] // height))
    return Viewport(columns, rows, palette, medium, cell, scale if cell != (2, 4) else 1)
