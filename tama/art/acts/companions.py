"""Who else is beside the pet: its minis, and the `!` when it calls."""

from tama.art.acts.kit import Prop, tinted
from tama.art.acts.scenery import clearance
from tama.art.acts.shot import Shot, arc
from tama.art.scene import FAREWELL_SECONDS, MOST_MINIS, Mini

CALL_ROOM = 4


def minis(shot: Shot, end: int, now: float) -> int:
    """Draw a mini for each subagent. Returns how many running subagents did not fit."""
    shown = [m for m in shot.scene.minis if not m.left or now - m.left < FAREWELL_SECONDS]
    if not shown:
        return 0
    own = shot.kit.minis(shot.scene.look)
    places = _mini_places(shot, own[0], end)[:MOST_MINIS]
    for turn, (mini, (x, lift)) in enumerate(zip(shown, places, strict=False)):
        shot.busy.append((x, shot.floor - own[0].height - lift, own[0].width, own[0].height))
        body = own[(shot.clock // (1 if shot.scroll else 4) + turn) % len(own)]
        if shot.scroll:
            lift += clearance(shot, x, body.width, shot.scroll)
        _mini(shot, mini, body, x, shot.floor - body.height - lift, now)
    return sum(not mini.left for mini in shown[len(places) :])


def _mini_places(shot: Shot, mini: Prop, end: int) -> list[tuple[int, int]]:
    """Where minis can stand, best first: on the floor, on each other, on the pet's head."""
    behind, beyond, near = shot.floor_places(mini.width + 1, end)

    def free(columns: list[int]) -> list[tuple[int, int]]:
        top = shot.floor - mini.height
        clear = [x for x in columns if shot.is_clear(x, top, mini.width, mini.height)]
        tiers = (0, mini.height + 1) if top - mini.height >= shot.scene.ceiling - 1 else (0,)
        return [(x, lift) for lift in tiers for x in clear]

    x, y = shot.middle - mini.width // 2 - 1, shot.top + 1 - mini.height
    riding = y >= shot.scene.ceiling and shot.is_clear(x, y, mini.width, mini.height - 2)
    return free(behind + beyond) + [(x, shot.floor - shot.top - 1)] * riding + free(near)


def _mini(shot: Shot, mini: Mini, body: Prop, x: int, y: int, now: float) -> None:
    """One that has just joined hops in; one that is done sparkles away, or sinks in grey."""
    ticks = int((now - (mini.left or mini.joined)) * 10) if shot.scene.pace else 8
    if not mini.left and (painting := shot.kit.painted_mini(shot.scene.look)):
        shot.paintings.append(painting.moved(x, y - arc(ticks, 6, 4)))
    elif not mini.left:
        shot.behind(body.pixels, x, y - arc(ticks, 6, 4))
    elif mini.failed:
        sunk = max(0, ticks - 3) // 3
        grey = tinted(body.pixels, shot.ink("S"), 100)
        shot.behind(
            {(dx, dy): p for (dx, dy), p in grey.items() if dy + sunk < body.height}, x, y + sunk
        )
    else:
        if ticks < 6:
            shot.behind(tinted(body.pixels, shot.ink("Y"), 16 * max(0, ticks)), x, y - ticks // 2)
        shot.behind(shot.kit.frame("sparkle", 1 + ticks // 2 % 3).pixels, x + 1, y - ticks // 4)


def call(shot: Shot) -> None:
    """A bouncing `!`, as near the pet's head as there is room."""
    alert = shot.kit.frame("alert", shot.clock // 4)
    high = shot.scene.ceiling + bool(shot.scene.ceiling)
    sway = Prop({}, alert.width, alert.height + 1)
    ahead = [shot.right + gap for gap in (2, 1, 4, 7)]
    columns = (shot.left - alert.width - 2, *ahead, shot.width - alert.width - 2, shot.middle)
    tops = [max(high, shot.top - rise) for rise in (3, 5, sway.height + 1)]
    near, far = [(x, y) for x in columns for y in tops], [(x, high) for x in columns]
    if corner := shot.claim(sway, near + far):
        shot.behind(alert.pixels, corner[0], corner[1] + shot.clock // 4 % 2)
