"""Pictures as rows of text, for the card, the album and the recap."""

from msgspec import Struct

from tama.art.acts.kit import prop_of
from tama.art.canvas import Picture, from_grid, moved
from tama.art.cells import half_blocks
from tama.art.model import Look
from tama.art.stage import Stage
from tama.content.rules import Shelf
from tama.text.spans import Row, Span, fit
from tama.view.layout import tiled

NARROWEST_TILE = 13


class Easel(Struct, frozen=True):
    """What draws, and on what: so many columns, in colour or in the terminal's one ink."""

    stage: Stage
    columns: int
    colour: bool

    def pet(self, look: Look, face: str = "open") -> Picture:
        return self.stage.kit.sprites.pet(look, face)

    def rows(self, picture: Picture, columns: int, rows: int) -> list[Row]:
        return half_blocks(picture, columns, rows, colour=self.colour)

    def gallery(self, exhibits: list[tuple[Picture, list[Row]]], each: int) -> list[Row]:
        """Pictures that stand side by side, each centred over its caption."""
        each, rows = min(each, self.columns), list[Row]()
        across = self.columns // each
        for start in range(0, len(exhibits), across):
            line = [(prop_of(picture), text) for picture, text in exhibits[start : start + across]]
            height = (max(prop.height for prop, _ in line) + 1) // 2
            tiles = [
                self.rows(standing(prop.pixels, each, 2 * height), each, height)
                + [fit(row, each, centre=True) for row in caption]
                for prop, caption in line
            ]
            rows += [*tiled(tiles, each, self.columns), []]
        return rows[:-1]


def standing(picture: Picture, width: int, height: int) -> Picture:
    """The picture in the middle of a floor of that size."""
    prop = prop_of(picture)
    return moved(prop.pixels, (width - prop.width) // 2, height - prop.height)


def keepsake(shelf: Shelf, name: str) -> Picture:
    return from_grid(shelf.keepsakes[name].grid, shelf.palette)


def caption(name: str, aside: str) -> list[Row]:
    return [[Span(name, bold=True)], [Span(aside, "dim")]]


def tile_for(pictures: list[Picture]) -> int:
    """A width that holds any of the pictures, or a date."""
    return max(NARROWEST_TILE, *(prop_of(each).width + 2 for each in pictures))
