"""Where the window and each thing go, in a room of any size.

The wall above the pet's head is a grid of cells, and the floor is filled from its ends. Things
take their places in order, and one that finds none stays in the cupboard.
"""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from tama.art.acts.kit import Prop
from tama.art.acts.shot import floor_of
from tama.art.canvas import Point
from tama.art.figure import HEIGHT, Box
from tama.art.scene import Room
from tama.art.world.gallery import Gallery
from tama.sim.almanac import COVERINGS

ORNAMENT = "the ornament"
"""Stands for the festival's ornament among the names of things."""
CELL = 10
DOOR = 8
"""The column of the door's middle. The door is drawn only while the pet is out."""
_CURTAINS = 3
"""How far they reach past each side of the window."""
_WINDOWS = (((23, 18), (88, 34)), ((19, 15), (60, 22)), ((13, 11), (0, 0)))
"""Each size of window, and the least wall that it needs."""
_PET_ROOM = 24
NARROW = 48


class FloorPlan(Struct, frozen=True):
    skirting: int
    """The row where the wall meets the floor."""
    window: Box
    corners: dict[str, Point]
    """The top left corner of each thing that stands or hangs."""
    coverings: dict[str, str]
    """The thing in use for each of `COVERINGS`."""


def prop_for(gallery: Gallery, room: Room, name: str) -> Prop:
    if name == ORNAMENT:
        return gallery.part(gallery.atlas.festivals[room.festival].ornament)
    return gallery.thing(name)


@lru_cache(maxsize=8)
def plan(gallery: Gallery, room: Room, width: int, height: int, *, door: bool = False) -> FloorPlan:
    """Names that the atlas lacks are passed over: an overlay may have gone."""
    floor = floor_of(height)
    skirting = floor - max(2, min(7, height // 7))
    window = _window(width, floor)
    left, top, across, down = window
    taken = [(left - _CURTAINS, top, across + 2 * _CURTAINS, down)]
    ground = min(floor, skirting + 2)
    if door:
        taken.append((0, skirting - gallery.part("door").height, DOOR * 2, floor))
    if room.visitor:
        # A guest stands behind the pet, or in a narrow room in front of it.
        side = (width - _PET_ROOM) // 2 if width >= NARROW else width
        taken.append((0, ground - 1, side, 1))
    wanted = {ORNAMENT: "floor"} if room.festival in gallery.atlas.festivals else {}
    wanted |= {name: gallery.things[name].spot for name in room.things if name in gallery.things}
    corners, coverings = dict[str, Point](), dict[str, str]()
    for name, spot in wanted.items():
        prop = prop_for(gallery, room, name)
        if spot in COVERINGS:
            coverings.setdefault(spot, name)
            continue
        if spot == "floor":
            places = _on_the_floor(prop, width, ground)
        else:
            places = _on_the_wall(prop, width, floor, window, shelved=spot == "shelf")
        # A festival is brief, so its ornament may stand in front of the window.
        in_the_way = taken[1:] if name == ORNAMENT else taken
        for corner, box in places:
            if not any(overlap(box, other) for other in in_the_way):
                corners[name] = corner
                taken.append(box)
                break
    return FloorPlan(skirting, window, corners, coverings)


def overlap(one: Box, other: Box) -> bool:
    (x, y, across, down), (left, top, width, height) = one, other
    return left - across < x < left + width and top - down < y < top + height


def _window(width: int, floor: int) -> Box:
    """Above the pet where the wall is high enough, and otherwise small, in the top right corner."""
    headroom = floor - HEIGHT
    if headroom < 14:
        return width - 14, 1, 11, 9
    across, down = next(size for size, wall in _WINDOWS if width >= wall[0] and headroom >= wall[1])
    cells = width // CELL
    span = -(-(across + 2 * _CURTAINS) // CELL)
    first = width % CELL // 2 + (cells - span) // 2 * CELL
    return first + (span * CELL - across) // 2, max(2, headroom - down - 4), across, down


def _on_the_floor(prop: Prop, width: int, ground: int) -> Iterator[tuple[Point, Box]]:
    """From both ends toward the pet. A narrow room has floor only in front of it."""
    side, top = (width - _PET_ROOM) // 2, ground - prop.height
    steps = range(1, max(2, side - prop.width + 2))
    columns = [x for step in steps for x in (width - step - prop.width, step)]
    for x in columns if width >= NARROW else [width - prop.width]:
        yield (x, top), (x - 1, top, prop.width + 1, prop.height)


def _on_the_wall(
    prop: Prop, width: int, floor: int, window: Box, *, shelved: bool
) -> Iterator[tuple[Point, Box]]:
    """Shelves grow from the lower right, and what hangs spreads from the upper left."""
    columns = range(width % CELL // 2, width - CELL + 1, CELL)
    rows = range(floor - HEIGHT - CELL + 1, -1, -CELL - 1)
    cells = [(x, y) for x in reversed(columns) for y in rows]
    right = [cell for cell in cells if cell[0] > window[0]]
    cells = sorted(right, key=lambda cell: -cell[1]) + cells[len(right) :]
    for x, y in cells if shelved else reversed(cells):
        gap = CELL - 1 - prop.height
        corner = x + (CELL - prop.width) // 2, y + (gap if shelved else gap // 2)
        yield corner, (x, y, CELL, CELL)
    if not rows and shelved:
        # With no wall to spare, it stands on the floor.
        yield from _on_the_floor(prop, width, floor - 1)
