"""The room behind the pet. It is drawn last, and only where nothing else is."""

import math
from functools import lru_cache
from itertools import product

from msgspec import Struct

from tama.art.acts.kit import Prop, tinted
from tama.art.acts.resting import NIGHT
from tama.art.acts.shot import Shot
from tama.art.canvas import Backdrop, Picture, Pixel, Point, cropped, moved
from tama.art.figure import Box, inside
from tama.art.scene import Room
from tama.art.world import outside
from tama.art.world.floor_plan import (
    CELL,
    DOOR,
    NARROW,
    ORNAMENT,
    FloorPlan,
    overlap,
    plan,
    prop_for,
)
from tama.art.world.gallery import Gallery, rim, standing, tiled
from tama.base.latest import keeps_latest
from tama.occasions import Act
from tama.sim.almanac import Season
from tama.text.colour import mix

_WALL, _SKIRTING, _BOARDS, _SEAMS = "#343c54", "#262b3e", "#5e4438", "#4c362e"
_SHADOW, _LAMPLIGHT = "#1d1f2e", "#ffb85c"
_MUTED, _FADED, _CRAMPED, _DARK = 66, 50, 35, 62
"""Percentages. The room is kept quieter than any pet, so that the eye finds the pet first."""
_RUG_WIDTH = 34


class Moment(Struct, frozen=True):
    """All that the backdrop depends on, so that it is drawn again only when this changes."""

    room: Room
    season: Season
    size: Point
    away: bool
    dark: bool
    in_hand: str
    covered: frozenset[str]
    """The things that something stands in front of. They fade, so that it is seen clearly."""


def furnished(shot: Shot, gallery: Gallery, room: Room, front: Picture) -> tuple[Backdrop, Picture]:
    """The room, and what goes over it: `front`, which is everything else, with its shadow."""
    scene, size, busy = shot.scene, (shot.width, shot.height), tuple(shot.busy)
    layout = plan(gallery, room, *size, door=scene.away)
    covered = _covered(gallery, room, layout, busy)
    fallen = shot.clock // 4 % (layout.window[3] - 2) if room.weather in ("rain", "snow") else 0
    in_hand = room.using if scene.act == Act.IDLE and not scene.away else ""
    moment = Moment(room, scene.season or "summer", size, scene.away, scene.dark, in_hand, covered)
    back, view = _backdrop(gallery, moment)[0], _window_view(gallery, moment, fallen)
    return back, _receded(back, view, busy, set(front)) | front


@keeps_latest
def _receded(back: Backdrop, view: Picture, busy: tuple[Box, ...], shape: set[Point]) -> Picture:
    """The view from the window, and what changes in the room when that shape stands before it."""
    # Braille has no colour to tell the pet from what is behind it, so that goes unlit.
    picture: Picture = {}
    for box in busy:
        picture |= _unlit_in(back, box)
    picture |= view
    for box in busy:
        picture |= _unlit({at: view[at] for at in _around(box).intersection(view)})
    for place in rim(shape):
        if pixel := view.get(place) or back.get(place):
            picture[place] = _shaded(pixel[0])
    return picture


@lru_cache(maxsize=16)
def _around(box: Box) -> frozenset[Point]:
    left, top, width, height = box
    return frozenset(inside((left - 1, top - 1, width + 2, height + 1)))


@lru_cache(maxsize=16)
def _unlit_in(back: Backdrop, box: Box) -> Picture:
    return _unlit({at: back[at] for at in _around(box) if at in back and back[at][1]})


@keeps_latest
def _covered(
    gallery: Gallery, room: Room, layout: FloorPlan, busy: tuple[Box, ...]
) -> frozenset[str]:
    return frozenset(
        name
        for name, corner in layout.corners.items()
        if any(_is_covered(prop_for(gallery, room, name), corner, box) for box in busy)
    )


def _is_covered(prop: Prop, corner: Point, box: Box) -> bool:
    """Whether the box is over more than the thing's edge."""
    x, y = corner
    return overlap((x + prop.width // 3, y + prop.height // 2, prop.width // 3 + 1, 1), box)


@lru_cache(maxsize=512)
def _shaded(colour: str) -> Pixel:
    return mix(colour, _SHADOW, 55), False


@lru_cache(maxsize=4)
def _backdrop(gallery: Gallery, moment: Moment) -> tuple[Backdrop, set[Point]]:
    """The room, and the places where the view from its window shows."""
    room, (width, height) = moment.room, moment.size
    layout = plan(gallery, room, width, height, door=moment.away)
    picture = dict(_shell(gallery, layout, width, height))
    if outside.sky_at(room.hour) in ("dusk", "night") and not moment.dark:
        picture = _lamplit(picture, gallery, layout)
    left, top, across, down = layout.window
    hangings = _curtains(gallery, layout) | _garland(gallery, room, layout, width)
    picture |= moved(outside.frame(gallery, across, down), left, top) | hangings
    if width < NARROW:
        # Here the pet and its props cover most of the wall, which must not compete with them.
        picture = tinted(picture, _WALL, _CRAMPED)
    things = _things(gallery, moment, layout)
    picture |= things
    if moment.dark:
        picture = _unlit(tinted(picture, NIGHT, _DARK))
    door = _door(gallery, layout) if moment.away else {}
    picture = cropped(picture | door, width, height)
    glass = picture.keys() & inside((left + 1, top + 1, across - 2, down - 2))
    return Backdrop(picture), glass.difference(hangings, things, door)


@lru_cache(maxsize=32)
def _window_view(gallery: Gallery, moment: Moment, fallen: int) -> Picture:
    """Kept apart, so that the room is not redrawn for each row that rain or snow has `fallen`.

    The light switch does not dim it.
    """
    left, top, across, down = plan(gallery, moment.room, *moment.size, door=moment.away).window
    view = outside.view(gallery, moment.room, moment.season, across - 2, down - 2, fallen)
    glass = _backdrop(gallery, moment)[1]
    return {at: ink for at, ink in moved(view, left + 1, top + 1).items() if at in glass}


def _things(gallery: Gallery, moment: Moment, layout: FloorPlan) -> Picture:
    picture: Picture = {}
    for name, (x, y) in layout.corners.items():
        prop = prop_for(gallery, moment.room, name)
        if name != ORNAMENT and gallery.things[name].spot == "shelf" and y + CELL < layout.skirting:
            start, plank = x - (CELL - prop.width) // 2, (gallery.colours()["N"], False)
            picture |= {(start + step, y + prop.height): plank for step in range(CELL)}
        if name != moment.in_hand:
            faded = name in moment.covered
            picture |= moved(
                _unlit(tinted(prop.pixels, _WALL, _FADED)) if faded else prop.pixels, x, y
            )
    return picture


def _garland(gallery: Gallery, room: Room, layout: FloorPlan, width: int) -> Picture:
    if festival := gallery.atlas.festivals.get(room.festival):
        return tiled(gallery.part(festival.garland), width)
    name = layout.coverings.get("garland")
    return tiled(gallery.thing(name), width) if name else {}


def _door(gallery: Gallery, layout: FloorPlan) -> Picture:
    """In braille it is an outline, so that the note shows."""
    door = standing(gallery.part("door"), DOOR, layout.skirting + 1)
    edge = rim(rim(door))
    door = {at: (ink, at in edge) for at, (ink, _) in door.items()}
    note = standing(gallery.part("note"), DOOR, layout.skirting - 9)
    return door | note | standing(gallery.part("knob"), DOOR + 6, layout.skirting - 7)


@keeps_latest
def _shell(gallery: Gallery, layout: FloorPlan, width: int, height: int) -> Picture:
    """The wall and the floor, with what covers them."""
    picture = dict.fromkeys(product(range(width), range(layout.skirting)), (_WALL, False))
    if name := layout.coverings.get("wallpaper"):
        paper = gallery.thing(name)
        strip = tiled(Prop(_unlit(tinted(paper.pixels, _WALL, _MUTED)), paper.width, 0), width)
        for y in range(0, layout.skirting, paper.height):
            picture |= moved(strip, 0, y)
    if name := layout.coverings.get("panelling"):
        panel = gallery.thing(name)
        boards = _unlit(tinted(tiled(panel, width), _WALL, _FADED))
        picture |= moved(boards, 0, layout.skirting - 1 - panel.height)
    for y in range(layout.skirting, height):
        board = (y - layout.skirting) // 3
        for x in range(width):
            seam = (y - layout.skirting) % 3 == 2 or (x + 7 * board) % 18 == 0
            picture[x, y] = (_SEAMS if seam else _BOARDS), False
    picture |= {(x, layout.skirting - 1): (_SKIRTING, False) for x in range(width)}
    if name := layout.coverings.get("rug"):
        rug, across = gallery.thing(name), min(_RUG_WIDTH, width - 4)
        weave = _unlit(tinted(tiled(rug, across), _BOARDS, 35))
        corners = {(x, y) for x in (0, across - 1) for y in (0, rug.height - 1)}
        rounded = {at: pixel for at, pixel in weave.items() if at not in corners}
        picture |= standing(Prop(rounded, across, rug.height), width // 2, height)
    return picture


def _lamplit(shell: Picture, gallery: Gallery, layout: FloorPlan) -> Picture:
    """In the evening, each thing that glows throws two rings of warm light."""
    picture = dict(shell)
    for name, (left, top) in layout.corners.items():
        if name != ORNAMENT and gallery.things[name].glows:
            middle = left + gallery.thing(name).width // 2, top + 4
            for reach in (8, 12):
                ring = {at: ink for at, ink in picture.items() if math.dist(at, middle) < reach}
                picture |= tinted(ring, _LAMPLIGHT, 14)
    return picture


def _curtains(gallery: Gallery, layout: FloorPlan) -> Picture:
    if not (name := layout.coverings.get("curtains")):
        return {}
    left, top, across, down = layout.window
    curtain = gallery.thing(name)
    curtain = curtain.within(max(3, across // 4 + 1), down)
    rod = {(x, top - 1): (gallery.colours()["N"], True) for x in range(left - 3, left + across + 3)}
    other = moved(curtain.mirrored().pixels, left + across + 3 - curtain.width, top)
    return rod | moved(curtain.pixels, left - 3, top) | other


def _unlit(picture: Picture) -> Picture:
    return {at: (ink, False) for at, (ink, _) in picture.items()}
