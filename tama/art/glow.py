"""What happens on and around a finished body: flicker, sparkle and aura."""

from collections.abc import Iterable

from tama.art import figure
from tama.art.canvas import Picture, Pixel, Point, moved, size
from tama.art.figure import HEIGHT

TICKS = 4
"""Everything that twinkles repeats after this many ticks."""
_CYAN, _MAGENTA = "#2fe0f0", "#ff4fd0"
_TEARS = (((2, 1), (-2, -1)), ((1, -1), (4, 1)), ((3, 1), (-1, 1)), ((2, -1), (-2, 1)))
"""For each tick, the pairs of rows that slip: how far below the eyes (or above), and which way."""
_AURA = ("#ffd24d", "#ffe9a8")


def clear_spot(taken: Iterable[Point], part: Picture, width: int, *, right: bool) -> Point:
    """Where the part covers least within the width, as near a top corner of the body as can be."""
    body = set(taken)
    halo = {near for place in body for near in figure.around(*place)}
    _, top, span, _ = figure.box_of(body)
    across, down = size(part)
    corner = span - across if right else 0

    def cost(spot: Point) -> int:
        left, high = spot
        covered = [(x + left, y + high) for x, y in part]
        crowding = 20 * len(body.intersection(covered)) + 8 * len(halo.intersection(covered))
        return crowding + 2 * abs(left - corner) + abs(high - top + 1)

    return min(figure.inside((0, 0, max(1, width - across + 1), HEIGHT - down + 1)), key=cost)


def flickering(picture: Picture, eye_rows: range, tick: int) -> Picture:
    """Rows slip like a bad video signal, and leave coloured fringes. The eyes never do."""
    width = size(picture)[0]
    torn = dict(picture)
    for distance, slip in _TEARS[tick]:
        first = eye_rows.stop + distance - 1 if distance > 0 else eye_rows.start + distance - 1
        for y in range(first, min(first + 2, HEIGHT - 1)):
            line = {x: torn.pop((x, y)) for x in range(width) if (x, y) in torn}
            torn |= {(x, y): pixel for x, pixel in _slipped(line, slip).items() if 0 <= x < width}
    for colour, right in ((_CYAN, tick < 2), (_MAGENTA, tick >= 2)):
        speck = {(x, tick % 2 * 2): (colour, True) for x in range(2 if colour == _CYAN else 1)}
        torn = moved(speck, *clear_spot(torn, speck, width, right=right)) | torn
    return torn


def _slipped(line: dict[int, Pixel], slip: int) -> dict[int, Pixel]:
    """A row moved sideways, with a coloured pixel at each end. Braille shows the front one."""
    if not line:
        return line
    fringes = {min(line) + slip - 1: (_CYAN, slip < 0), max(line) + slip + 1: (_MAGENTA, slip > 0)}
    return {x + slip: pixel for x, pixel in line.items()} | fringes


def sparkling(picture: Picture, star: Picture, tick: int) -> Picture:
    """A star opens and closes on one side, then on the other."""
    across, down = size(star)
    spot = clear_spot(picture, star, size(picture)[0], right=tick >= 2)
    heart = {(across // 2, down // 2): next(iter(star.values()))}
    return picture | moved(heart if tick % 2 else star, *spot)


def aura(picture: Picture, tick: int) -> Picture:
    """Motes of light drift up around the body, a pixel clear of it."""
    near = {(x + dx, y + dy) for x, y in picture for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    ring = {place for x, y in near for place in figure.around(x, y)} - near
    return {
        (x, y): (_AURA[(x + y + tick) % TICKS], True)
        for x, y in ring
        if x >= 0 and 0 <= y < HEIGHT and (x + y + tick) % TICKS < len(_AURA)
    }
