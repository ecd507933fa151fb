"""The pet with nothing to do: idling, asleep, unwell, away."""

from functools import lru_cache

from tama.art.acts.kit import tinted
from tama.art.acts.particles import dust, scatter, sparkles
from tama.art.acts.scenery import LAP, strolled, travel
from tama.art.acts.shot import Shot, swing
from tama.art.canvas import Picture

NIGHT = "#1b2140"
DROWSY_TICKS = 25
"""A sleeping pet moves only this often, which is what lets a live view rest."""
IDLE_TICKS = 260
SETS_OFF = 90


def idle(shot: Shot) -> None:
    """Look about, take a stroll, and look about some more."""
    scene, tick = shot.scene, shot.tick % IDLE_TICKS
    free = scene.scenery and not (scene.bugs or scene.calling or scene.face)
    lively = scene.look.tier not in ("wilting", "dormant")
    if free and lively and 0 < (distance := strolled(shot, tick - SETS_OFF)) < LAP:
        travel(shot, distance, tick // 3)
    elif 30 <= tick < 42 or 215 <= tick < 235:
        shot.pet("open", flip=True)
    elif 55 <= tick < 75:
        shot.pet("left" if tick < 65 else "right")
    else:
        shot.pet()


def doze(shot: Shot) -> None:
    """Napping. On a narrow stage the pet does not sprawl, and its Z floats by its head."""
    z, inhaling = shot.prop(0), shot.tick // DROWSY_TICKS % 2
    room = shot.edge - shot.right - z.width
    shot.pet("asleep", "slump" if inhaling else "squash" if room > 2 else "breathe")
    if room > 0:
        shot.hold(z, 4, 1)
    else:
        shot.raise_up(z)


def snore(shot: Shot) -> None:
    """Larger Zs come and go above the first, as many as the stage has room for."""
    z, breath = shot.prop(1), shot.tick // DROWSY_TICKS
    x, y = shot.reach + 1, shot.floor - 9 - z.height
    for shown in (breath % 3 != 1, breath % 3 == 0)[: 1 + (shot.floor > 21)]:
        left = min(x, shot.width - z.width - 1)
        if not (corner := shot.claim(z, ((left, y - rise) for rise in range(6)))):
            return
        if shown:
            shot.behind(z.pixels, *corner)
        x, y = corner[0] + z.width + 1, corner[1] - z.height - 2


def dimmed(picture: Picture) -> Picture:
    return tinted(picture, NIGHT, 35)


def night(shot: Shot) -> None:
    """Lights out: dim what is drawn, and put the night sky behind it."""
    shot.picture = dimmed(shot.picture)
    if shot.scene.ceiling:
        return
    moon = shot.kit.frame("moon")
    sides = (max(1, shot.left - 16), shot.width - moon.width - 1)
    if corner := shot.claim(moon, ((x, 1) for x in sides)):
        shot.behind(moon.pixels, *corner)
    for star in range(shot.width // 6):
        x, y = star * 6 + scatter(star, 5), scatter(star + 50, max(4, shot.top - 1))
        twinkles_out = (star + shot.tick // DROWSY_TICKS) % 4 == 0
        if not twinkles_out and shot.is_clear(x, y, 1, 1):
            shot.behind({(x, y): (shot.ink("I"), True)})


@lru_cache(maxsize=2)
def darkness(width: int, height: int) -> Picture:
    return {(x, y): (NIGHT, False) for x in range(width) for y in range(height)}


def sick(shot: Shot) -> None:
    shiver = shot.tick % 2 if shot.tick % 24 > 17 else 0
    shot.pet("sweating" if shiver else "droopy", "slump", shift=shiver, tint=(shot.ink("L"), 35))
    shot.hold(shot.prop(shot.tick // 4), 1)


def tantrum(shot: Shot) -> None:
    beat = shot.tick % 6
    pose = ("squash", "squash", "step_left", "squash", "squash", "step_right")[beat]
    shot.pet("angry", pose, lift=int(beat % 3 == 2), tint=(shot.ink("R"), 25))
    shot.raise_up(shot.prop(shot.tick // 3))
    if not shot.scene.bugs:
        dust(shot, shot.tick // 2)


def vacation(shot: Shot) -> None:
    breath = shot.tick // DROWSY_TICKS
    shot.pet("happy", "breathe" if breath % 2 else "stand")
    shot.hold(shot.prop(breath))
    sun = shot.kit.frame("sun", breath)
    sides = (shot.left - sun.width - 1, shot.reach + 1)
    if corner := shot.claim(sun, ((x, shot.scene.ceiling) for x in sides)):
        shot.behind(sun.pixels, *corner)


def gone(shot: Shot) -> None:
    breath = shot.tick // DROWSY_TICKS
    cloud, halo = shot.prop(breath), shot.kit.frame("halo", breath)
    top = max(halo.height + 1, (shot.floor - cloud.height) // 2) + swing(breath, 1)
    left = max(shot.middle, min(shot.width // 2, 24)) - cloud.width // 2
    shot.put(cloud, left, top)
    shot.put(halo, left + (cloud.width - halo.width) // 2, top - halo.height - 1)
    sparkles(shot, 2 * breath)
