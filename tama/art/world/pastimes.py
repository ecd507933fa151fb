"""Life in the room: the pet with one of its things, a guest, and the sign when it is out."""

from tama.art.acts.kit import prop_of
from tama.art.acts.shot import Shot, arc
from tama.art.scene import Visitor
from tama.art.world.gallery import Gallery, standing
from tama.sim.almanac import Use

_MOVES: dict[Use, tuple[tuple[str, str], ...]] = {
    "admire": (("open", "stand"), ("open", "breathe"), ("happy", "stand"), ("happy", "breathe")),
    "play": (("happy", "squash"), ("happy", "stretch")),
    "listen": (("happy", "step_left"), ("happy", "step_right")),
    "nap": (("asleep", "slump"), ("asleep", "slump"), ("asleep", "breathe"), ("asleep", "breathe")),
    "taste": (("open", "stand"), ("happy", "squash"), ("happy", "stand"), ("happy", "squash")),
    "ride": (("happy", "stand"), ("happy", "squash")),
}
"""The faces and poses that each use goes through."""
_BEAT = 6


def _move(shot: Shot, use: Use) -> tuple[str, str]:
    moves = _MOVES[use]
    return moves[shot.clock // _BEAT % len(moves)]


def use(shot: Shot, gallery: Gallery, name: str) -> None:
    prop, how = gallery.thing(name), gallery.things[name].use
    face, pose = _move(shot, how)
    seat = prop.height * 2 // 3
    if how == "ride" and shot.top - shot.scene.ceiling > seat:
        shot.pet(face, pose, lift=seat + shot.clock // _BEAT % 2)
        shot.behind(standing(prop, shot.middle, shot.floor))
        shot.busy.append((shot.left, shot.top - seat, shot.pet_width, seat))
        return
    shot.pet(face, pose)
    lifts = {"play": arc(shot.clock % 12, 12, 4), "taste": 2 + (pose == "squash")}
    x, y = shot.hold(prop, min(lifts.get(how, 0), shot.floor - prop.height))
    # Reserve the thing's resting place, so that its neighbours stay put while it bounces.
    shot.busy[-1] = (x, shot.floor - prop.height, prop.width, prop.height)
    sign = {"listen": gallery.part("tune"), "nap": shot.kit.frame("z")}.get(how)
    if sign:
        shot.behind(sign.pixels, x + 1, y - sign.height - 1 - shot.clock // _BEAT % 2)


def guest(shot: Shot, caller: Visitor) -> None:
    """On the floor beside the pet, facing it. Short of room, it comes in small."""
    face, pose = _move(shot, caller.manner)
    still = shot.kit.guest(caller.look)
    top = shot.floor - still.height
    behind = range(shot.left - still.width - 2, 0, -1)
    ahead = range(shot.reach + 2, shot.width - still.width)
    if corner := shot.claim(still, ((x, top) for x in (*behind, *ahead))):
        body = shot.kit.guest(caller.look, face, pose, corner[0] > shot.left)
        shot.behind(standing(body, corner[0] + still.width // 2, shot.floor))
        return
    small = prop_of(shot.kit.guests.mini(caller.look, shot.clock // _BEAT))
    columns = (
        *range(shot.left - small.width - 2, 0, -1),
        *range(shot.width - small.width - 1, 0, -1),
    )
    if corner := shot.claim(small, ((x, shot.floor - small.height) for x in columns)):
        shot.behind(small.pixels, *corner)


def signpost(shot: Shot, gallery: Gallery) -> None:
    """Outdoors, it stands in the place of a pet that is away. A room has a note on its door."""
    if shot.scene.room:
        shot.busy.clear()
    else:
        shot.picture.update(standing(gallery.part("signpost"), shot.middle, shot.floor))
