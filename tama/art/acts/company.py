"""Who shares the floor with the pet: its minis and its bugs."""

from tama.art.acts.kit import Prop, tinted
from tama.art.acts.scenery import clearance
from tama.art.acts.shot import PROP_ROOM, Shot, arc, swing
from tama.art.model import CARING, CEREMONIES, FAREWELL_SECONDS, MOST_MINIS, SPORTS, Mini

FLIGHT = 7
"""When the floor is full, bugs take wing."""
GIVEN_WAY_TO = (*CARING, *CEREMONIES, *SPORTS)


def _places(shot: Shot, pitch: int, end: int) -> tuple[list[int], list[int], list[int]]:
    """Free columns behind the pet, beyond its prop, and where its prop goes."""
    beyond = shot.right + PROP_ROOM + 1
    return (
        list(range(shot.left - pitch, -1, -pitch)),
        list(range(beyond, end - pitch + 2, pitch)),
        list(range(shot.right + 1, min(beyond, end) - pitch + 2, pitch)),
    )


def minis(shot: Shot, end: int, now: float, taken: set[int]) -> int:
    """Returns how many that are still at work found no place."""
    shown = [m for m in shot.scene.minis if not m.left or now - m.left < FAREWELL_SECONDS]
    if not shown:
        return 0
    own = shot.kit.minis(shot.scene.look)
    places = _mini_places(shot, own[0], end)[:MOST_MINIS]
    for turn, (mini, (x, lift)) in enumerate(zip(shown, places, strict=False)):
        body = own[(shot.clock // (1 if shot.scroll else 4) + turn) % len(own)]
        if shot.scroll:
            lift += clearance(shot, x, body.width, shot.scroll)
        _mini(shot, mini, body, x, shot.floor - body.height - lift, now)
        taken.update(range(x - 1, x + body.width + 1))
    return sum(not mini.left for mini in shown[len(places) :])


def _mini_places(shot: Shot, mini: Prop, end: int) -> list[tuple[int, int]]:
    """Columns and heights, best first: the floor, each other's heads, the pet's head."""
    behind, beyond, near = _places(shot, mini.width + 1, end)
    tiers = (0, mini.height + 1)
    places = [(x, lift) for lift in tiers for x in behind + beyond]
    if shot.top >= mini.height - 1:
        places.append((shot.middle - mini.width // 2 - 1, shot.floor - shot.top - 1))
    return places + [(x, lift) for lift in tiers for x in near if x > shot.reach]


def _mini(shot: Shot, mini: Mini, body: Prop, x: int, y: int, now: float) -> None:
    """One that has just joined hops in; one that is done sparkles away, or sinks in grey."""
    ticks = int((now - (mini.left or mini.joined)) * 10) if shot.scene.pace else 8
    if not mini.left:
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


def bugs(shot: Shot, end: int, taken: set[int]) -> None:
    """Each paces its own stretch. They matter to the keeper, so they show however tight it is,
    and give way only to an act that soon ends.
    """
    # These two acts draw the bugs that come and go themselves.
    count = {"clean": 0, "poop": shot.scene.bugs - 1}.get(shot.scene.act, shot.scene.bugs)
    size = shot.kit.frame("bug")
    if count <= 0:
        return
    pitch = max(size.width + 1, min(24, (end - shot.right - PROP_ROOM) // count))
    behind, beyond, near = _places(shot, pitch, end)
    gives_way = shot.scene.act in GIVEN_WAY_TO
    floor = beyond + behind + ([] if gives_way else near)
    free = [x for x in floor if taken.isdisjoint((x + 1, x + pitch - 2))]
    edge = max(0, end - pitch)
    crowded = [(edge, 0), (edge, FLIGHT), (0, 0), (0, FLIGHT + 3)]
    places = [(x, lift) for lift in (0, FLIGHT) for x in free]
    if not gives_way:
        places += [(x, lift) for x, lift in crowded if all(abs(x - other) > 4 for other in free)]
        places += crowded
    for turn, (left, lift) in enumerate(places[:count]):
        steps, stretch = shot.clock // 3 + 5 * turn, pitch - size.width
        bug = shot.kit.frame("bug", steps)
        if (steps // stretch if stretch > 2 else turn) % 2:
            bug = bug.mirrored()
        x, y = left + swing(steps, stretch), shot.floor - bug.height - lift
        if lift or shot.right <= x < shot.reach:
            shot.behind(bug.pixels, x, y)
        else:
            shot.put(bug, x, y)
        taken.update(range(left, left + pitch))


def call(shot: Shot, taken: set[int]) -> None:
    """A bouncing `!`, behind the pet's head if there is room."""
    alert = shot.kit.frame("alert", shot.clock // 4)
    x = shot.left - alert.width - 2
    x = x if x >= 0 else min(shot.reach + 1, shot.width - alert.width)
    shot.put(alert, x, max(0, shot.top - 4) + shot.clock // 4 % 2)
    taken.update(range(x, x + alert.width))
