"""Pictures as rows of text, for the card, the album and the recap."""

from itertools import accumulate

from msgspec import Struct

from tama.art.acts.kit import prop_of
from tama.art.canvas import Picture, from_grid, moved
from tama.art.scene import Look
from tama.art.stage import Stage
from tama.art.viewport import viewport
from tama.content.library import Library
from tama.pages.blocks import in_lines, side_by_side
from tama.text.ansi import Palette
from tama.text.spans import Row, Span, fit, width

Exhibit = tuple[Picture, list[Row]]
"""A picture and the caption under it."""


class Easel(Struct, frozen=True):
    """What draws, and on what: so many columns of a terminal that can show so much."""

    stage: Stage
    columns: int
    palette: Palette

    def pet(self, look: Look, face: str = "open") -> Picture:
        return self.stage.kit.sprites.pet(look, face)

    def rows(self, picture: Picture, columns: int, rows: int) -> list[Row]:
        """The picture on the middle of the floor, a column to each of its pixels."""
        port = viewport(self.palette, columns, rows, (columns, 2 * rows))
        return port.show(standing(picture, *port.size))

    def gallery(self, exhibits: list[Exhibit], each: int) -> list[Row]:
        """Exhibits in tiles of one width, as many to a line as fit."""
        each = min(each, self.columns)
        lines = in_lines(exhibits, self.columns // each)
        return [row for line in lines for row in ([], *self._line(line, [each] * len(line)))][1:]

    def parade(self, exhibits: list[Exhibit]) -> list[Row]:
        """One line, shoulder to shoulder. Where that is too long, the first ones drop out."""
        widths = [max(prop_of(picture).width, *map(width, text)) + 1 for picture, text in exhibits]
        if sum(widths) > self.columns and len(exhibits) > 1:
            return self.parade(exhibits[1:])
        spare = max(0, min(4, (self.columns - sum(widths)) // len(widths)))
        return self._line(exhibits, [each + spare for each in widths])

    def _line(self, exhibits: list[Exhibit], widths: list[int]) -> list[Row]:
        """One picture for the whole line, since some terminals keep only so many."""
        height = (max(prop_of(picture).height for picture, _ in exhibits) + 1) // 2
        port = viewport(self.palette, sum(widths), height, (sum(widths), 2 * height))
        line: Picture = {}
        for (picture, _), start, each in zip(
            exhibits, accumulate([0, *widths]), widths, strict=False
        ):
            left, _, across, _ = port.pixels_of((start, 0, each, height))
            line |= moved(standing(picture, across, port.size[1]), left, 0)
        captions = (
            [fit(row, each, centre=True) for row in text]
            for (_, text), each in zip(exhibits, widths, strict=True)
        )
        return port.show(line) + side_by_side(captions, widths)


def standing(picture: Picture, width: int, height: int) -> Picture:
    """The picture in the middle of a floor of that size."""
    prop = prop_of(picture)
    return moved(prop.pixels, (width - prop.width) // 2, height - prop.height)


def keepsake(library: Library, name: str) -> Picture:
    atlas = library.atlas()
    return from_grid(atlas.things[name].grid, atlas.colours())


def caption(name: str, aside: str) -> list[Row]:
    return [[Span(name, bold=True)], [Span(aside, "dim")]]
