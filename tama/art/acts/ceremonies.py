"""The big moments, five seconds each, and the little that an egg can do."""

from msgspec.structs import replace

from tama.art.acts.kit import prop_of
from tama.art.acts.particles import confetti, rays, sparkles
from tama.art.acts.shot import Shot, arc, swing
from tama.art.scene import REACTING, WORKING, Look
from tama.occasions import Act

REVEAL = 26
"""The tick at which the new shape appears."""


def egg(shot: Shot) -> None:
    """It hops at good news, rocks while the agent works, and otherwise stirs now and then."""
    act, tick = shot.scene.act, shot.tick
    shot.prop()
    if act in (*REACTING, Act.PAT, Act.WAVE):
        shot.hop(tick % 12, peak=4)
    elif act in WORKING or tick % 30 < 8:
        shot.pet(beat=tick // 2)
    else:
        shot.pet(beat=0)


def hatch(shot: Shot) -> None:
    tick, look = shot.tick, shot.scene.look
    shell = replace(shot.scene.before or look, form="egg", cracks=min(3, 1 + tick // 8))
    if tick < REVEAL:
        shot.pet(beat=tick // 2 if tick < 12 else tick, look=shell)
        return
    since = tick - REVEAL
    _revealed(shot, since)
    _shards(shot, shell, since)


def _shards(shot: Shot, shell: Look, since: int) -> None:
    """The two halves of the shell fly apart."""
    whole = prop_of(shot.kit.sprites.pet(shell))
    flown = 2 + 2 * since
    top = shot.floor - whole.height - arc(since, 8, 3) + max(0, since - 6) * 3
    for (x, y), pixel in whole.pixels.items():
        side = -1 if x + swing(y, 2) - 1 < whole.width // 2 else 1
        if top + y < shot.floor:
            shot.behind({(x + side * flown, y): pixel}, shot.middle - whole.width // 2, top)


def _revealed(shot: Shot, since: int) -> None:
    if since < 5:
        shot.pet("blink", "stretch", tint=(shot.ink("Y"), 80 - 16 * since))
        rays(shot, shot.middle, shot.floor - 8, 10 + 2 * since, shot.ink("Y"))
    else:
        shot.hop((since - 4) % 10, peak=4)
        confetti(shot, since)


def grow(shot: Shot) -> None:
    """It glows, flickers between its two shapes, and comes out new."""
    tick, scene = shot.tick, shot.scene
    if tick >= REVEAL:
        _revealed(shot, tick - REVEAL)
        return
    new = tick > 9 and tick // 4 % 2 == 1
    look = scene.look if new else scene.before or scene.look
    shot.pet("blink", "stand", look=look, tint=(shot.ink("Y"), min(90, tick * 12)))
    rays(shot, shot.middle, shot.floor - 8, 15 - tick % 6, shot.ink("Y"))
    sparkles(shot, tick)


def leave(shot: Shot) -> None:
    """It waves goodbye; a cloud comes for it and carries it up."""
    tick, look = shot.tick, shot.scene.before or shot.scene.look
    risen = max(0, tick - 26) * (shot.floor + 3) // 23
    cloud = shot.prop(tick // 4)
    shot.pet("happy" if tick > 20 else "open", "stand", lift=max(0, min(3, tick - 19)), look=look)
    if tick < 16:
        shot.raise_up(shot.kit.frame("hand", tick // 3))
    approach = max(0, 24 - tick) * 4
    shot.put(cloud, shot.middle - cloud.width // 2 + approach, shot.floor - cloud.height + 3)
    shot.rise(risen)
    shot.screen = None
    if risen:
        sparkles(shot, tick)


def reboot(shot: Shot) -> None:
    """A workout jolts a dormant pet back to life."""
    tick = shot.tick
    bolt = shot.prop(tick // 4)
    if tick >= REVEAL:
        shot.hop((tick - REVEAL) % 12, peak=5)
        sparkles(shot, tick)
    elif tick >= 14:
        shot.pet("dizzy", "stretch", shift=tick % 2, tint=(shot.ink("Y"), 70))
        shot.raise_up(bolt, -2, 2 + tick % 2)
    else:
        shot.pet("asleep", "slump", look=replace(shot.scene.look, tier="dormant"))
        shot.raise_up(bolt, max(0, 6 - tick // 2), min(2, tick - 9))
