"""The game as a picture. With room to leap the pet runs as itself, and otherwise as its mini."""

import math
from functools import lru_cache
from itertools import repeat

from msgspec import Struct
from msgspec.structs import replace

from tama.art.acts.kit import Kit, Prop, prop_of, tinted
from tama.art.acts.particles import confetti
from tama.art.acts.scenery import landscape
from tama.art.acts.shot import Shot, floor_of
from tama.art.canvas import Picture, cropped
from tama.art.figure import HEIGHT
from tama.art.painting import Layer
from tama.art.scene import Look, Scene
from tama.art.viewport import Viewport, viewport
from tama.live.hop.course import AIR_TICKS, TICKS_A_BUG, Hurdle
from tama.live.hop.player import LIVELY_TICKS, Hop
from tama.live.surface import Display
from tama.occasions import Act
from tama.text.ansi import TRUE_COLOUR
from tama.text.colour import mix
from tama.text.spans import Row
from tama.view.model import View

LEAST_ROWS = 4
_ROOMY, _TIGHT = (64, 32), (30, 16)
"""The pixels that the pet needs to leap and to see what is coming, and those that its mini does."""
_ARC = (55, 80, 95, 100, 100, 95, 80, 55)
"""Percent of its peak at each tick in the air. It is over the bugs from the first."""
_LARGEST_BUG = (8, 7)
"""A theme's larger one would look as if no hop could clear it."""
_HILLS, _CLOUD_PACE = "#8fe0b8", 3


class Build(Struct, frozen=True):
    """What differs between the two sizes."""

    whole: bool
    stride: int
    """Pixels a tick."""
    peak: int
    bugs: list[Prop]


def rows(hop: Hop, view: View, display: Display, size: tuple[int, int], glass: str) -> list[Row]:
    """So many columns and rows, on a colour or on the terminal's own background."""
    port = _viewport(display, *size)
    # An octant has two colours, so the ground gets the last row of cells to itself.
    grid = port.size[0], port.size[1] - 2 * (port.medium == "octants" and port.size[1] > _ROOMY[1])
    layers = _layers(hop, view.scene, display.stage.kit, grid)
    if grid != port.size:
        layers.insert(0, _soil(display.stage.kit, view.scene, grid))
    elif port.medium == "octants" and not _is_roomy(grid):
        del layers[0]  # With no row to spare, the grass would colour the feet.
    is_rich = port.medium == "pixels" or display.palette.colours == TRUE_COLOUR
    if glass and view.scene.scenery and is_rich and port.medium in ("pixels", "blocks"):
        layers.insert(0, _hills(grid, 4 * _travelled(hop, view.scene), glass))
    return port.show(*layers, backdrop=glass)


def _travelled(hop: Hop, scene: Scene) -> int:
    """In ticks. With motion off, only the game itself moves."""
    return hop.run.tick if scene.pace else 0


def _viewport(display: Display, columns: int, height: int) -> Viewport:
    roomy = viewport(display.palette, columns, height, _ROOMY)
    if _is_roomy(roomy.size) and (roomy.medium != "pixels" or roomy.scale > 2):
        return roomy
    return viewport(display.palette, columns, height, _TIGHT)


def _is_roomy(size: tuple[int, int]) -> bool:
    return size[0] >= _ROOMY[0] and size[1] >= _ROOMY[1]


def _layers(hop: Hop, scene: Scene, kit: Kit, size: tuple[int, int]) -> list[Layer]:
    build = Build(whole=False, stride=3, peak=8, bugs=kit.small_bugs)
    if _is_roomy(size):
        bugs = [bug.within(*_LARGEST_BUG) for bug in kit.frames("bug")]
        build = Build(whole=True, stride=5, peak=13, bugs=bugs)
    # A tired pet plays as brightly as a fit one, and an aura would blur where it ends.
    scene = replace(scene, look=replace(scene.look, tier="", aura=False), ceiling=0)
    standing = _body(kit, scene.look, build.whole, "open", "stand")
    left = max(1, min(12, (size[0] - standing.width) // 4 - 6))
    top = floor_of(size[1]) - standing.height
    shot = Shot(kit, scene, size, (left, top, standing.width, standing.height))
    hop = replace(hop, age=min(hop.age, LIVELY_TICKS))
    shot.clock = hop.age if hop.run.hit else hop.run.tick
    _runner(shot, hop, build)
    for hurdle in hop.run.within(size[0] // build.stride + TICKS_A_BUG):
        _hurdle(shot, hop, build, hurdle)
    if hop.phase == "over" and hop.is_record and hop.age < LIVELY_TICKS and scene.pace:
        confetti(shot, hop.age)
    meadow = _meadow(shot, _travelled(hop, scene) * build.stride)
    return [cropped(meadow, *size), *shot.paintings, cropped(shot.picture, *size)]


@lru_cache(16)
def _body(kit: Kit, look: Look, whole: bool, face: str, pose: str) -> Prop:
    if whole:
        return prop_of(kit.sprites.pet(look, face, pose))
    if look.form == "egg":  # Its mini would give away what is inside.
        return prop_of(kit.sprites.pet(look)).within(6, 7)
    steps = kit.minis(look)
    return steps[(pose == "step_right") % len(steps)]


def _runner(shot: Shot, hop: Hop, build: Build) -> None:
    run, aloft = hop.run, hop.run.airborne
    lift = 0 if aloft is None else min(build.peak, max(shot.top, 7)) * _ARC[aloft] // 100
    if run.hit:
        # It drops to the ground, sees stars, and then is proud if it has cause.
        lift = max(0, lift - 3 * hop.age)
        face, pose = ("happy", "stand") if hop.is_record and hop.age > 8 else ("dizzy", "slump")
    elif aloft is not None:
        face, pose = "happy", "stretch" if aloft < AIR_TICKS // 2 else "stand"
    elif hop.phase == "running":
        face, pose = "open", "squash" if run.landing else ("step_left", "step_right")[run.tick % 2]
    else:
        face, pose = "open", "breathe" if hop.age // 8 % 2 and shot.scene.pace else "stand"
    body = _body(shot.kit, shot.scene.look, build.whole, face, pose)
    if run.hit and hop.age < 2:
        body = replace(body, pixels=tinted(body.pixels, "#ffffff", 70))
    top = shot.floor - body.height - lift
    look = shot.scene.look
    if build.whole and (likeness := shot.kit.sprites.likeness(look)):
        act = Act.JUMP if lift else Act.RUN if hop.phase == "running" else ""
        painting = likeness.painting(look, face, pose, False, act, shot.clock)
        left = shot.left - shot.kit.standing(look)[0]
        shot.paintings.append(painting.moved(left, shot.floor - HEIGHT - lift))
    elif mini := shot.kit.painted_mini(look):
        shot.paintings.append(mini.moved(shot.left, top))
    else:
        shot.put(body, shot.middle - body.width // 2, top)
    if face == "dizzy":
        for turn, x in enumerate((shot.right - 4, shot.left - 1)[: 1 + build.whole]):
            star = shot.kit.frame("sparkle", (hop.age // 2 if shot.scene.pace else 1) + turn)
            shot.behind(star.pixels, x, top - star.height)
    elif hop.phase == "running" and (run.landing or aloft == 0):
        puff = shot.kit.frame("dust", run.landing)
        shot.behind(puff.pixels, shot.left - 2, shot.floor - puff.height)


def _hurdle(shot: Shot, hop: Hop, build: Build, hurdle: Hurdle) -> None:
    """Its middle is level with the pet's in the middle of its ticks. A crash bounces them apart."""
    recoil = min(2, hop.age) if hop.run.hit else 0
    ticks_away = hurdle.at + len(hurdle.ticks) // 2 - hop.run.tick + recoil
    middle, pitch = shot.middle + ticks_away * build.stride, build.bugs[0].width + 1
    beat = shot.clock // 2 if shot.scene.pace else 0
    if not hurdle.bugs:
        moth = shot.kit.frame("moth", beat)
        shot.put(moth, middle - moth.width // 2, max(0, shot.top - moth.height - 2))
    for turn in range(hurdle.bugs):
        bug = build.bugs[(beat + turn) % len(build.bugs)].mirrored()
        shot.put(bug, middle + (2 * turn - hurdle.bugs) * pitch // 2 + 1, shot.floor - bug.height)
    if hop.to_beat and hurdle.number == hop.to_beat + 1:
        flag = shot.kit.frame("flag", beat)
        shot.behind(flag.pixels, middle + (hurdle.bugs + 2) * pitch // 2, shot.floor - flag.height)


def _meadow(shot: Shot, distance: int) -> Picture:
    """Ground and sky. Nothing grows here, since a flower would be taken for something to hop."""
    meadow = Shot(shot.kit, shot.scene, (shot.width, shot.height), (0, shot.floor, 0, 0))
    meadow.landscape = replace(shot.landscape, plants=[], obstacles=[])
    if shot.floor < _ROOMY[1] - 2:
        meadow.landscape = replace(meadow.landscape, sky=[])  # That is where the moths fly.
    meadow.scroll, meadow.clock = distance, distance * _CLOUD_PACE
    landscape(meadow, shot.width)
    return meadow.picture


def _soil(kit: Kit, scene: Scene, size: tuple[int, int]) -> Picture:
    """Two more rows of the ground's deepest colour, to fill its cells."""
    tiles = kit.frames(kit.landscape(scene.season).ground)[:1]
    deepest = [tile.pixels.get((0, min(1, tile.height - 1))) for tile in tiles]
    return {(x, size[1] + y): ink for ink in deepest if ink for x in range(size[0]) for y in (0, 1)}


def _hills(size: tuple[int, int], distance: int, glass: str) -> Picture:
    """Two faint ranges. The further one is higher, and goes by more slowly."""
    hills, floor = Picture(), floor_of(size[1])
    feet = [floor] * size[0]
    for percent, slowness, share in ((14, 3, 0.2), (7, 8, 0.42)):
        ink = mix(glass, _HILLS, percent), False
        for x in range(size[0]):
            top = floor - _height(x + distance // slowness, floor, slowness, share)
            hills.update(zip(zip(repeat(x), range(top, feet[x])), repeat(ink)))
            feet[x] = top
    return hills


@lru_cache(512)
def _height(x: int, floor: int, phase: int, share: float) -> int:
    along = x / floor * 4 + phase
    return round(floor * share * (1 + 0.35 * math.sin(along) + 0.2 * math.sin(along * 0.43)))
