"""Growing and moving a body by doubling, merging and sliding the lines where it shows least."""

from tama.art import figure
from tama.art.figure import Rows
from tama.content.species import EYE, MARKERS

WIDEST = 21
"""A body narrower than this never squashes past it."""
_NEVER = 1000


def widened(rows: Rows, extra: int) -> Rows:
    """Columns go in two at a time where they can, one each side, to keep the face even."""
    for _ in range(extra // 2):
        columns = figure.turned(rows)
        costs = _doubling_costs(columns)
        left, _, width, _ = figure.face_box(rows)
        mirror = 2 * left + width - 1 if len(figure.eyes(rows)) == 2 else len(columns) - 1
        pairs = [(x, mirror - x) for x in range(len(columns)) if x <= mirror - x < len(columns)]
        pair = min(
            pairs, key=lambda pair: costs[pair[0]] + costs[pair[1]] + 9 * (pair[0] == pair[1])
        )
        rows = figure.turned(_doubled(_doubled(columns, pair[1]), pair[0]))
    return figure.turned(heightened(figure.turned(rows), extra % 2))


def heightened(rows: Rows, extra: int) -> Rows:
    for _ in range(extra):
        costs = _doubling_costs(rows)
        rows = _doubled(rows, costs.index(min(costs)))
    return rows


def posed(rows: Rows, pose: str, tallest: int) -> Rows:
    if pose == "breathe":
        return _sunk(rows)
    if pose == "squash":
        return widened(_sunk(_sunk(rows)), 2 if len(rows[0]) + 2 <= WIDEST else 0)
    if pose == "stretch":
        return heightened(rows, 1) if len(rows) < tallest else _on_tiptoe(rows)
    if pose == "slump":
        return _sunk(_sunk(rows))
    if pose in ("step_left", "step_right"):
        return _stepping(rows, left=pose == "step_left")
    return rows


def leaning(rows: Rows, right: int) -> Rows:
    """The upper third slides sideways."""
    return [slid(row, right) if y <= len(rows) // 3 else row for y, row in enumerate(rows)]


def slid(row: str, right: int) -> str:
    """One pixel left or right, or none. What passes the edge is lost."""
    return f".{row}."[1 - right :][: len(row)]


def _doubled(lines: Rows, index: int) -> Rows:
    return [*lines[: index + 1], *lines[index:]]


def _doubling_costs(lines: Rows) -> list[int]:
    """Thin details would turn thick, and a full line adds more body than an ear or a tail."""
    blank = "." * len(lines[0])
    costs = []
    for before, line, after in zip([blank, *lines], lines, [*lines[1:], blank], strict=False):
        thin = sum(b != char != a for b, char, a in zip(before, line, after, strict=True))
        doubled_already = line in (before, after)
        costs.append(2 * thin + line.count(".") + 4 * doubled_already + _NEVER * (EYE in line))
    return costs


def _sunk(rows: Rows) -> Rows:
    """The head settles a pixel into the body, or, with no body below it, loses one above."""
    _, top, _, height = figure.face_box(rows)
    below_the_mouth = range(top + height + 2, len(rows) - 2)
    seams = below_the_mouth or [y for y in range(len(rows) - 1) if EYE not in rows[y] + rows[y + 1]]
    if not seams:
        return rows
    y = min(seams, key=lambda y: sum(map(str.__ne__, rows[y], rows[y + 1])))
    merged = "".join(
        lower if upper == "." or lower in MARKERS else upper
        for upper, lower in zip(rows[y], rows[y + 1], strict=True)
    )
    return [*rows[:y], merged, *rows[y + 2 :]]


def _on_tiptoe(rows: Rows) -> Rows:
    """With no room to stretch into, it draws in its feet."""
    feet = rows[-1]
    toes = "".join(
        char if before != "." else "." for before, char in zip(f".{feet}", feet, strict=False)
    )
    return [*rows[:-1], toes if toes.strip(".") else feet]


def _stepping(rows: Rows, *, left: bool) -> Rows:
    """One half of the lowest row leaves the ground."""
    feet = rows[-1]
    ground = [x for x, char in enumerate(feet) if char != "."]
    if len(rows) < 2 or len(ground) < 2:
        return rows
    middle = ground[len(ground) // 2]
    lifted = [x for x in ground if (x < middle) == left]
    ankles = "".join(
        feet[x] if x in lifted and char not in MARKERS else char for x, char in enumerate(rows[-2])
    )
    return [*rows[:-2], ankles, *figure.marked([feet], ((x, 0) for x in lifted), ".")]
