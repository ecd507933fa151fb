"""Growing and posing a body by doubling, merging and sliding its least noticeable lines."""

from collections.abc import Container

from tama.art import figure
from tama.art.figure import WIDTH, Rows
from tama.content.species import EYE, MARKERS

_MOST_STEPS = 3
_WIDEST_EYE_GAP = 5
_SELDOM, _NEVER = 10, 1000


def grown(rows: Rows, steps: int, tallest: int) -> Rows:
    """Each step adds a column and a row. A body that has no headroom left gets wider instead."""
    taller = max(0, min(steps, tallest - 1 - len(rows)))
    spare = WIDTH - len(rows[0])
    wider = min(2 * steps - taller, max(steps, spare * steps // _MOST_STEPS), spare)
    return _heightened(_widened(rows, wider), taller)


def posed(rows: Rows, pose: str, tallest: int) -> Rows:
    if pose == "breathe":
        return _sunk(rows)
    if pose == "squash":
        return _widened(_sunk(_sunk(rows)), min(2, WIDTH - len(rows[0])))
    if pose == "stretch":
        return _heightened(rows, 1) if len(rows) < tallest else _on_tiptoe(rows)
    if pose == "slump":
        return _sunk(_sunk(rows))
    if pose in ("step_left", "step_right"):
        return _stepping(rows, left=pose == "step_left")
    return rows


def leaning(rows: Rows, right: int) -> Rows:
    """The upper third slides a pixel left or right, or not at all."""
    return [
        f".{row}."[1 - right :][: len(row)] if y <= len(rows) // 3 else row
        for y, row in enumerate(rows)
    ]


def _widened(rows: Rows, extra: int) -> Rows:
    """Columns go in two at a time where they can, one each side, to keep the face even."""
    while extra > 0:
        columns, two_eyed = figure.turned(rows), len(figure.eyes(rows)) == 2
        left, _, span, _ = figure.face_box(rows)
        gap = sum(EYE not in column for column in columns[left : left + span])
        between_the_eyes = range(left, left + span * (gap >= _WIDEST_EYE_GAP))
        snout = range(left - 2, len(columns))
        costs = _doubling_costs(columns, between_the_eyes if two_eyed else snout)
        mirror = 2 * left + span - 1
        pairs = [(mirror - x, x) for x in range(mirror // 2 + 1) if mirror - x < len(columns)]
        choices = pairs if two_eyed and extra > 1 else [(x,) for x in range(len(columns))]
        for x in min(choices, key=lambda choice: sum(costs[x] for x in choice)):
            columns, extra = _doubled(columns, x), extra - 1
        rows = figure.turned(columns)
    return rows


def _heightened(rows: Rows, extra: int) -> Rows:
    for _ in range(extra):
        _, brow, _, depth = figure.face_box(rows)
        mouth = range(brow + depth, brow + depth + 2)
        costs = _doubling_costs(rows, {*range(brow), *mouth})
        rows = _doubled(rows, costs.index(min(costs)))
    return rows


def _doubled(lines: Rows, index: int) -> Rows:
    return [*lines[: index + 1], *lines[index:]]


def _doubling_costs(lines: Rows, face: Container[int]) -> list[int]:
    """How bad each line would look if doubled. Full, plain lines are best, and eyes worst."""
    padded = ["." * len(lines[0]), *lines, "." * len(lines[0])]
    costs = []
    for index, line in enumerate(lines):
        before, after = padded[index], padded[index + 2]
        thin = sum(b != char != a for b, char, a in zip(before, line, after, strict=True))
        spoils = (index in face) + (line in (before, after))
        costs.append(
            2 * thin + 3 * line.count(".") // 2 + _SELDOM * spoils + _NEVER * (EYE in line)
        )
    return costs


def _sunk(rows: Rows) -> Rows:
    """Make the body one row shorter: at the belly if possible, else the feet, else the brow."""
    _, top, _, height = figure.face_box(rows)
    chin, feet = top + height + 1, len(rows) - 2
    brow = range(figure.crown(rows)[1], top - 1)
    anywhere = [y for y in range(len(rows) - 1) if EYE not in rows[y] + rows[y + 1]]
    seams = range(chin + 1, feet) or range(max(chin, feet), feet + 1) or brow or anywhere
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
