"""A picture is a sparse map of pixels, so composing is a dictionary update."""

Point = tuple[int, int]
Pixel = tuple[str, bool]
"""A `#rrggbb` colour, and whether the pixel is lit where there is only ink or no ink.

Braille and `NO_COLOR` show only lit pixels, so an unlit eye is a hole in a lit face.
"""
Picture = dict[Point, Pixel]
"""x runs right and y runs down. Pictures are shared between frames: never change one in place."""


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
    return max(x for x, _ in picture) + 1, max(y for _, y in picture) + 1


def cropped(picture: Picture, width: int, height: int) -> Picture:
    return {
        at: pixel for at, pixel in picture.items() if 0 <= at[0] < width and 0 <= at[1] < height
    }
