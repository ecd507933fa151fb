"""The bugs, which a keeper must be able to count on a stage of any size."""

from tama.art.acts.kit import SMALL_BUG, Prop
from tama.art.acts.shot import PROP_ROOM, Shot, swing
from tama.art.scene import CARING, CEREMONIES, SPORTS
from tama.occasions import Act

GAP = 2
PEN = SMALL_BUG[0] + GAP
"""The width that a stack of small bugs needs beside the pet."""
GIVEN_WAY_TO = (*CARING, *CEREMONIES, *SPORTS)
SLIM_ACTS = (Act.IDLE, Act.DOZE, Act.SLEEP, Act.SICK, Act.TANTRUM)
SLIM_ROOM = 6
"""The width of floor that the small props of `SLIM_ACTS` need."""
Placed = list[tuple[Prop, int, int]]


def place(shot: Shot, end: int) -> Placed:
    """Where each bug goes: in a row if the floor is wide enough, or else small and stacked."""
    scene, large = shot.scene, shot.kit.frame("bug")
    # These two acts draw the bugs that come and go themselves.
    count = {"clean": 0, "poop": scene.bugs - 1}.get(scene.act, scene.bugs)
    if count <= 0:
        return []
    pitch = max(large.width + GAP, min(24, (end - shot.right - PROP_ROOM) // count))
    behind, beyond, _ = shot.floor_places(pitch, end)
    if len(beyond + behind) >= count + len(scene.minis):
        return _pacing(shot, (beyond + behind)[:count], pitch)
    if scene.act in GIVEN_WAY_TO:
        return []
    behind, beyond, _ = shot.floor_places(PEN - 1, end)
    if columns := max([x - 1 for x in reversed(behind) if x], beyond[::-1], key=len):
        return _stacked(shot, columns[: 1 if scene.minis else None], count)
    return _in_front(shot, count) if scene.act in SLIM_ACTS else _overhead(shot, count)


def _in_front(shot: Shot, count: int) -> Placed:
    """When the only free floor is the prop's, put the bugs at its far end, and the prop nearer."""
    start, pitch = shot.right + SLIM_ROOM, shot.kit.frame("bug").width + GAP
    if count == 1 and shot.width - pitch > start:
        placed = _pacing(shot, [shot.width - pitch], pitch)
    else:
        last = shot.width - SMALL_BUG[0] - (shot.width - start >= PEN)
        placed = _stacked(shot, [last], count)
    shot.edge = min(x for _, x, _ in placed) - 1
    return placed


def _pacing(shot: Shot, columns: list[int], pitch: int) -> Placed:
    """Each bug paces its own stretch of floor. If that is too short, it stands facing the pet."""
    size, placed = shot.kit.frame("bug"), Placed()
    for turn, left in enumerate(columns):
        steps, stretch = shot.clock // 3 + 5 * turn, pitch - size.width - GAP
        bug = shot.kit.frame("bug", steps)
        if (steps // stretch if stretch > 2 else left > shot.left) % 2:
            bug = bug.mirrored()
        placed.append((bug, left + swing(steps, stretch), shot.floor - bug.height))
        shot.busy.append((left, shot.floor - bug.height, pitch - GAP, bug.height))
    return placed


def _stacked(shot: Shot, columns: list[int], count: int) -> Placed:
    """Small bugs in even stacks: four bugs with three columns free make two stacks of two."""
    tiers = -(-count // len(columns))
    across, placed = -(-count // tiers), Placed()
    for turn in range(count):
        bug, (tier, column) = _small(shot, turn), divmod(turn, across)
        placed.append((bug, columns[column], shot.floor - bug.height * (tier + 1)))
    shot.busy += [(x, y, bug.width, bug.height) for bug, x, y in placed]
    return placed


def _overhead(shot: Shot, count: int) -> Placed:
    """When a prop needs all the floor, hang the bugs from the ceiling, if they clear the pet."""
    placed = Placed()
    for turn in range(count if shot.top >= SMALL_BUG[1] and not shot.scene.ceiling else 0):
        bug, x = _small(shot, turn).upturned(), 1 + turn * (PEN - 1)
        placed.append((bug, x, 0))
        shot.busy.append((x, 0, bug.width, bug.height))
    return placed


def _small(shot: Shot, turn: int) -> Prop:
    frames = shot.kit.small_bugs
    return frames[(shot.clock // 4 + turn) % len(frames)]
