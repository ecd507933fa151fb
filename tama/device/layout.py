"""Where the shell, its screen, its buttons and the side panel go in a window of any size."""

from functools import lru_cache

from msgspec import Struct

SMALLEST = (40, 12)
EGG_ROWS = 23
"""The lowest egg that holds a screen and buttons. Under that the toy is a flat pebble."""
PANEL_COLUMNS = 30
GAP = 2
_TALLEST_EGG, _LARGEST_PEBBLE = 72, (52, 18)


class Box(Struct, frozen=True):
    x: int
    y: int
    width: int
    height: int


class Toy(Struct, frozen=True):
    """The shell's size in cells. Its screen and its rows of buttons count from its corner."""

    width: int
    height: int
    egg: bool
    screen: Box
    button_rows: tuple[int, int]

    @property
    def pitch(self) -> int:
        """The rows from one line of buttons to the next."""
        return self.button_rows[1] - self.button_rows[0]


class Layout(Struct, frozen=True):
    """Without room for a panel, a line of meters stands above the toy."""

    toy: Toy
    x: int
    y: int
    panel: Box | None


@lru_cache(maxsize=4)
def arrange(columns: int, rows: int) -> Layout | None:
    if columns < SMALLEST[0] or rows < SMALLEST[1]:
        return None
    beside = columns - PANEL_COLUMNS - GAP
    if toy := _egg(beside, rows):
        return _with_panel(toy, columns, rows)
    if not (toy := _egg(columns, rows - 1)) and beside >= SMALLEST[0]:
        return _with_panel(_pebble(beside, rows), columns, rows)
    toy = toy or _pebble(columns, rows - 1)
    return Layout(toy, (columns - toy.width) // 2, (rows - 1 - toy.height) // 2 + 1, None)


def sheet_box(columns: int, rows: int, widths: tuple[int, int]) -> Box:
    """In the panel's place if there is room for it there, and otherwise in the whole window."""
    (least, most), layout = widths, arrange(columns, rows)
    if layout and layout.panel and columns - layout.panel.x >= least:
        return Box(layout.panel.x, 0, min(most, columns - layout.panel.x), rows)
    return Box(0, 0, min(most, columns), rows)


def smoothed(toy: Toy) -> Toy:
    """In real pixels a thinner rim leaves a wider screen. It ends a row sooner, since a sixel
    cannot stand on the window's last."""
    width, height = toy.width, toy.height - 1
    if not toy.egg:
        return _pebble(width, height)
    top, across, bottom = (height + 1) * 2 // 9, width * 3 // 8 * 2, height * 7 // 10
    first = bottom + toy.button_rows[0] - toy.screen.y - toy.screen.height
    screen = Box((width - across) // 2, top, across, bottom - top)
    return Toy(width, height, True, screen, (first, first + toy.pitch))


def _with_panel(toy: Toy, columns: int, rows: int) -> Layout:
    spare = columns - toy.width - GAP - PANEL_COLUMNS
    gap, width = GAP + min(4, spare // 4), PANEL_COLUMNS + min(10, spare // 2)
    x, height = (columns - toy.width - gap - width) // 2, min(rows, max(toy.height, 24), 30)
    panel = Box(x + toy.width + gap, (rows - height) // 2, width, height)
    return Layout(toy, x, (rows - toy.height) // 2, panel)


def _egg(columns: int, rows: int) -> Toy | None:
    height = min(rows - min(2, max(0, rows - 26)), columns * 12 // 23, _TALLEST_EGG)
    if height < EGG_ROWS or columns < 46:
        return None
    width = max(46, height * 23 // 25 * 2)
    top, across = (height + 1) // 4, width * 7 // 20 * 2
    bottom = height * 17 // 24
    first, pitch = (bottom + 1, 2) if height < 34 else (bottom + 2 + height // 44, 3)
    screen = Box((width - across) // 2, top, across, bottom - top)
    return Toy(width, height, True, screen, (first, first + pitch))


def _pebble(columns: int, rows: int) -> Toy:
    width, height = min(columns // 2 * 2, _LARGEST_PEBBLE[0]), min(rows, _LARGEST_PEBBLE[1])
    buttons = (height - 4, height - 2) if height >= 16 else (height - 2, height - 1)
    if 14 <= height < 16:
        buttons = (height - 3, height - 2)
    # The rim goes before the screen would be too low for the tallest pet and a caption.
    top = (height >= 12) + (height >= 17)
    side = max(3, top + 2)
    screen = Box(side, top, width - 2 * side, buttons[0] - top - (height >= 13))
    return Toy(width, height, False, screen, buttons)
