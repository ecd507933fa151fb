"""The landscape: one lap that repeats, with a clearing at its start where the pet lives.

The pet never leaves its place on the stage. To travel, it lets exactly one lap go by, so
whatever it does next begins where it stands, with no memory of what it did before.
"""

from collections.abc import Iterator

from tama.art.acts.kit import Prop
from tama.art.acts.shot import Shot
from tama.art.figure import HEIGHT

LAP = 120
OBSTACLES = (48, 94)
PLANTS = (105, 62, 23, 83, 72)
SKY = ((58, 0), (26, 1), (-24, 3))
"""Where things stand, in pixels from the pet's tail."""
RUN_UP = 4
RUNNING_STEP = 3


def _along(shot: Shot, names: list[str] | None, places: tuple[int, ...]) -> list[tuple[Prop, int]]:
    if not (names and shot.scene.scenery):
        return []
    return [
        (shot.kit.frame(names[turn % len(names)], shot.clock // 4), place)
        for turn, place in enumerate(places)
    ]


def clearance(shot: Shot, left: int, width: int, scroll: int) -> int:
    """How high something must be to clear the obstacles, once the scenery has gone that far."""
    lift = 0
    for prop, place in _along(shot, shot.landscape.obstacles, OBSTACLES):
        into = (scroll + left - shot.left + width + RUN_UP - place) % LAP
        remaining = width + prop.width + 2 * RUN_UP - into
        peak = prop.height + 1 + max(0, min(3, shot.top - prop.height - 1))
        lift = max(lift, min(peak, into, remaining))
    return lift


def strolled(shot: Shot, ticks: int) -> int:
    """How far the pet has walked after so many ticks. It speeds up to jump each obstacle."""
    spurts = [
        range(place - shot.pet_width - RUN_UP, place + prop.width + RUN_UP)
        for prop, place in _along(shot, shot.landscape.obstacles, OBSTACLES)
    ]
    distance = 0
    for _ in range(min(ticks, LAP)):
        distance += RUNNING_STEP if any(distance in spurt for spurt in spurts) else 1
    return min(distance, LAP)


def travel(shot: Shot, distance: int, stride: int) -> int:
    """The pet on its way, that far along the lap. Returns how high it is."""
    shot.scroll = distance % LAP
    lift = clearance(shot, shot.left, shot.pet_width, shot.scroll)
    pose = "stand" if lift else ("step_left", "step_right")[stride % 2]
    shot.pet("happy" if lift else "open", pose, lift=lift)
    return lift


def _repeats(shot: Shot, place: int, end: int) -> range:
    return range((shot.left + place) % LAP - LAP, end, LAP)


def _standing(shot: Shot, things: list[tuple[Prop, int]], end: int) -> Iterator[tuple[Prop, int]]:
    for prop, place in things:
        for x in _repeats(shot, place - shot.scroll, end):
            # While the scenery stands still, leave out what the edge would cut: half a flower is
            # hard to recognise.
            if x + prop.width > 0 if shot.scroll else 0 <= x <= end - prop.width:
                yield prop, x


def landscape(shot: Shot, end: int) -> None:
    """Draw behind everything, up to column `end`. Where something stands, plants are unlit."""
    scene, picture = shot.landscape, shot.picture
    taken = {*range(shot.left, shot.reach + 1), *range(end, shot.width)}
    for left, _, width, _ in shot.busy:
        taken.update(range(left - 1, left + width + 1))
    for prop, x in _standing(shot, _along(shot, scene.obstacles, OBSTACLES), end):
        if shot.scroll or taken.isdisjoint(range(x, x + prop.width)):
            shot.behind(prop.pixels, x, shot.floor - prop.height)
    for prop, x in _standing(shot, _along(shot, scene.plants, PLANTS), end):
        if shot.scroll or taken.isdisjoint(range(x, x + prop.width)):
            for (dx, dy), (ink, lit) in prop.pixels.items():
                point = (x + dx, shot.floor - prop.height + dy)
                picture.setdefault(point, (ink, lit and point[0] not in taken))
    _ground(shot, taken)
    if not shot.scene.ceiling:
        _sky(shot, taken)


def _ground(shot: Shot, taken: set[int]) -> None:
    top = min(shot.floor, shot.height - 1)
    for tile in shot.kit.frames(shot.landscape.ground)[:1]:
        for (dx, dy), (ink, lit) in tile.pixels.items():
            if (y := top + dy) < shot.height:
                for x in range((dx - shot.scroll) % tile.width, shot.width, tile.width):
                    shown = lit and (y >= shot.floor or x not in taken)
                    shot.picture.setdefault((x, y), (ink, shown))


def _sky(shot: Shot, taken: set[int]) -> None:
    """On a low stage the sky holds still, and is empty wherever something stands.

    A drifting cloud needs its whole lane, or it would have to pass through what is in it.
    """
    names = shot.landscape.sky or []
    for turn, (place, y) in enumerate(SKY if names else ()):
        prop = shot.kit.frame(names[turn % len(names)], shot.clock // 4)
        high = y + prop.height <= shot.floor - HEIGHT + 1
        if high and any(top < y + prop.height for _, top, _, _ in shot.busy[1:]):
            continue
        for x in _repeats(shot, place - (shot.clock // 20 if high else 0), shot.width):
            whole = 0 <= x <= shot.width - prop.width
            if high or (turn == 0 and whole and taken.isdisjoint(range(x, x + prop.width))):
                shot.behind(prop.pixels, x, y)
