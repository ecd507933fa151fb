"""The buttons and the maker's mark, printed on the shell."""

from functools import lru_cache

from msgspec import Struct

from tama.device.layout import overlaid, split
from tama.device.shell import Shell, is_outline
from tama.surface import Hotspot
from tama.text.spans import Row, Span, cells, clip, width

_WIDEST_ROW = 35
_NAME = "t a m a ♥"
_CREAM, _PRESSED, _URGENT, _INK = "#fffaf2", "#dcd3cc", "#ffe14d", "#3a3347"
_STARS = (("✦", 0.69, 0.18), ("✦", 0.07, 0.6), ("·", 0.09, 0.5), ("✦", 0.92, 0.52))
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
        _print_marks(shell, rows)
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


def _print_marks(shell: Shell, rows: list[Row]) -> None:
    toy, outline = shell.toy, is_outline(shell.palette)
    name = Span(_NAME, shell.body if outline else shell.engraving, bold=True)
    marks = [(name, (toy.width - cells(_NAME)) // 2, toy.screen.y * 3 // 5)]
    for star, across, down in _STARS:
        ink = shell.body if outline else shell.gleam
        marks.append((Span(star, ink), int(across * toy.width), int(down * toy.height)))
    for mark, x, y in marks:
        rows[y] = overlaid(rows[y], x, _on_shell(shell, [mark], x, y))


def _print_buttons(
    shell: Shell, rows: list[Row], y: int, buttons: tuple[Button, ...]
) -> list[Hotspot]:
    toy, hotspots = shell.toy, []
    pitch = toy.button_rows[1] - toy.button_rows[0]
    spare = max(0, toy.screen.width - _WIDEST_ROW) // 4
    padding = min(2, spare // 3) if pitch < 3 else 1 + spare // 6
    gap = max(0, min(3, spare - 2 * padding))
    labels = _fitted([_label(shell, button, padding, pitch) for button in buttons], padding)
    x = (toy.width - sum(width(label) + 2 + gap for label in labels) + gap) // 2
    for button, label in zip(buttons, labels, strict=True):
        for down, piece in _moulded(shell, button, label, pitch).items():
            rows[y + down] = overlaid(rows[y + down], x, _on_shell(shell, piece, x, y + down))
        tall = pitch >= 3
        hotspots.append(Hotspot(button.key, x, y - tall, width(label) + 2, 1 + 2 * tall))
        x += width(label) + 2 + gap
    return hotspots


def _label(shell: Shell, button: Button, padding: int, pitch: int) -> Row:
    margin, lit = " " * padding, button.urgent or button.pressed
    if is_outline(shell.palette):
        key_ink, ink, paper = shell.body, "warning" if button.urgent else "", ""
    elif pitch == 1 and not lit:
        key_ink, ink, paper = shell.print, shell.print, ""
    elif shell.palette.colours == 16:
        key_ink, ink, paper = "#000000", "#000000", "#ffff55" if lit else "#ffffff"
    else:
        paper = _PRESSED if button.pressed else _URGENT if button.urgent else _CREAM
        key_ink, ink = shell.shadow, _INK
    words = ("!" if button.urgent else " ") + button.label + margin
    return [Span(margin + key_cap(button.key), key_ink, paper, True), Span(words, ink, paper)]


def _fitted(labels: list[Row], padding: int) -> list[Row]:
    """A translation may be longer than the shell has room for."""
    room = _WIDEST_ROW + (2 * padding - 2) * len(labels)
    if sum(map(width, labels)) <= room:
        return labels
    return [clip(label, room // len(labels)) for label in labels]


def _moulded(shell: Shell, button: Button, label: Row, pitch: int) -> dict[int, Row]:
    """The button's rows, counted from its label's. The more room, the rounder it is."""
    size, face = width(label), label[0].bg
    if is_outline(shell.palette):
        left, right = "><" if button.pressed else "()"
        return {0: [Span(left, "dim"), *label, Span(right, "dim")]}
    if not face:
        return {0: [Span(" "), *label, Span(" ")]}
    pieces = {0: [Span("▐", face), *label, Span("▌", face)]}
    edge = "" if button.pressed or shell.palette.colours == 16 else shell.shadow
    if pitch >= 3:
        pieces[-1] = [Span(" "), Span("▄" * size, face), Span(" ")]
        pieces[1] = [Span(" "), Span("▀" * size, face, edge), Span(" ")]
    elif pitch == 2 and edge:
        pieces[1] = [Span(" "), Span("▆" * size, "", edge), Span(" ")]
    return pieces


def _on_shell(shell: Shell, row: Row, x: int, y: int) -> Row:
    """Where the row has no colour of its own, the plastic shows through, cell by cell."""
    if is_outline(shell.palette):
        return row
    printed = []
    for span in row:
        for text in [span.text] if span.fg and span.bg else span.text:
            plastic = shell.paper_at(x, y)
            printed.append(Span(text, span.fg or plastic, span.bg or plastic, span.bold))
            x += cells(text)
    return printed
