"""The egg-shaped device as one animated SVG file."""

from msgspec.structs import replace

from tama.art import svg
from tama.art.canvas import Picture, from_grid, moved
from tama.art.model import Scene, seconds_of
from tama.art.shells import SHELLS, Plastic
from tama.art.stage import Stage
from tama.text.ansi import hex_of
from tama.text.colour import mix
from tama.text.safe import clean
from tama.text.spans import wrap
from tama.text.words import tr
from tama.view.card import HEARTS, saying, subtitle
from tama.view.markup import box, document, pixels, placed, text
from tama.view.model import View
from tama.view.pages.health import vitality

WIDTH, HEIGHT = 480, 600
MIDDLE = WIDTH // 2
SCREEN_LEFT, SCREEN_TOP, SCREEN_WIDTH, SCREEN_HEIGHT = 96, 196, 288, 240
STAGE_TOP, STAGE_HEIGHT = 230, 144
FRAME_SECONDS = 0.2
REEL = (("idle", 8), ("eat", 0), ("idle", 2), ("edit", 3), ("commit", 0), ("idle", 2), ("pat", 0))
"""A day in its life: each act and its seconds, or 0 for as long as the act takes."""

_OUTLINE = (
    "M240 48C356 48 452 222 452 368C452 492 358 574 240 574S28 492 28 368C28 222 124 48 240 48Z"
)
_GLASS, _DUSK, _GLOW, _FAINT = "#1f2545", "#46477d", "#fdf6e8", "#555c8c"
_HEART = ".HH.HH. HwHHHHH HHHHHHH .HHHHH. ..HHH.. ...H..."
_STAR = "..S.. ..S.. SSSSS ..S.. ..S.."
_STARS = ((58, 330, 3), (404, 300, 3), (410, 400, 2), (112, 150, 2), (362, 470, 3), (92, 466, 2))


def egg_svg(view: View, stage: Stage) -> str:
    plastic, name = SHELLS[view.settings.shell], view.status.name
    parts = [
        *_shell(view.settings.shell, plastic),
        text(name, (MIDDLE, 136), 32, plastic.ink, room=210, bold=True),
        text(subtitle(view), (MIDDLE, 163), 13, plastic.ink, room=250),
        *_screen(plastic),
        *_top_line(view),
        _life(view, stage),
        *_bottom_lines(view),
        *_buttons(plastic),
    ]
    return document(WIDTH, HEIGHT, f"{name}: {subtitle(view)}", parts)


def _shell(name: str, plastic: Plastic) -> list[str]:
    """The ids carry the colour's name, so that two shells can share a page."""
    star = from_grid(_STAR, {"S": plastic.light})
    return [
        f'<defs><radialGradient id="tama-{name}" cx=".36" cy=".28" r=".85">'
        f'<stop stop-color="{plastic.light}"/><stop offset=".45" stop-color="{plastic.body}"/>'
        f'<stop offset="1" stop-color="{plastic.shade}"/></radialGradient>'
        f'<linearGradient id="tama-sky" x2="0" y2="1"><stop stop-color="{_GLASS}"/>'
        f'<stop offset="1" stop-color="{_DUSK}"/></linearGradient></defs>',
        f'<ellipse cx="{MIDDLE}" cy="578" rx="140" ry="13" opacity=".14"/>',
        f'<circle cx="{MIDDLE}" cy="36" r="22" fill="none" stroke="{plastic.shade}"'
        ' stroke-width="11"/>',
        f'<path d="{_OUTLINE}" fill="url(#tama-{name})" stroke="{plastic.shade}"'
        ' stroke-width="4"/>',
        '<path d="M72 232Q104 138 166 92" fill="none" stroke="#fff" stroke-width="10"'
        ' stroke-linecap="round" stroke-dasharray="118 20" opacity=".45"/>',
        *(pixels(star, x, y, scale) for x, y, scale in _STARS),
    ]


def _screen(plastic: Plastic) -> list[str]:
    def around(margin: int, colour: str, drop: int = 0) -> str:
        corner = SCREEN_LEFT - margin, SCREEN_TOP - margin + drop
        return box(
            *corner, SCREEN_WIDTH + 2 * margin, SCREEN_HEIGHT + 2 * margin, 16 + margin, colour
        )

    return [
        around(13, plastic.shade, 4),
        around(13, plastic.button),
        around(0, _GLASS),
        box(SCREEN_LEFT, STAGE_TOP, SCREEN_WIDTH, STAGE_HEIGHT, 0, "url(#tama-sky)"),
    ]


def _top_line(view: View) -> list[str]:
    """Food on the left, fun on the right, and the level between them over its bar."""
    status, (earned, span), top = view.status, view.xp_progress, SCREEN_TOP + 13
    right = SCREEN_LEFT + SCREEN_WIDTH - 14 - 2 * (8 * HEARTS - 1)
    return [
        pixels(_hearts(status.food, "food"), SCREEN_LEFT + 14, top, 2),
        pixels(_hearts(status.fun, "fun"), right, top, 2),
        text(view.names.level, (MIDDLE, top + 8), 13, _GLOW, room=110, bold=True),
        box(MIDDLE - 36, top + 14, 72, 4, 2, _FAINT),
        box(MIDDLE - 36, top + 14, 72 * earned // span, 4, 2, hex_of("accent")),
    ]


def _hearts(value: int, role: str) -> Picture:
    row: Picture = {}
    for index in range(HEARTS):
        full = value * HEARTS > index * 100
        inks = {"H": hex_of(role), "w": _GLOW} if full else dict.fromkeys("Hw", _FAINT)
        row |= moved(from_grid(_HEART, inks), 8 * index, 0)
    return row


def _life(view: View, stage: Stage) -> str:
    """What never moves is drawn once, which keeps the file small."""
    scale = 4 if view.scene.monitor else 6
    width, height = SCREEN_WIDTH // scale, STAGE_HEIGHT // scale
    frames = [stage.draw(scene, width, height, now) for scene, now in _reel(view.scene)]
    still = {p: pixel for p, pixel in frames[0].items() if all(p in frame for frame in frames)}
    moving = [{p: pixel for p, pixel in frame.items() if still.get(p) != pixel} for frame in frames]
    drawn = svg.picture(still) + svg.animation(moving, FRAME_SECONDS)
    return placed(drawn, SCREEN_LEFT, STAGE_TOP, scale)


def _reel(live: Scene) -> list[tuple[Scene, float]]:
    """The file outlives this minute's nap, so it shows the pet awake, unless it is away or ill."""
    base = Scene(live.look, bugs=live.bugs, monitor=live.monitor, scenery=live.scenery)
    lasting = live.act in ("gone", "vacation", "sick")
    moments: list[tuple[Scene, float]] = []
    for act, seconds in ((live.act, 12),) if lasting else REEL:
        start = len(moments)
        scene = replace(base, act=act, since=start * FRAME_SECONDS)
        frames = round((seconds or seconds_of(act)) / FRAME_SECONDS)
        moments += [(scene, (start + frame) * FRAME_SECONDS) for frame in range(frames)]
    return moments


def _bottom_lines(view: View) -> list[str]:
    top, room = STAGE_TOP + STAGE_HEIGHT, SCREEN_WIDTH - 20
    words = tr("Thinking of leaving for the cloud") if view.status.warning else saying(view)
    lines = wrap(clean(words), 35)[:2]
    footer, colour = view.names.mood if view.status.state == "awake" else view.names.state, "dim"
    if view.status.fitness:
        fact = vitality(view.status.fitness)
        footer, colour = f"{fact.label} {fact.value}", fact.colour
    first = top + (19 if len(lines) > 1 else 26)
    return [
        *(
            text(line, (MIDDLE, first + 16 * index), 12.5, _GLOW, room=room)
            for index, line in enumerate(lines)
        ),
        text(footer, (MIDDLE, top + 53), 11, mix(hex_of(colour), _GLOW, 35), room=room),
    ]


def _buttons(plastic: Plastic) -> list[str]:
    parts = []
    for x, y, label in ((160, 490, tr("feed")), (240, 504, tr("play")), (320, 490, tr("clean"))):
        parts += [
            f'<circle cx="{x}" cy="{y + 4}" r="22" fill="{mix(plastic.shade, "#000000", 15)}"/>',
            f'<circle cx="{x}" cy="{y}" r="21" fill="{plastic.button}"/>',
            f'<ellipse cx="{x - 6}" cy="{y - 9}" rx="8" ry="4" fill="#fff" opacity=".7"/>',
            text(label, (x, y + 42), 12, plastic.ink, room=60, bold=True),
        ]
    return parts
