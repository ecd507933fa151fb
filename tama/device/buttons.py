"""The buttons and the maker's mark, printed on the shell."""

from functools import lru_cache

from msgspec import Struct

from tama.device.layout import overlaid, split
from tama.device.shell import Shell, is_outline
from tama.surface import Hotspot
from tama.text.colour import mix
from tama.text.spans import Row, Span, cells, clip, width

_WIDEST_ROW = 35
_STARS = (("✦", 0.7, 0.17), ("·", 0.66, 0.1), ("✦", 0.07, 0.6), ("·", 0.09, 0.5), ("✦", 0.92, 0.52))
_KEY_CAPS = {"space": "␣", "left": "←", "right": "→", "escape": "esc"}


class Button(Struct, frozen=True):
    key: str
    label: str
    urgent: bool = False
    pressed: bool = False


Keypad = tuple[tuple[Button, ...], tuple[Button, ...]]


class Face(Struct, frozen=True):
    """The finished toy, each row in the two halves that lie left and right of the screen."""

    halves: list[tuple[Row, Row]]
    hotspots: list[Hotspot]


def key_cap(key: str) -> str:
    return _KEY_CAPS.get(key, key)


@lru_cache(maxsize=4)
def assemble(shell: Shell, keypad: Keypad) -> Face:
    toy, rows, hotspots = shell.toy, list(shell.rows), []
    if toy.egg:
        _print_mark(shell, rows)
    for y, buttons in zip(toy.button_rows, keypad, strict=True):
        hotspots += _print_buttons(shell, rows, y, buttons)
    screen, halves = toy.screen, []
    for y, row in enumerate(rows):
        if 0 <= y - screen.y < screen.height:
            left, rest = split(row, screen.x)
            halves.append((left, split(rest, screen.width)[1]))
        else:
            halves.append((row, []))
    return Face(halves, hotspots)


def _print_mark(shell: Shell, rows: list[Row]) -> None:
    mark, y = "♥ t a m a", shell.toy.screen.y * 3 // 5
    x = (shell.toy.width - cells(mark)) // 2 + 1
    ink = shell.body if is_outline(shell.palette) else shell.print
    letters = [Span(char, ink, shell.paper_at(x + i, y), True) for i, char in enumerate(mark)]
    rows[y] = overlaid(rows[y], x, letters)
    for star, across, down in _STARS:
        x, y = int(across * shell.toy.width), int(down * shell.toy.height)
        ink = shell.body if is_outline(shell.palette) else shell.gleam
        rows[y] = overlaid(rows[y], x, [Span(star, ink, shell.paper_at(x, y))])


def _print_buttons(
    shell: Shell, rows: list[Row], y: int, buttons: tuple[Button, ...]
) -> list[Hotspot]:
    toy, hotspots = shell.toy, []
    spare = max(0, toy.screen.width - _WIDEST_ROW) // 4
    padding, gap = min(2, spare // 3), min(3, spare - spare // 3 * 2)
    labels = _fitted([_label(shell, button, padding) for button in buttons], padding)
    x = (toy.width - sum(width(label) + 2 + gap for label in labels) + gap) // 2
    raised = toy.button_rows[1] - toy.button_rows[0] > 1 and shell.palette.colours > 16
    for button, label in zip(buttons, labels, strict=True):
        size = width(label) + 2
        rows[y] = overlaid(rows[y], x, _capped(shell, label, x, y, button))
        if raised and not button.pressed and not is_outline(shell.palette):
            rows[y + 1] = overlaid(rows[y + 1], x, _shadow(shell, x, y + 1, size))
        hotspots.append(Hotspot(button.key, x, y, size))
        x += size + gap
    return hotspots


def _label(shell: Shell, button: Button, padding: int) -> Row:
    cap, margin = key_cap(button.key), " " * padding
    if is_outline(shell.palette):
        ink, paper, key_ink = "warning" if button.urgent else "", "", shell.body
    elif shell.palette.colours == 16:
        ink = key_ink = "#000000"
        paper = "#ffff55" if button.urgent or button.pressed else "#ffffff"
    else:
        ink, key_ink = "#3a3347", shell.shadow
        paper = shell.lit if button.pressed else "#ffe14d" if button.urgent else "#fffaf2"
    between = "!" if button.urgent else " "
    return [Span(margin + cap, key_ink, paper, True), Span(between + button.label + margin, ink, paper)]


def _fitted(labels: list[Row], padding: int) -> list[Row]:
    """A translation may be longer than the shell has room for."""
    room = _WIDEST_ROW + (2 * padding - 2) * len(labels)
    if sum(map(width, labels)) <= room:
        return labels
    return [clip(label, room // len(labels)) for label in labels]


def _capped(shell: Shell, label: Row, x: int, y: int, button: Button) -> Row:
    if is_outline(shell.palette):
        left, right = "><" if button.pressed else "()"
        return [Span(left, "dim"), *label, Span(right, "dim")]
    paper, end = label[0].bg, x + width(label) + 1
    return [Span("▐", paper, shell.paper_at(x, y)), *label, Span("▌", paper, shell.paper_at(end, y))]


def _shadow(shell: Shell, x: int, y: int, size: int) -> Row:
    """The button's thickness: the top quarter of the cell below it."""
    edge = mix(shell.shadow, "#000000", 10)
    return [
        Span("▆", shell.paper_at(x + i, y), edge if 0 < i < size - 1 else shell.paper_at(x + i, y))
        for i in range(size)
    ]
