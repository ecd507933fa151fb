"""A body while it is still rows of letters, and the places on it: eyes, crown, collar, screen."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from tama.art.canvas import Picture, Point, from_grid
from tama.content.species import COLLAR, EYE, HAT, MARKERS, SCREEN, Palette

Rows = list[str]
Box = tuple[int, int, int, int]
"""Left, top, width, height."""
HEIGHT = 16
"""Every pet fits the four rows of the braille band, and stands on the last pixel row."""
WIDTH = 24
"""Growing and squashing stop at this width."""


def trimmed(rows: Rows) -> Rows:
    left, top, width, height = box_of(points(rows))
    return [row[left : left + width] for row in rows[top : top + height]]


def turned(rows: Rows) -> Rows:
    """Columns for rows, so that what works on one works on the other."""
    return ["".join(column) for column in zip(*rows, strict=True)]


def points(rows: Rows, letter: str = "") -> list[Point]:
    """Where the letter is, or where anything is."""
    return list(_points(tuple(rows), letter))


@lru_cache(maxsize=64)
def _points(rows: tuple[str, ...], letter: str) -> tuple[Point, ...]:
    """Dressing one body asks this hundreds of times."""
    return tuple(
        (x, y)
        for y, row in enumerate(rows)
        if letter in row
        for x, char in enumerate(row)
        if (char == letter if letter else char != ".")
    )


def at(rows: Rows, x: int, y: int) -> str:
    return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else "."


def marked(rows: Rows, places: Iterable[Point], letter: str) -> Rows:
    rows = list(rows)
    for x, y in places:
        if 0 <= y < len(rows) and 0 <= x < len(rows[y]):
            rows[y] = rows[y][:x] + letter + rows[y][x + 1 :]
    return rows


def box_of(places: Iterable[Point]) -> Box:
    xs, ys = zip(*places, strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def inside(box: Box) -> list[Point]:
    left, top, width, height = box
    return [(x, y) for y in range(top, top + height) for x in range(left, left + width)]


def around(x: int, y: int) -> tuple[Point, ...]:
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


def patches(places: Iterable[Point]) -> list[list[Point]]:
    """The groups of places that touch, from left to right."""
    left, found = set(places), []
    while left:
        patch = [min(left)]
        left.remove(patch[0])
        for place in patch:
            touching = [near for near in around(*place) if near in left]
            left.difference_update(touching)
            patch.extend(touching)
        found.append(patch)
    return found


def commonest(letters: Iterable[str]) -> str:
    """The commonest letter that is a colour, or nothing."""
    counts = Counter(char for char in letters if char != "." and char not in MARKERS)
    return max(counts, key=counts.__getitem__, default="")


def eyes(rows: Rows) -> list[Box]:
    return [box_of(patch) for patch in patches(points(rows, EYE))]


def face_box(rows: Rows) -> Box:
    """The box around the eyes. An egg has none, and is all face."""
    return box_of(points(rows, EYE) or points(rows))


def crown(rows: Rows) -> Point:
    """Where a hat sits: the top of the head, above the middle of the face."""
    left, top, width, _ = face_box(rows)
    x, y = left + width // 2, top
    while at(rows, x, y - 1) != ".":
        y -= 1
    return next(iter(points(rows, HAT)), (x, y))


def tallest(rows: Rows, hat: str) -> int:
    """How tall the body may become for a hat of this grid still to fit."""
    return HEIGHT - max(0, len(hat.split()) - 1 - crown(rows)[1])


def collar(rows: Rows) -> Point:
    left, top, width, height = face_box(rows)
    below_the_mouth = left + width // 2, min(top + height + 2, len(rows) - 2)
    return next(iter(points(rows, COLLAR)), below_the_mouth)


def painted(rows: Rows, palette: Palette, fur: str) -> Picture:
    """The body without a face: each marked place takes the colour of the skin around it."""
    for marker in (EYE, HAT, COLLAR):
        for patch in patches(points(rows, marker)):
            skin = commonest(at(rows, *near) for place in patch for near in around(*place))
            rows = marked(rows, patch, skin or fur)
    unlit = dict.fromkeys(points(rows, SCREEN), (palette[SCREEN], False))
    return from_grid("\n".join(rows), palette) | unlit
