"""The pet acting out what the agent does, and how it went."""

from tama.art.acts.particles import dust, speed_lines
from tama.art.acts.scenery import RUNNING_STEP, travel
from tama.art.acts.shot import Shot, arc, swing

LOOP = ((0, 0), (1, 1), (2, 1), (3, 1), (4, 0), (3, -1), (2, -1), (1, -1))
SCRIBBLE = (0, 1, 2, 1)


def think(shot: Shot) -> None:
    shot.pet(("right", "open", "left", "open")[shot.tick // 9 % 4])
    dot = shot.kit.frame("dot")
    for count in range(min(3, shot.tick // 4 % 6)):
        shot.hold(dot, 2, count * (dot.width + 2))
    shot.hold(shot.prop(shot.tick // 4), 6 + swing(shot.tick // 5, 1), 2)


def read(shot: Shot) -> None:
    tick = shot.tick % 18
    shot.pet("right" if tick % 6 > 1 else "open")
    frames = len(shot.kit.frames(shot.staging.prop))
    # Hold the open book for a while, then play its other frames to turn the page.
    shot.hold(shot.prop(max(0, tick - 10) * frames // 8), 2)


def search(shot: Shot) -> None:
    across, up = LOOP[shot.tick // 2 % len(LOOP)]
    shot.pet("right", "stand")
    shot.hold(shot.prop(shot.tick // 4), 2 + up, across - 1)


def edit(shot: Shot) -> None:
    written = shot.tick % 14
    shot.pet("right", "breathe" if written % 4 > 1 else "stand")
    pen = shot.prop(shot.tick // 4)
    tip = min(written, 9)
    x, _ = shot.hold(pen, 2 + SCRIBBLE[tip % 4], tip - 1)
    ink = (shot.ink("B"), True)
    line = {(step, -SCRIBBLE[step % 4]): ink for step in range(tip + 1)}
    shot.behind(line, x - tip, shot.floor - 2)


def shell(shot: Shot) -> None:
    typing = shot.tick % 16 > 7
    shot.pet("right", ("step_left", "step_right")[shot.tick // 2 % 2] if typing else "")
    shot.hold(shot.prop(shot.tick // 4), 1)


def web(shot: Shot) -> None:
    shot.pet("right")
    shot.hold(shot.prop(shot.tick // 2), 2)


def wave(shot: Shot) -> None:
    beat = shot.tick // 3
    shot.pet("open", "stretch" if beat % 2 else "stand")
    shot.raise_up(shot.prop(beat), drop=1 - beat % 2)


def run(shot: Shot) -> None:
    if not travel(shot, shot.tick * RUNNING_STEP, shot.tick):
        dust(shot, shot.tick)
    if not shot.scene.minis:
        speed_lines(shot, shot.left)


def fail(shot: Shot) -> None:
    reeling = shot.tick < 6
    shot.pet("dizzy", "squash" if reeling else "slump", shift=shot.tick % 2 if reeling else 0)
    shot.raise_up(shot.prop(shot.tick // 4), drop=shot.tick // 2 % 4)


def jump(shot: Shot) -> None:
    if shot.tick < 20:
        shot.hop(shot.tick % 10, peak=10)
    else:
        shot.pet()
    if shot.tick % 10 > 7:
        dust(shot, shot.tick % 10 - 8)


def cheer(shot: Shot) -> None:
    shot.hop(shot.tick % 9, peak=3)
    shot.hold(shot.prop(shot.tick // 2), 4 + arc(shot.tick % 9 - 1, 7, 3), -1)


def _verdict(shot: Shot, face: str, pose: str, letter: str) -> None:
    """Flash twice, slowly: more than three flashes a second can trigger seizures."""
    flash, ink = shot.tick < 16 and shot.tick % 8 < 4, shot.ink(letter)
    shot.pet(face, pose if flash else "", tint=(ink, 60) if flash else None)
    shot.hold(shot.prop(shot.tick // 4), 3 + flash)


def passed(shot: Shot) -> None:
    _verdict(shot, "happy", "stretch", "G")


def failed(shot: Shot) -> None:
    _verdict(shot, "dizzy", "squash", "R")


def commit(shot: Shot) -> None:
    shot.hop(shot.tick % 10, peak=5)
    shot.hold(shot.prop(shot.tick // 4), int(shot.tick % 10 > 1))


def push(shot: Shot) -> None:
    flight = max(0, shot.tick - 10)
    if flight:
        shot.hop(flight % 10, peak=4)
    else:
        shot.pet("right")
    shot.hold(
        shot.prop(shot.tick), flight**2 * shot.floor // 170, 2 + (0 if flight else shot.tick % 2)
    )


def poop(shot: Shot) -> None:
    """It turns its back, strains, and is surprised by what crawls away."""
    if shot.tick < 10:
        shot.pet("blink", "squash", shift=shot.tick % 2, flip=True)
        shot.prop()
    else:
        shot.pet("right" if shot.tick > 14 else "happy", "stand", flip=shot.tick <= 14)
        out = shot.tick - 10
        shot.hold(shot.prop(out), arc(out, 5, 4), out * 2 // 3 - 2)
