"""The buttons and the maker's mark, printed on the shell."""

from functools import lru_cache

from msgspec import Struct

from tama.device.layout import Toy
from tama.device.plastic import Shell, is_outline
from tama.live.surface import Hotspot
from tama.text.spans import Row, Span, cells, fit, overlaid, split, width

_NARROWEST_ROW = 36
_NAME = "t a m a ♥"
_CREAM, _PRESSED, _URGENT, LABEL_INK = "#fffaf2", "#dcd3cc", "#ffe14d", "#3a3347"
_STARS = (("✦", 0.69, 0.18), ("✦", 0.07, 0.6), ("·", 0.09, 0.5), ("✦", 0.92, 0.52))
_KEY_CAPS = {"space": "␣", "left": "←", "right": "→", "escape": "esc"}


class Button(Struct, frozen=True):
    key: str
    label: str
    urgent: bool = False
    pressed: bool = False

    @property
    def face(self) -> str:
        return _PRESSED if self.pressed else _URGENT if self.urgent else _CREAM


class Seat(Struct, frozen=True):
    """A button's place on the shell: its label, padding on either side, and a cell for each end."""

    button: Button
    x: int
    y: int
    label: int
    padding: int

    @property
    def width(self) -> int:
        return self.label + 2 * self.padding + 2


Keypad = tuple[tuple[Button, ...], tuple[Button, ...]]


class Face(Struct, frozen=True):
    """The finished toy, each row in the two halves that lie left and right of the screen."""

    halves: list[tuple[Row, Row]]
    hotspots: list[Hotspot]


def key_cap(key: str) -> str:
    return _KEY_CAPS.get(key, key)


@lru_cache(maxsize=4)
def assemble(shell: Shell, keypad: Keypad) -> Face:
    rows, places = list(shell.rows), seats(shell.toy, keypad)
    if shell.toy.egg:
        _print_marks(shell, rows)
    for seat in places:
        for down, piece in _moulded(shell, seat.button, _label(shell, seat)).items():
            y = seat.y + down
            rows[y] = overlaid(rows[y], seat.x, _on_shell(shell, piece, seat.x, y))
    return face_of(shell.toy, rows, places)


def seats(toy: Toy, keypad: Keypad) -> list[Seat]:
    # All are of one size, so that they stand in columns. A translation may have to be clipped.
    longest = max(cells(key_cap(each.key) + each.label) + 1 for row in keypad for each in row)
    size = min(longest, max(_NARROWEST_ROW, toy.screen.width) // max(map(len, keypad)) - 2)
    places = []
    for y, buttons in zip(toy.button_rows, keypad, strict=True):
        spare = max(0, toy.screen.width // len(buttons) - size - 2)
        padding = min(2, (spare + (toy.pitch >= 3)) // 3)
        across, gap = size + 2 * padding + 2, min(3, spare - 2 * padding)
        left = (toy.width - (across + gap) * len(buttons) + gap) // 2
        for index, button in enumerate(buttons):
            places.append(Seat(button, left + index * (across + gap), y, size, padding))
    return places


def lettered(seat: Seat, key_ink: str, ink: str, paper: str) -> Row:
    words = ("!" if seat.button.urgent else " ") + seat.button.label
    label = [Span(key_cap(seat.button.key), key_ink, paper, True), Span(words, ink, paper)]
    return fit(fit(label, seat.label, bg=paper), seat.width - 2, centre=True, bg=paper)


def face_of(toy: Toy, rows: list[Row], places: list[Seat]) -> Face:
    tall = toy.pitch >= 3
    hotspots = [Hotspot(s.button.key, s.x, s.y - tall, s.width, 1 + 2 * tall) for s in places]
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


def _label(shell: Shell, seat: Seat) -> Row:
    button = seat.button
    lit = button.urgent or button.pressed
    if is_outline(shell.palette):
        return lettered(seat, "accent", "warning" if button.urgent else "", "")
    if shell.toy.pitch == 1 and not lit:
        return lettered(seat, shell.print, shell.print, "")
    if shell.palette.colours == 16:
        return lettered(seat, "#000000", "#000000", "#ffff55" if lit else "#ffffff")
    return lettered(seat, shell.key_ink, LABEL_INK, button.face)


def _moulded(shell: Shell, button: Button, label: Row) -> dict[int, Row]:
    """The button's rows, counted from its label's. The more room, the rounder it is."""
    size, face, pitch = width(label), label[0].bg, shell.toy.pitch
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
