"""The pet doing the sport that its keeper has just done."""

from tama.art.acts.particles import dust, scatter, speed_lines
from tama.art.acts.scenery import RUNNING_STEP
from tama.art.acts.shot import PROP_ROOM, Shot, arc, swing
from tama.art.figure import HEIGHT

STEPS = ("step_left", "step_right")


def _track(shot: Shot) -> None:
    """Sports get a plain road, because the meadow has obstacles."""
    for x in range(-(shot.tick * RUNNING_STEP % 12), shot.width, 12):
        shot.line(x, min(shot.floor, shot.height - 1), 7, shot.ink("S"))


def run(shot: Shot) -> None:
    stride = shot.tick // 2
    shot.pet("sweating", STEPS[stride % 2], lift=1 + stride % 2, shift=stride % 2)
    shoe = shot.prop(stride)
    shot.hold(shoe, 2 + arc(shot.tick % 6, 6, 3), swing(shot.tick, 3) - 1)
    speed_lines(shot, shot.left)
    dust(shot, shot.tick)
    _track(shot)


def cycle(shot: Shot) -> None:
    """It rides where there is headroom. A low stage would hide the bicycle, so there it pushes."""
    bicycle, step = shot.prop(shot.tick // 2), STEPS[shot.tick // 2 % 2]
    if shot.floor > HEIGHT:
        saddle = min(bicycle.height * 2 // 3, shot.top + 2)
        left = max(0, min(shot.middle - bicycle.width // 3, shot.width - bicycle.width))
        shot.put(bicycle, left, shot.floor - bicycle.height)
        shot.pet("happy", step, lift=saddle, shift=left + bicycle.width // 3 - shot.middle)
    else:
        back = min(shot.left, max(0, bicycle.width + 2 - PROP_ROOM))
        left = shot.left - back
        shot.pet("happy", step, lift=1, shift=-back)
        shot.hold(bicycle, 2, -back)
    speed_lines(shot, left)
    _track(shot)


def swim(shot: Shot) -> None:
    water = shot.prop(shot.tick // 4)
    surface = shot.floor - water.height
    shot.pet(
        "happy", STEPS[shot.tick // 3 % 2], lift=min(shot.top + 1, 3) - swing(shot.tick // 4, 1)
    )
    starts = range(-(shot.tick % water.width), shot.width, water.width) if water.width else ()
    waves = {(left + x, y): pixel for left in starts for (x, y), pixel in water.pixels.items()}
    last = {x: pixel for (x, y), pixel in waves.items() if y == water.height - 1}
    depths = range(water.height, shot.height - surface)
    shot.cover({(x, surface + y): pixel for y in depths for x, pixel in last.items()})
    shot.cover({(x, surface + y): pixel for (x, y), pixel in waves.items()})
    for drop in range(6):
        flight = (shot.tick + 3 * drop) % 8
        x = shot.left - 1 - flight - drop if drop % 3 else shot.right + flight // 2
        y = surface - 1 - arc(flight, 8, 3 + scatter(drop, 4))
        shot.behind({(x, y): (shot.ink("C"), True)})


def lift_weights(shot: Shot) -> None:
    height = min(8, swing(shot.tick, 10))
    pose = "squash" if height < 3 else "stretch" if height > 6 else "stand"
    shot.pet("happy" if height > 6 else "sweating", pose)
    shot.hold(shot.prop(shot.tick // 4), 1 + height, -1)
