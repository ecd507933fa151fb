"""The atlas's grids as pictures, and the sky that postcards and the window share."""

from collections.abc import Collection
from functools import lru_cache

from tama.art.acts.kit import Prop
from tama.art.acts.particles import scatter
from tama.art.canvas import Picture, Point, from_grid, moved
from tama.content.atlas import Atlas
from tama.content.species import Part
from tama.sim.almanac import Season
from tama.text.colour import mix

STARRY = ("night", "space")
_SKY_BANDS = 5


class Gallery:
    """Each grid is read when it is first wanted."""

    def __init__(self, atlas: Atlas) -> None:
        self.atlas, self.things = atlas, atlas.things
        self.colours = lru_cache(None)(atlas.colours)
        self.part = lru_cache(None)(self._part)
        self.thing = lru_cache(None)(self._thing)

    def hat(self, name: str) -> Part | None:
        thing = self.things.get(name)
        return Part(thing.name, thing.grid, self.colours()) if thing and thing.worn else None

    def _thing(self, name: str) -> Prop:
        return self._read(self.things[name].grid.split(), "summer")

    def _part(self, name: str, season: Season = "summer") -> Prop:
        """A half is mirrored about its last column."""
        atlas = self.atlas
        if name in atlas.halves:
            return self._read([row + row[-2::-1] for row in atlas.halves[name].split()], season)
        return self._read((atlas.parts.get(name) or atlas.strips[name]).split(), season)

    def _read(self, rows: list[str], season: Season) -> Prop:
        return Prop(from_grid("\n".join(rows), self.colours(season)), len(rows[0]), len(rows))

    def sky(self, name: str, season: Season, width: int, height: int) -> Picture:
        """Bands of colour from the top to the horizon. Without a name, the season's day."""
        colours = self.colours(season)
        top, horizon = self.atlas.skies.get(name) or (colours["6"], colours["7"])
        picture: Picture = {}
        for y in range(height):
            ink = mix(top, horizon, y * _SKY_BANDS // height * 100 // (_SKY_BANDS - 1))
            picture |= {(x, y): (ink, False) for x in range(width)}
        if name in STARRY:
            picture |= specks([colours["A"], colours["I"]], width, height, 45)
        return picture


def specks(inks: list[str], width: int, height: int, sparseness: int, fallen: int = 0) -> Picture:
    """Stars, petals or snow: one pixel in so many, once they have fallen that many rows."""
    count = width * height // sparseness if inks else 0
    return {
        (n * width // count, (scatter(n, height) + fallen) % height): (inks[n % len(inks)], True)
        for n in range(count)
    }


def tiled(tile: Prop, width: int, shift: int = 0) -> Picture:
    """The tile side by side, across that many columns."""
    return {
        (x, y): pixel
        for (dx, y), pixel in tile.pixels.items()
        for x in range((dx + shift) % tile.width, width, tile.width)
    }


def standing(prop: Prop, middle: int, ground: int) -> Picture:
    return moved(prop.pixels, middle - prop.width // 2, ground - prop.height)


def rim(picture: Collection[Point]) -> set[Point]:
    """The clear places that touch the picture. For speed, each of its rows is a number's bits."""
    left, rows, places = min(picture, default=(0, 0))[0] - 1, dict[int, int](), set[Point]()
    for x, y in picture:
        rows[y] = rows.get(y, 0) | 1 << x - left
    for y in range(min(rows, default=0) - 1, max(rows, default=0) + 2):
        row = rows.get(y, 0)
        touching = (row << 1 | row >> 1 | rows.get(y - 1, 0) | rows.get(y + 1, 0)) & ~row
        while touching:
            last = touching.bit_length() - 1
            places.add((left + last, y))
            touching ^= 1 << last
    return places
