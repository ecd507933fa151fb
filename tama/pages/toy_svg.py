"""The egg-shaped device as one animated SVG file."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from tama.art import svg
from tama.art.canvas import Picture, from_grid, moved
from tama.art.scene import Scene, seconds_of
from tama.art.shell_colours import SHELLS, Plastic
from tama.art.stage import Stage
from tama.occasions import Act
from tama.pages.card import HEARTS, subtitle
from tama.pages.stats.health import vitality
from tama.pages.svg_document import box, document, pixels, placed, text
from tama.sim.state import MINUTE
from tama.text.ansi import hex_of
from tama.text.colour import mix
from tama.text.safe import clean
from tama.text.spans import cells, wrap
from tama.text.words import tr
from tama.view.model import View
from tama.view.voice import Voice

WIDTH, HEIGHT = 480, 600
MIDDLE = WIDTH // 2
SCREEN_LEFT, SCREEN_TOP, SCREEN_WIDTH, SCREEN_HEIGHT = 96, 196, 288, 240
STAGE_TOP, STAGE_HEIGHT = 230, 144
TEXT_ROOM, LINE_CELLS = 268, 35
FRAME_SECONDS = 0.2
REEL = (
    ("idle", 8, "idle"),
    ("edit", 3, "idle"),
    ("commit", 0, "commit"),
    ("idle", 2, "commit"),
    ("eat", 0, "fed"),
    ("idle", 2, "fed"),
    ("pat", 0, "pat"),
    ("idle", 2, "pat"),
)
"""A day in its life: each act, its seconds (0 for as long as it takes) and what it talks about."""
LASTING = {Act.GONE: "departed", Act.VACATION: "vacation_on", Act.SICK: "call_sick"}
"""States that fill the whole loop, and what it says in them."""

_OUTLINE = (
    "M240 48C356 48 452 222 452 368C452 492 358 574 240 574S28 492 28 368C28 222 124 48 240 48Z"
)
_GLASS, _DUSK, _GLOW, _FAINT = "#1f2545", "#46477d", "#fdf6e8", "#555c8c"
_HEART = ".HH.HH. HwHHHHH HHHHHHH .HHHHH. ..HHH.. ...H..."
_STAR = "..S.. ..S.. SSSSS ..S.. ..S.."
_STARS = ((58, 330, 3), (404, 300, 3), (410, 400, 2), (64, 410, 2), (362, 470, 3), (92, 466, 2))
_NIGHT_SKY = ((22, 16), (58, 52), (104, 28), (150, 8), (196, 58), (232, 30), (268, 66))

Moment = tuple[Scene, str]
"""One frame's scene, and the occasion that the pet talks about during it."""


def egg_svg(view: View, stage: Stage, voice: Voice) -> str:
    plastic, name, reel = SHELLS[view.settings.shell], view.status.name, _reel(view.scene)
    parts = [
        *_shell(view.settings.shell, plastic),
        text(name, (MIDDLE, 136), 32, plastic.ink, room=210, bold=True),
        text(subtitle(view), (MIDDLE, 163), 13, plastic.ink, room=250),
        *_screen(plastic),
        *_top_line(view),
        _life(reel, stage),
        _speech(reel, view, voice),
        _footer(view),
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
        f'<linearGradient id="tama-dusk" x2="0" y2="1"><stop stop-color="{_GLASS}"/>'
        f'<stop offset="1" stop-color="{_DUSK}"/></linearGradient></defs>',
        f'<ellipse cx="{MIDDLE}" cy="578" rx="140" ry="13" opacity=".14"/>',
        f'<circle cx="{MIDDLE}" cy="36" r="22" fill="none" stroke="{plastic.shade}"'
        ' stroke-width="11"/>',
        f'<path d="{_OUTLINE}" fill="url(#tama-{name})" stroke="{plastic.shade}"'
        ' stroke-width="4"/>',
        '<path d="M104 156Q138 104 186 80" fill="none" stroke="#fff" stroke-width="10"'
        ' stroke-linecap="round" stroke-dasharray="76 18" opacity=".45"/>',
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
        box(SCREEN_LEFT, STAGE_TOP, SCREEN_WIDTH, STAGE_HEIGHT, 0, "url(#tama-dusk)"),
        *(box(SCREEN_LEFT + x, STAGE_TOP + y, 2, 2, 0, "#9ea3d6") for x, y in _NIGHT_SKY),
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


def _reel(live: Scene) -> list[Moment]:
    """The file outlives this minute's nap, so it shows the pet awake, unless it is away or ill."""
    base = Scene(
        live.look, bugs=live.bugs, monitor=live.monitor, scenery=live.scenery, season=live.season
    )
    acts: Sequence[tuple[str, int, str]] = REEL
    if live.act in LASTING:
        acts = [(live.act, 12, LASTING[live.act])]
    elif live.look.form == "egg":
        acts = [("idle", 12, "laid")]
    moments: list[Moment] = []
    for act, seconds, occasion in acts:
        scene = replace(base, act=act, since=len(moments) * FRAME_SECONDS)
        moments += [(scene, occasion)] * round((seconds or seconds_of(act)) / FRAME_SECONDS)
    return moments


def _life(reel: list[Moment], stage: Stage) -> str:
    """Each colour loops by itself. Most of them repeat, which keeps the file small."""
    scale = 4 if reel[0][0].monitor else 6
    size = SCREEN_WIDTH // scale, STAGE_HEIGHT // scale
    layers: dict[str, list[Picture]] = defaultdict(lambda: [{} for _ in reel])
    for frame, (scene, _) in enumerate(reel):
        for point, pixel in stage.draw(scene, *size, frame * FRAME_SECONDS).items():
            layers[pixel[0]][frame][point] = pixel
    drawn = (svg.animation(layers[colour], FRAME_SECONDS) for colour in sorted(layers))
    return placed("".join(drawn), SCREEN_LEFT, STAGE_TOP, scale)


def _speech(reel: list[Moment], view: View, voice: Voice) -> str:
    """The warning that it may leave takes the place of all small talk."""
    if view.status.warning:
        return _lines(tr("May leave for the cloud: tama vacation on, tama mode gentle"))
    count = int(view.now) // MINUTE
    said = {occasion: _lines(voice.say(occasion, count)) for _, occasion in reel}
    return svg.flipbook([said[occasion] for _, occasion in reel], FRAME_SECONDS)


def _lines(words: str) -> str:
    """On one line, or on two of about the same length."""
    words, top = clean(words), STAGE_TOP + STAGE_HEIGHT
    if cells(words) <= LINE_CELLS:
        return text(words, (MIDDLE, top + 26), 12.5, _GLOW, room=TEXT_ROOM)
    halves = (wrap(words, room) for room in range(cells(words) // 2, cells(words)))
    lines = next(lines for lines in halves if len(lines) <= 2)
    return "".join(
        text(line, (MIDDLE, top + y), 12.5, _GLOW, room=TEXT_ROOM)
        for line, y in zip(lines, (19, 35), strict=False)
    )


def _footer(view: View) -> str:
    status, names = view.status, view.names
    words, colour = names.state if status.state == "departed" else names.personality, "dim"
    if status.fitness:
        fact = vitality(status.fitness)
        words, colour = f"{fact.label} {fact.value}", fact.colour
    elif status.streak > 1:
        words, colour = tr("{n}-day streak", n=status.streak), "fun"
    at = MIDDLE, STAGE_TOP + STAGE_HEIGHT + 53
    return text(words, at, 11, mix(hex_of(colour), _GLOW, 35), room=TEXT_ROOM)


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
