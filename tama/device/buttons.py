"""The buttons and the maker's mark, printed on the shell."""

from functools import lru_cache

from msgspec import Struct

from tama.device.plastic import Shell, is_outline
from tama.live.surface import Hotspot
from tama.text.spans import Row, Span, cells, fit, overlaid, split, width

_NARROWEST_ROW = 36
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
    # All are of one size, so that they stand in columns. A translation may have to be clipped.
    longest = max(cells(key_cap(each.key) + each.label) + 1 for row in keypad for each in row)
    size = min(longest, max(_NARROWEST_ROW, toy.screen.width) // max(map(len, keypad)) - 2)
    for y, buttons in zip(toy.button_rows, keypad, strict=True):
        hotspots += _print_buttons(shell, rows, y, buttons, size)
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
    shell: Shell, rows: list[Row], y: int, buttons: tuple[Button, ...], size: int
) -> list[Hotspot]:
    toy, hotspots = shell.toy, []
    pitch = toy.button_rows[1] - toy.button_rows[0]
    spare = max(0, toy.screen.width // len(buttons) - size - 2)
    padding = min(2, (spare + (pitch >= 3)) // 3)
    across, gap = size + 2 * padding + 2, min(3, spare - 2 * padding)
    x = (toy.width - (across + gap) * len(buttons) + gap) // 2
    for button in buttons:
        label = _label(shell, button, size, padding, pitch)
        for down, piece in _moulded(shell, button, label, pitch).items():
            rows[y + down] = overlaid(rows[y + down], x, _on_shell(shell, piece, x, y + down))
        tall = pitch >= 3
        hotspots.append(Hotspot(button.key, x, y - tall, across, 1 + 2 * tall))
        x += across + gap
    return hotspots


def _label(shell: Shell, button: Button, size: int, padding: int, pitch: int) -> Row:
    lit = button.urgent or button.pressed
    if is_outline(shell.palette):
        key_ink, ink, paper = "accent", "warning" if button.urgent else "", ""
    elif pitch == 1 and not lit:
        key_ink, ink, paper = shell.print, shell.print, ""
    elif shell.palette.colours == 16:
        key_ink, ink, paper = "#000000", "#000000", "#ffff55" if lit else "#ffffff"
    else:
        paper = _PRESSED if button.pressed else _URGENT if button.urgent else _CREAM
        key_ink, ink = shell.key_ink, _INK
    words = ("!" if button.urgent else " ") + button.label
    label = [Span(key_cap(button.key), key_ink, paper, True), Span(words, ink, paper)]
    return fit(fit(label, size, bg=paper), size + 2 * padding, centre=True, bg=paper)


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
