"""The pet being looked after."""

from tama.art.acts.kit import Prop
from tama.art.acts.particles import sparkles
from tama.art.acts.shot import Shot, swing

BITES = 4
TEETH = (0, 1, 2, 2, 1)


def _bitten(food: Prop, bites: int) -> Prop:
    edge = bites * food.width // BITES - 1
    left = {(x, y): pixel for (x, y), pixel in food.pixels.items() if x >= edge + TEETH[y % 5]}
    return Prop(left, food.width, food.height) if bites else food


def eat(shot: Shot) -> None:
    bites, chew = divmod(shot.tick, 5)
    food = shot.prop(shot.tick // 4)
    if bites >= BITES:
        shot.pet("happy", "stretch" if chew < 3 else "stand")
        shot.raise_up(shot.kit.frame("heart"), drop=3 - chew // 2)
        return
    lunge = chew > 2
    shot.pet(
        "right" if lunge or not bites else "happy",
        "squash" if chew % 2 else "stand",
        shift=2 * lunge,
    )
    x, _ = shot.hold(_bitten(food, bites), 1, -bites * food.width // (2 * BITES))
    if bites and not lunge:
        crumb = (next(iter(food.pixels.values()), (shot.ink("T"),))[0], True)
        shot.behind({(0, chew): crumb, (2, 2 * chew - 2): crumb}, x, shot.floor - 4)


def refuse(shot: Shot) -> None:
    away = shot.tick < 18 and shot.tick // 3 % 2 == 0
    shot.pet("blink" if away else "angry", "stand", flip=away)
    shot.hold(shot.prop(shot.tick // 4), 4)


def clean(shot: Shot) -> None:
    """The broom drives the bugs off the stage."""
    broom = shot.prop(shot.tick // 2)
    if shot.tick >= 19:
        shot.pet("happy")
        sparkles(shot, shot.tick)
        return
    shot.pet("right")
    start = min(shot.right + 1, shot.width - broom.width - 8)
    x = start + shot.tick * min(40, shot.width - start) // 19
    shot.put(broom, x, shot.floor - broom.height)
    shot.behind(shot.kit.frame("dust", shot.tick).pixels, x - 5, shot.floor - 4)
    for turn in range(shot.scene.bugs or 2):
        bug = shot.kit.frame("bug", shot.tick + turn)
        tumble = swing(shot.tick + 3 * turn, 3) + turn % 2 * 4
        shot.put(bug, x + broom.width + 1 + turn * 6, shot.floor - bug.height - tumble)


def medicine(shot: Shot) -> None:
    tick = shot.tick
    syringe = shot.prop(int(tick >= 11), loop=False)
    if tick >= 18:
        shot.pet("happy", "stretch")
        sparkles(shot, tick)
        return
    jabbed = tick >= 8
    shot.pet("dizzy" if jabbed else "sweating", "squash" if jabbed else "stand")
    shot.hold(syringe, 3, max(-4, 4 - tick))


def scold(shot: Shot) -> None:
    shot.pet("droopy", "squash" if shot.tick < 15 else "slump")
    shot.raise_up(shot.prop(shot.tick // 2), 1, 1)


def pat(shot: Shot) -> None:
    shot.pet("happy", ("squash", "stand", "stretch", "stand")[shot.tick // 3 % 4])


def look_left(shot: Shot) -> None:
    shot.pet("left", "stand", flip=True)
    arrow = shot.prop(shot.tick // 4).mirrored()
    x = shot.left - 2 - arrow.width - swing(shot.tick // 2, 2)
    if x < -2 and shot.width - shot.right > arrow.width:
        shot.hold(arrow, 5, 2 - swing(shot.tick // 2, 2))
    else:
        shot.put(arrow, max(0, x), shot.floor - 5 - arrow.height)


def look_right(shot: Shot) -> None:
    shot.pet("right", "stand")
    shot.hold(shot.prop(shot.tick // 4), 5, swing(shot.tick // 2, 2))
