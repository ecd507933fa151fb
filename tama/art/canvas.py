"""A picture is a sparse map of pixels, so composing is a dictionary update."""

Point = tuple[int, int]
Pixel = tuple[str, bool]
"""A `#rrggbb` colour, and whether the pixel is lit where there is only ink or no ink.

Braille and `NO_COLOR` show only lit pixels, so an unlit eye is a hole in a lit face.
"""
Picture = dict[Point, Pixel]
"""x runs right and y runs down. Pictures are shared between frames: never change one in place."""


class Backdrop(Picture):
    """A picture that lies behind many frames, so what is made of it is worth keeping.

    It equals only itself, which makes it a cheap key for a cache.
    """

    __eq__, __ne__ = object.__eq__, object.__ne__

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)


BLANK = Backdrop()


def from_grid(grid: str, palette: dict[str, str]) -> Picture:
    """Read a text grid. `.` is clear; an upper-case letter is lit and a lower-case one is not."""
    return {
        (x, y): (palette[char], not char.islower())
        for y, row in enumerate(grid.split())
        for x, char in enumerate(row)
        if char != "."
    }


def moved(picture: Picture, right: int, down: int) -> Picture:
    return {(x + right, y + down): pixel for (x, y), pixel in picture.items()}


def size(picture: Picture) -> Point:
    """Width and height, counted from the origin."""
    if not picture:
        return 0, 0
    columns, rows = zip(*picture, strict=True)
    return max(columns) + 1, max(rows) + 1


def cropped(picture: Picture, width: int, height: int) -> Picture:
    inside = dict(picture)
    for x, y in picture:
        if not (0 <= x < width and 0 <= y < height):
            del inside[x, y]
    return inside
