"""Fit a costume to any body. Each part is pinned to a place that every body has."""

from collections.abc import Iterator
from functools import lru_cache

from tama.art import figure
from tama.art.canvas import Picture, Point, from_grid, moved, size
from tama.art.figure import HEIGHT, WIDTH, Rows
from tama.content.species import EYE, SCREEN, Garment, Palette
from tama.text.colour import mix

_WIDEST_CHEEK = 4
"""What lies further than this from the eyes is a wing or a tail, and not the head."""
_NEAREST_EAR = 3
_SHADE, _SHADE_PERCENT = "#3a2f5c", 22


def with_room(rows: Rows, costume: list[Garment]) -> Rows:
    """The body between clear columns for what sticks out, as far as the greatest width allows."""
    width = len(rows[0])
    reach = [x for part in costume for each in _pinned(rows, part, {}) for x, _ in each]
    left, right = -min([0, *reach]), max([width - 1, *reach]) - width + 1
    while left + width + right > WIDTH:
        left, right = (left - 1, right) if left > right else (left, right - 1)
    return ["." * left + row + "." * right for row in rows]


def dressed(body: Picture, rows: Rows, costume: list[Garment], inks: Palette) -> Picture:
    """The body in its costume, which never covers an eye or a screen."""
    picture = dict(body)
    for part in costume:
        bare = {*figure.points(rows, EYE), *figure.points(rows, SCREEN), *_hiding(part, rows)}
        for each in _pinned(rows, part, inks):
            placed = _kept_inside(each, rows)
            shown = {place: pixel for place, pixel in placed.items() if place not in bare}
            picture |= shown
            if part.layer == "back":
                picture |= _seam(shown, beside=bare)
            elif part.layer == "front" and part.at in ("paw", "sides", "feet"):
                skin = {place: picture[place] for place in body.keys() - shown.keys() - bare}
                picture |= _seam(skin, beside=set(shown))
    return picture


def _pinned(rows: Rows, part: Garment, inks: Palette) -> Iterator[Picture]:
    """The part where it belongs: once, once for each eye, or as a mirrored pair."""
    grid = from_grid(part.grid, dict.fromkeys(part.grid, "") | inks)
    across, down = size(grid)
    pin_x, pin_y = part.pin or (across // 2, down - 1)
    for index, (x, y) in enumerate(_places(tuple(rows))[part.at]):
        way = -1 if index and part.at != "eyes" else 1
        yield {(x + way * (u - pin_x), y + v - pin_y): pixel for (u, v), pixel in grid.items()}


@lru_cache(maxsize=4)
def _places(body: tuple[str, ...]) -> dict[str, list[Point]]:
    rows = list(body)
    nape, brow, span, _ = _head(rows)
    (middle, top), snout, ground = figure.crown(rows), nape + span - 1, len(rows) - 1
    collar = figure.collar(rows)
    rump, chest = (_edge(rows, (collar[0], ground - 2), step, WIDTH) for step in (-1, 1))
    # In profile the snout reaches far past the chest, and an arm pinned there would float.
    rump, breast = min(rump, nape), snout if len(figure.eyes(rows)) > 1 else min(chest, snout)
    return {
        "hat": [(middle, min(top, brow - 2))],
        "head": [(middle, top)],
        "eyes": [(x, y) for x, y, _, _ in figure.eyes(rows)],
        "nape": [(nape, brow)],
        "collar": [collar],
        "back": [(nape, ground)],
        "tail": [(rump, ground)],
        "paw": [(snout, ground)],
        "sides": [(nape, ground), (breast, ground)],
        "ends": [(rump, ground), (breast, ground)],
        "feet": [((rump + snout) // 2, ground)],
    }


def _head(rows: Rows) -> figure.Box:
    """From the back of the head to the tip of a beak, and from the eyes down to the cheeks."""
    left, brow, span, depth = figure.face_box(rows)
    eyes = [(left + span - 1, y) for y in range(brow, brow + depth)]
    in_profile = len(figure.eyes(rows)) == 1
    nape = _edge(rows, (left, brow), -1, _WIDEST_CHEEK)
    snout = max(_edge(rows, eye, 1, WIDTH if in_profile else _WIDEST_CHEEK - 1) for eye in eyes)
    return nape, brow, snout - nape + 1, depth + 1


def _edge(rows: Rows, start: Point, step: int, furthest: int) -> int:
    """The body's last column, going left or right from the start."""
    x, y = start
    while abs(x - start[0]) < furthest and figure.at(rows, x + step, y) != ".":
        x += step
    return x


def _hiding(part: Garment, rows: Rows) -> list[Point]:
    """The body's pixels that stay in front of the part, so that its species still shows."""
    body, head, (middle, top) = figure.points(rows), _head(rows), figure.crown(rows)
    if part.layer == "behind":
        return body
    if part.layer == "back":
        return [(x, y) for x, y in body if x >= head[0]]
    if part.at in ("eyes", "collar"):
        return []
    face = set(figure.inside(head))
    return [
        (x, y) for x, y in body if (x, y) in face or (y < top and abs(x - middle) >= _NEAREST_EAR)
    ]


def _kept_inside(part: Picture, rows: Rows) -> Picture:
    """Slide a part toward the body if it would stick out of the picture."""
    left, top, width, _ = figure.box_of(part)
    right = max(0, -left) - max(0, left + width - len(rows[0]))
    return moved(part, right, max(0, len(rows) - HEIGHT - top))


def _seam(lower: Picture, beside: set[Point]) -> Picture:
    """A shadow on what lies underneath. In braille it is a gap, which keeps the two apart."""
    return {
        place: (mix(colour, _SHADE, _SHADE_PERCENT), False)
        for place, (colour, _) in lower.items()
        if beside.intersection(figure.around(*place))
    }
