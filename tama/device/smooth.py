"""The toy in real pixels: glossy plastic and round buttons, with the labels as text on them."""

from collections.abc import Iterator
from functools import lru_cache

from tama.art.canvas import from_grid, size
from tama.art.shapes import Plate, Shape, around, oval, rounded, sparkle
from tama.device.buttons import LABEL_INK, Face, Keypad, Seat, face_of, lettered, seats
from tama.device.layout import Toy
from tama.device.plastic import PLASTICS, bezel_of
from tama.text.ansi import Palette, as_shown
from tama.text.colour import mix
from tama.text.spans import overlaid, showing

_TONES = 30
_ROUNDNESS, _TAPER = 2.45, 0.11
_SPARKLES = (
    (0.715, 0.125, 0.026),
    (0.775, 0.165, 0.013),
    (0.055, 0.6, 0.017),
    (0.945, 0.53, 0.017),
)
"""Across, down and size, as shares of the shell."""
_MARK = """
    .X....................HH.HH.
    XXX..XX..XXXX...XX...HHHHHHH
    .X.....X.X.X.X....X..HHHHHHH
    .X...XXX.X.X.X..XXX...HHHHH.
    .X..X..X.X.X.X.X..X....HHH..
    ..X..XXX.X.X.X..XXX.....H...
"""


@lru_cache(maxsize=4)
def assemble(toy: Toy, colour: str, palette: Palette, keypad: Keypad) -> Face:
    assert palette.cell
    plate, bare = _moulded(toy, colour, palette.cell)
    plate.pixels[:] = bare
    shadow, places = PLASTICS[colour][0], seats(toy, keypad)
    for seat in places:
        _button(plate, seat, palette.cell, as_shown(seat.button.face, palette), shadow)
    # In two parts, so that a press sends the terminal only the one with the buttons.
    whole, seam = plate.bitmap(), toy.screen.y + toy.screen.height
    rows = showing(whole.part(0, 0, toy.width, seam))
    rows += showing(whole.part(0, seam, toy.width, toy.height - seam))
    for seat in places:
        label = lettered(seat, shadow, LABEL_INK, seat.button.face)
        rows[seat.y] = overlaid(rows[seat.y], seat.x + 1, label)
    return face_of(toy, rows, places)


@lru_cache(maxsize=1)
def _moulded(toy: Toy, colour: str, cell: tuple[int, int]) -> tuple[Plate, bytes]:
    """The plate, and its pixels before there are buttons on it."""
    plate = Plate(toy.width, toy.height, cell)
    shadow, body, lit, gleam = PLASTICS[colour]
    plate.fill(_outline(plate, toy, 0), shadow)
    for step in range(1, _TONES):
        share = step / _TONES
        tone = mix(shadow, body, step * 10) if step <= 10 else mix(body, lit, (step - 10) * 5)
        plate.fill(_outline(plate, toy, 0.006 + 0.05 * share + 0.55 * share**4), tone, soft=False)
    _bezel(plate, toy, cell, colour)
    if toy.egg:
        width, height = plate.width, plate.height
        plate.fill(oval(0.3 * width, 0.105 * height, 0.042 * width, 0.036 * height, 1.45), gleam)
        plate.fill(oval(0.212 * width, 0.168 * height, 0.011 * width, 0.011 * width), gleam)
        for across, down, reach in _SPARKLES:
            plate.fill(sparkle(across * width, down * height, reach * width), gleam)
        for square, is_heart in _mark(width / 2, 0.56 * toy.screen.y * cell[1], width // 130):
            plate.fill(square, gleam if is_heart or colour == "ink" else shadow, soft=False)
    return plate, bytes(plate.pixels)


def _outline(plate: Plate, toy: Toy, inward: float) -> Shape:
    """The shell's edge, or a contour that lies so far inward, toward the light at upper left."""
    width, height = plate.width, plate.height
    if not toy.egg:
        inset = inward * height * 0.7
        radius = min(height / 5, (height - 2 * inset) / 2)
        return rounded(inset * 0.6, inset * 0.4, width - inset * 1.4, height - inset * 1.6, radius)
    across, down = (1 - inward) * width / 2 / 1.012, (1 - inward) * height / 2

    def reach(at: float) -> float:
        return (
            across
            * float(max(0, 1 - abs(at) ** _ROUNDNESS) ** (1 / _ROUNDNESS))
            * (1 + _TAPER * at)
        )

    return around(width / 2 * (1 - 0.35 * inward), height / 2 * (1 - 0.68 * inward), down, reach)


def _bezel(plate: Plate, toy: Toy, cell: tuple[int, int], colour: str) -> None:
    """A hollow: its lower lip catches the light."""
    screen, (across, down), rim = toy.screen, cell, cell[0] * 0.7
    left, right = screen.x * across - rim, (screen.x + screen.width) * across + rim
    top, bottom = screen.y * down - rim, (screen.y + screen.height) * down + rim
    _, _, lit, gleam = PLASTICS[colour]
    plate.fill(rounded(left, top + rim, right, bottom + rim / 3, 2 * rim), mix(lit, gleam, 45))
    plate.fill(rounded(left, top, right, bottom, 2 * rim), bezel_of(colour))


def _button(plate: Plate, seat: Seat, cell: tuple[int, int], face: str, shadow: str) -> None:
    """It stands on its shadow until it is pressed."""
    across, down = cell
    left, right = (seat.x + 0.2) * across, (seat.x + seat.width - 0.2) * across
    top, bottom = seat.y * down - down // 6, (seat.y + 1) * down + down // 6
    radius = min((bottom - top) / 2, 1.4 * across)
    if not seat.button.pressed:
        plate.fill(rounded(left, top, right, bottom + down // 6, radius), shadow)
    plate.fill(rounded(left, top, right, bottom, radius), face)


def _mark(middle: float, top: float, dot: int) -> Iterator[tuple[Shape, bool]]:
    """The maker's name in square dots, and whether each belongs to its heart."""
    dots = from_grid(_MARK, {"X": "", "H": "heart"})
    left = round(middle - dot * size(dots)[0] / 2)
    for (x, y), (part, _) in dots.items():
        corner = left + x * dot, round(top) + (y - 2) * dot
        yield rounded(*corner, corner[0] + dot, corner[1] + dot, 0), bool(part)
