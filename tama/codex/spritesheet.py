"""Our pet as a Codex pet's sheet, of version 1. It needs no image library."""

from msgspec import Struct

from tama.art.acts.kit import Kit
from tama.art.canvas import Picture, moved
from tama.art.figure import HEIGHT
from tama.art.scene import Look
from tama.codex.geometry import CELL, ROWS, SHEETS
from tama.text.bitmap import png, rgba

_LARGEST_SCALE = 9
_MARGIN = 5
"""Kept clear at the edge of a cell, as in Codex's own pets."""


class Cue(Struct, frozen=True):
    """One frame. `prop` is over the pet's head, or at its feet if `low`."""

    face: str = "open"
    pose: str = "stand"
    lift: int = 0
    shift: int = 0
    prop: str = ""
    low: bool = False
    flip: bool = False


def _running(flip: bool) -> list[Cue]:
    steps = ("step_left", "stand", "step_right", "squash") * 2
    lifts = (1, 2, 1, 0, 1, 3, 1, 0)
    face = "left" if flip else "right"
    return [
        Cue("happy" if lift > 2 else face, pose, lift, prop="dust", low=True, flip=flip)
        for pose, lift in zip(steps, lifts, strict=True)
    ]


CUES = {
    "idle": [
        Cue(),
        Cue(pose="breathe"),
        Cue("blink", "breathe"),
        Cue("left"),
        Cue("right"),
        Cue(pose="breathe"),
    ],
    "running-right": _running(flip=False),
    "running-left": _running(flip=True),
    "waving": [
        Cue(prop="hand"),
        Cue("happy", "stretch", prop="hand"),
        Cue("happy", prop="hand"),
        Cue("happy", "breathe", prop="hand"),
    ],
    "jumping": [
        Cue("blink", "squash"),
        Cue("happy", "stretch", 3),
        Cue("happy", lift=6),
        Cue("open", "stretch", 3),
        Cue("happy", "squash"),
    ],
    "failed": [
        *(Cue("dizzy", "squash", shift=shift, prop="cross") for shift in (-1, 1, 0)),
        Cue("dizzy", "slump", prop="cross"),
        Cue("droopy", "slump", prop="drop"),
        Cue("droopy", "breathe", prop="drop"),
        Cue("blink", "slump", prop="drop"),
        Cue("droopy", "squash", prop="drop"),
    ],
    "waiting": [
        Cue(prop="question"),
        Cue(pose="stretch", lift=1, prop="question"),
        Cue("left", "step_left", prop="question"),
        Cue("left", prop="question"),
        Cue("right", "step_right", prop="question"),
        Cue("blink", prop="question"),
    ],
    "running": [
        Cue(face, pose, prop="terminal")
        for face in ("left", "open", "right")
        for pose in ("step_left", "step_right")
    ],
    "review": [
        Cue(prop="tick"),
        Cue("happy", "squash", prop="tick"),
        Cue("happy", "stretch", 1, prop="tick"),
        Cue("happy", prop="tick"),
        Cue("blink", "breathe", prop="tick"),
        Cue("happy", "breathe", prop="tick"),
    ],
}


def sheet(kit: Kit, look: Look) -> bytes:
    """A PNG, in the largest whole pixels at which every frame fits its cell."""
    rows = [[_frame(kit, look, cue, step) for step, cue in enumerate(CUES[name])] for name in ROWS]
    points = {point for row in rows for frame in row for point in frame}
    reach = max(max(x + 1, -x) for x, _ in points)
    height = -min(y for _, y in points)
    scale = min(_LARGEST_SCALE, CELL[0] // (2 * reach), (CELL[1] - _MARGIN) // height)
    lines = [line for row in rows for line in _lines(row, scale)]
    return png(SHEETS[0], lines)


def _frame(kit: Kit, look: Look, cue: Cue, step: int) -> Picture:
    """The origin is on the floor, under the middle of the pet."""
    left, top, width, _ = kit.standing(look)
    body = kit.sprites.pet(look, cue.face, cue.pose, step)
    picture = moved(body, cue.shift - left - width // 2, -HEIGHT - cue.lift)
    if cue.prop:
        prop = kit.frame(cue.prop, step)
        if cue.low:
            corner = -width // 2 - step % 2, -prop.height
        else:
            # It peeks out from behind the head, which leaves the pet itself more of the cell.
            corner = width // 2 + 1 - prop.width, top - HEIGHT - prop.height + 2 - step % 2
        picture = moved(prop.pixels, *corner) | picture
    return {(-1 - x, y): pixel for (x, y), pixel in picture.items()} if cue.flip else picture


def _lines(frames: list[Picture], scale: int) -> list[bytes]:
    """One row of the sheet, as lines of RGBA."""
    blank = bytes(4 * SHEETS[0][0])
    drawn: dict[int, bytearray] = {}
    for column, frame in enumerate(frames):
        for (x, y), (colour, _) in frame.items():
            start = 4 * (column * CELL[0] + CELL[0] // 2 + x * scale)
            line = drawn.get(y) or drawn.setdefault(y, bytearray(blank))
            line[start : start + 4 * scale] = rgba(colour) * scale
    floor = CELL[1] - _MARGIN
    return [bytes(drawn.get((y - floor) // scale, blank)) for y in range(CELL[1])]
