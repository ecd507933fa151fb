"""The toy's screen: the pet on its stage, a speech bubble above it and a caption below."""

import re

from msgspec.structs import replace

from tama.art.acts.resting import NIGHT
from tama.art.canvas import Picture, Point
from tama.art.cells import half_blocks
from tama.device.layout import Toy
from tama.device.plastic import is_outline
from tama.live.surface import Display, Frame, Hotspot
from tama.text.ansi import TRUE_COLOUR, Palette
from tama.text.safe import clean
from tama.text.spans import Row, Span, cells, fit, overlaid, width, wrap
from tama.view.model import View

_GLASS = {TRUE_COLOUR: "#2a3d4d", 256: "#303030", 16: "#000000"}
_STRIP = {TRUE_COLOUR: "#22323f", 256: "#262626", 16: "#000000"}
_BUBBLE, _BUBBLE_INK, _CAPTION_INK = "#fffaf2", "#2b2636", "#d5e6ea"
_CLAUSES = re.compile(r"\S.*?(?:[.:] |[。，]|$)")
_FULL_STACK = 14
TURN_SECONDS = 2.5


def draw(view: View, display: Display, toy: Toy, speech: str, caption: Row) -> Frame:
    """Rows as wide as the screen, and the place where a click pats the pet."""
    columns, scale, scene, palette = toy.screen.width, toy.scale, view.scene, display.palette
    height = toy.screen.height
    size = columns // scale, 2 * height // scale
    x, y, across, down = (n * scale for n in display.stage.pet_box(scene, *size, view.now))
    lines = _balanced(clean(speech), min(columns - 4, 46))[: height - 1] if speech else []
    # The bubble also keeps above a full stack of bugs, and failing that to the right of it.
    summit = min(y, 2 * height - _FULL_STACK * scale) if scene.bugs > 3 else y
    top = max(0, summit // 2 - len(lines) - 2)
    if lines:
        scene = replace(scene, ceiling=-(-2 * (top + len(lines)) // scale))
    glass = "" if is_outline(palette) else NIGHT if scene.dark else _GLASS[palette.colours]
    rows = _pixels(display.stage.draw(scene, *size, view.now), size, scale, glass, palette)
    rows = [[Span(" " * columns, bg=glass)]] * (height - len(rows)) + rows
    if columns % scale:
        rows = [fit(row, columns, bg=glass) for row in rows]
    if caption:
        rows[-1] = _strip(caption, columns, palette)
    if lines:
        corner = (x - 1 if scene.bugs > 2 else 0), top
        _speak(rows, lines, corner, (x + across // 2, y // 2), glass, palette)
    pet = Hotspot("space", x, y // 2, across, down // 2 + 1)
    return Frame(rows, display.stage.next_change(scene, view.now), [pet])


def in_turn(caption: Row, warning: str, toy: Toy, now: float) -> tuple[Row, float]:
    """A lasting warning shares the strip, clause by clause. Also the seconds to the next one."""
    clauses = _CLAUSES.findall(clean(warning))
    lines = [line for clause in clauses for line in wrap(clause, toy.screen.width)]
    turns = [[Span(line, "bad", bold=True)] for line in lines] + [caption] * bool(caption)
    turn, shown = divmod(now, TURN_SECONDS)
    return turns[int(turn) % len(turns)], TURN_SECONDS - shown


def _pixels(
    picture: Picture, size: tuple[int, int], scale: int, glass: str, palette: Palette
) -> list[Row]:
    """Stretched down as pixels and across as text, which is the cheaper of the two."""
    if scale > 1:
        picture = {(x, y * scale + i): p for (x, y), p in picture.items() for i in range(scale)}
    solid = not is_outline(palette)
    rows = half_blocks(picture, size[0], size[1] * scale // 2, paper=glass, colour=solid)
    if scale > 1:
        return [[replace(span, text=span.text * scale) for span in row] for row in rows]
    return rows


def _strip(caption: Row, columns: int, palette: Palette) -> Row:
    if is_outline(palette):
        return fit(caption, columns, centre=True)
    paper = _STRIP[palette.colours]
    lit = [Span(span.text, span.fg or _CAPTION_INK, paper, span.bold) for span in caption]
    return fit(lit, columns, centre=True, bg=paper)


def _speak(
    rows: list[Row], lines: list[str], corner: Point, head: Point, glass: str, palette: Palette
) -> None:
    """A bubble above the pet's head and right of the corner, with a tail if there is room."""
    (least, top), inner = corner, max(map(cells, lines)) + 2
    x = max(0, min(max(least, head[0] - inner // 2), width(rows[0]) - inner - 2))
    ink, paper = ("", "") if is_outline(palette) else (_BUBBLE_INK, _BUBBLE)
    for y, (line, (left, right)) in enumerate(zip(lines, _ends(len(lines), palette), strict=True)):
        words = fit([Span(line, ink, paper)], inner, centre=True, bg=paper)
        piece = [Span(left, paper, glass), *words, Span(right, paper, glass)]
        rows[top + y] = overlaid(rows[top + y], x, piece)
    if (y := top + len(lines)) < head[1]:
        tail = Span("/" if is_outline(palette) else "▛", paper, glass)
        rows[y] = overlaid(rows[y], min(head[0] + 2, x + inner - 1), [tail])


def _ends(lines: int, palette: Palette) -> list[tuple[str, str]]:
    if is_outline(palette):
        return [("(", ")")] * lines
    return [("▟", "▙"), *[("█", "█")] * (lines - 2), ("▜", "▛")] if lines > 1 else [("▐", "▌")]


def _balanced(text: str, columns: int) -> list[str]:
    """Wrapped into as few lines as fit, of about one length, so that no word is left alone."""
    lines = wrap(text, columns)
    for narrower in range(cells(text) // len(lines), columns, 2):
        if len(even := wrap(text, narrower)) == len(lines):
            return even
    return lines
