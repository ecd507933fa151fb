"""The toy's screen: the pet on its stage, a speech bubble above it and a caption below."""

import re

from msgspec.structs import replace

from tama.art.acts.resting import NIGHT
from tama.art.canvas import Picture, Point
from tama.art.figure import Box, inside
from tama.art.viewport import Viewport, viewport
from tama.content.props import Landscape
from tama.device.layout import Toy
from tama.device.plastic import is_outline
from tama.live.hop import commentary, track
from tama.live.hop.player import Hop
from tama.live.surface import Display, Frame, Hotspot
from tama.text.ansi import TRUE_COLOUR, Palette, as_shown
from tama.text.safe import clean
from tama.text.spans import Row, Span, cells, fit, overlaid, wrap
from tama.view.model import View

_GLASS = {TRUE_COLOUR: "#2a3d4d", 256: "#303030", 16: "#000000"}
_STRIP = {TRUE_COLOUR: "#22323f", 256: "#262626", 16: "#000000"}
_BUBBLE, _BUBBLE_INK, _CAPTION_INK = "#fffaf2", "#2b2636", "#d5e6ea"
_CLAUSES = re.compile(r"\S.*?(?:[.:] |[。，]|$)")
_FULL_STACK, _GROUND = 14, 2
_WORLD = (76, 20)
"""Pixels enough for the pet, its prop, its bugs, its minis and the monitor, all at once."""
_CLOSE_UP = (30, 20)
"""The least that the stage needs, for a terminal that has only half blocks."""
TURN_SECONDS = 2.5


def draw(view: View, display: Display, toy: Toy, speech: str, caption: Row) -> Frame:
    """Rows as wide as the screen, and the place where a click pats the pet."""
    scene, palette = view.scene, display.palette
    # A theme may have scenery of its own, and in 16 colours the pet is lost among its furniture.
    if scene.scenery and view.theme.scene == Landscape() and _depth(palette) != 16:
        scene = replace(scene, room=view.home.room)
    columns, height, port = toy.screen.width, toy.screen.height, _viewport(toy, palette)
    # The ground would be a third colour in an octant's cell, so it sinks below the screen.
    size = port.size[0], port.size[1] + _GROUND * (port.medium == "octants")
    standing = display.stage.pet_box(scene, *size, view.now)
    x, y, across, down = port.cells_of(standing)
    lines = _balanced(clean(speech), min(columns - 4, 46))[: height - 1] if speech else []
    # The bubble also keeps above a full stack of bugs, and failing that to the right of it.
    stack = port.cells_of((0, size[1] - _FULL_STACK, 1, 1))[1] if scene.bugs > 3 else y
    least = x - 1 if scene.bugs > 2 else 0
    bubble = _bubble(lines, columns, least, (x + across // 2, min(y, stack)))
    drawn: Picture = {}
    if lines:
        _, top, _, deep = port.pixels_of(bubble)
        scene = replace(scene, ceiling=top + deep + bool(palette.cell))
        drawn = _drawn_bubble(port, bubble, standing) if palette.cell else {}
    glass = _glass(palette, dark=scene.dark)
    rows = port.show(*display.stage.layers(scene, *size, view.now), drawn, backdrop=glass)
    if caption or len(rows) < height:
        rows[height - 1 :] = [_strip(caption, columns, palette)]
    _speak(rows, lines, bubble, (x + across // 2, y), glass, palette)
    pet = Hotspot("space", x, y, across, down + 1)
    return Frame(rows, display.stage.next_change(scene, view.now), [pet])


def draw_hop(hop: Hop, view: View, display: Display, toy: Toy) -> Frame:
    """The track, and under it the score and any news."""
    columns, height, palette = toy.screen.width, toy.screen.height, display.palette
    rows = track.rows(hop, view, display, (columns, height - 1), _glass(palette, dark=False))
    news, score = commentary.news(hop, view), commentary.score(hop, view)
    caption = [*score[:1], Span("  "), *news] if news and hop.phase != "ready" else news or score
    anywhere = Hotspot("space", 0, 0, columns, height)
    return Frame([*rows, _strip(caption, columns, palette)], hop.lasts(view), [anywhere])


def _depth(palette: Palette) -> int:
    return TRUE_COLOUR if palette.cell else palette.colours


def _glass(palette: Palette, *, dark: bool) -> str:
    return "" if is_outline(palette) else NIGHT if dark else _GLASS[_depth(palette)]


def in_turn(caption: Row, warning: str, toy: Toy, now: float) -> tuple[Row, float]:
    """A lasting warning shares the strip, clause by clause. Also the seconds to the next one."""
    clauses = _CLAUSES.findall(clean(warning))
    lines = [line for clause in clauses for line in wrap(clause, toy.screen.width)]
    turns = [[Span(line, "bad", bold=True)] for line in lines] + [caption] * bool(caption)
    turn, shown = divmod(now, TURN_SECONDS)
    return turns[int(turn) % len(turns)], TURN_SECONDS - shown


def _viewport(toy: Toy, palette: Palette) -> Viewport:
    """In half blocks the caption covers only the ground. Finer pixels leave it a row of its own."""
    columns, rows = toy.screen.width, toy.screen.height
    # On a narrow screen the world gives way before the pet becomes a speck.
    fine = viewport(palette, columns, rows - 1, (min(_WORLD[0], columns * 9 // 4), _WORLD[1]))
    if fine.medium in ("pixels", "octants"):
        return fine
    return viewport(palette, columns, rows, _CLOSE_UP)


def _strip(caption: Row, columns: int, palette: Palette) -> Row:
    if is_outline(palette):
        return fit(caption, columns, centre=True)
    paper = _STRIP[palette.colours]
    lit = [Span(span.text, span.fg or _CAPTION_INK, paper, span.bold) for span in caption]
    return fit(lit, columns, centre=True, bg=paper)


def _bubble(lines: list[str], columns: int, least: int, head: Point) -> Box:
    """The cells of the words: above the pet's head, and from the column `least` on if they fit."""
    inner = max(map(cells, lines), default=0) + 2
    margin = inner + 4 <= columns
    left = max(margin, min(max(least, head[0] - inner // 2), columns - inner - 2 - margin))
    return left + 1, max(0, head[1] - len(lines) - 2), inner, len(lines)


def _drawn_bubble(port: Viewport, words: Box, pet: Box) -> Picture:
    """A pixel larger than its words, without its corners, and with a tail toward the pet."""
    left, top, across, down = port.pixels_of(words)
    shape = [*inside((left - 1, top, across + 2, down)), *inside((left, top - 1, across, down + 2))]
    x, y = max(left, min(pet[0] + pet[2] * 2 // 3, left + across - 4)), top + down + 1
    shape += [(x + dx, y + dy) for dy in range(min(3, pet[1] - y)) for dx in range(3 - dy)]
    return dict.fromkeys(shape, (as_shown(_BUBBLE, port.palette), True))


def _speak(
    rows: list[Row], lines: list[str], bubble: Box, head: Point, glass: str, palette: Palette
) -> None:
    """The words. Without real pixels, characters also make the bubble's ends and its tail."""
    x, top, inner, height = bubble
    ink, paper = ("", "") if is_outline(palette) else (_BUBBLE_INK, _BUBBLE)
    for y, (line, ends) in enumerate(zip(lines, _ends(height, palette), strict=False), top):
        rows[y] = overlaid(rows[y], x, fit([Span(line, ink, paper)], inner, centre=True, bg=paper))
        for column, end in zip((x - 1, x + inner), () if palette.cell else ends, strict=False):
            rows[y] = overlaid(rows[y], column, [Span(end, paper, glass)])
    if lines and not palette.cell and (y := top + height) < head[1]:
        tail = Span("/" if is_outline(palette) else "▛", paper, glass)
        rows[y] = overlaid(rows[y], min(head[0] + 2, x + inner - 2), [tail])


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
