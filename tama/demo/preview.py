"""One self-contained web page that shows all of a theme, drawn by the terminal's own art code."""

from collections.abc import Iterator
from html import escape

from msgspec.structs import replace

from tama.art import svg
from tama.art.canvas import Picture, size
from tama.art.cells import braille
from tama.art.scene import ACTS, CEREMONIES, ONE_OFFS, POSES, Look, Mini, Monitor, Scene, seconds_of
from tama.art.stage import DROWSY, Stage
from tama.band.hud import hud_row
from tama.content.theme import FACES, Theme
from tama.occasions import Act
from tama.text.ansi import hex_of
from tama.text.colour import readable
from tama.text.spans import Row, Span
from tama.text.words import tr

PAPERS = ("dark", "light")
PET, EGG = Look("", "cat"), Look("egg", "cat")
LABELS = {
    "read": "app.ts",
    "edit": "app.ts",
    "search": "TODO",
    "shell": "npm test",
    "web": "example.com",
    "wave": "my-project",
}
HUD_STATES = ((92, 80, 95), (48, 40, 60), (22, 12, 30), (7, 3, 10))
"""Context, five-hour and seven-day percent left: all well, then past each threshold in turn."""
BIRTH = 1000.0
STYLE = """
body { font: 15px system-ui, sans-serif; margin: 0 auto; max-width: 1160px; padding: 24px;
  background: #2a2d39; color: #e9e9f0 }
h1 { margin: 0 } h2 { margin: 36px 0 12px; font-size: 18px } p { color: #b4b8c8 }
section { display: flex; flex-wrap: wrap; gap: 12px }
figure { margin: 0; max-width: 100% } figcaption { color: #b4b8c8; font-size: 13px; padding: 4px }
.pair { display: flex; flex-wrap: wrap; border-radius: 10px; overflow: hidden; width: fit-content }
.pair > div { padding: 10px; flex: auto; min-width: 0; overflow-x: auto }
.dark { background: #16181f; color: #dfe1ea } .light { background: #fbfaf6; color: #262833 }
svg { display: block; max-width: 100%; height: auto }
pre { margin: 4px 0 0; font: 13px/1.15 "DejaVu Sans Mono", Menlo, Consolas, monospace }
"""


def page(name: str, theme: Theme, stage: Stage) -> str:
    parts = {
        tr("On its way"): _journeys(stage),
        tr("Faces"): _faces(stage),
        tr("Poses and outfits"): _poses(stage),
        tr("Actions and captions"): _acts(stage, theme),
        tr("The HUD"): _huds(theme),
        tr("In braille, as the band draws it"): _in_braille(stage),
        tr("Props"): _props(stage),
    }
    body = "".join(
        f"<h2>{escape(title)}</h2><section>{''.join(figures)}</section>\n"
        for title, figures in parts.items()
    )
    return (
        '<!doctype html>\n<html><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        '<meta http-equiv="Content-Security-Policy"'
        " content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f"<title>{escape(name)}</title><style>{STYLE}</style></head>\n"
        f"<body><h1>{escape(name)}</h1><p>{escape(tr(theme.description))}</p>\n{body}</body></html>\n"
    )


def _journeys(stage: Stage) -> Iterator[str]:
    running = Scene(PET, Act.RUN, BIRTH, minis=(Mini(0),) * 3)
    yield _moving("way", "run", _film(stage, running, 112, 26), 0.1, (112, 26))
    monitor = Monitor("colour", "thriving", 88)
    busy = Scene(PET, Act.IDLE, BIRTH, bugs=2, calling=True, monitor=monitor)
    yield _moving("calling", tr("calling"), _film(stage, busy, 112, 26), 0.1, (112, 26))


def _faces(stage: Stage) -> Iterator[str]:
    for face in FACES:
        yield _portrait(f"face-{face}", face, stage.kit.sprites.pet(PET, face))


def _poses(stage: Stage) -> Iterator[str]:
    for pose in POSES:
        yield _portrait(f"pose-{pose}", pose, stage.kit.sprites.pet(PET, pose=pose))
    outfits = {
        **{form: replace(PET, form=form) for form in stage.kit.sprites.outfits},
        "hat": replace(PET, hat="party"),
        "shiny": replace(PET, shiny=True),
        "wilting": replace(PET, tier="wilting"),
    }
    for name, look in outfits.items():
        yield _portrait(f"look-{name}", name, stage.kit.sprites.pet(look))


def _portrait(key: str, title: str, picture: Picture) -> str:
    return _moving(key, title, [picture], 1, (size(picture)[0], 16))


def _acts(stage: Stage, theme: Theme) -> Iterator[str]:
    for act in ACTS:
        before = (EGG if act == Act.HATCH else PET) if act in CEREMONIES else None
        look = replace(PET, form=stage.kit.sprites.outfits[0]) if act == Act.GROW else PET
        scene = Scene(look, act, BIRTH, before=before, dark=act == Act.SLEEP, scenery=False)
        captions = dict.fromkeys((theme.caption(act, LABELS.get(act, "")), theme.caption(act)))
        rows = [[caption] for caption in captions]
        seconds = 1 if act in DROWSY else 0.1
        yield _moving(f"act-{act}", act, _film(stage, scene, 52, 20), seconds, (52, 20), rows)


def _film(stage: Stage, scene: Scene, width: int, height: int) -> list[Picture]:
    if scene.act in DROWSY:
        moments = [2.0 * step for step in range(6)]
    else:
        ticks = round(10 * seconds_of(scene.act)) if scene.act in ONE_OFFS else 32
        moments = [tick / 10 for tick in range(ticks)]
    return [stage.draw(scene, width, height, BIRTH + moment) for moment in moments]


def _huds(theme: Theme) -> Iterator[str]:
    resets = {"five_hour_resets": 15_960, "seven_day_resets": 273_600}
    gauges = [
        dict(zip(("context", "five_hour", "seven_day"), state, strict=True)) | resets
        for state in HUD_STATES
    ]
    rows = [hud_row(state, theme.hud, 0) for state in gauges]
    yield _figure("", [_text(rows, paper) for paper in PAPERS])


def _in_braille(stage: Stage) -> Iterator[str]:
    for act in (Act.IDLE, Act.READ, Act.EDIT, Act.SHELL, Act.WEB, Act.FAIL):
        rows = braille(stage.draw(Scene(PET, act, pace=0), 56, 16, BIRTH), 28, 4)
        # A browser's space is seldom as wide as its braille.
        rows = [[replace(span, text=span.text.replace(" ", "\u2800")) for span in r] for r in rows]
        yield _figure(act, [_text(rows, paper) for paper in PAPERS])


def _props(stage: Stage) -> Iterator[str]:
    named = {"mini": stage.kit.minis(PET)} | {n: stage.kit.frames(n) for n in stage.kit.names}
    for number, (name, frames) in enumerate(named.items()):
        room = max(frame.width for frame in frames), max(frame.height for frame in frames)
        yield _moving(f"prop-{number}", name, [frame.pixels for frame in frames], 0.3, room)


def _moving(
    key: str,
    title: str,
    frames: list[Picture],
    seconds: float,
    room: tuple[int, int],
    captions: list[Row] | None = None,
) -> str:
    """The animation on dark, and on light a reference to it, which halves the page."""
    width, height = room
    tag = f'<svg viewBox="0 0 {width} {height}" width="{5 * width}" height="{5 * height}">'
    art = (f'<g id="{key}">{svg.animation(frames, seconds)}</g>', f'<use href="#{key}"/>')
    return _figure(
        title,
        [
            f"{tag}{drawn}</svg>{_text(captions, paper) if captions else ''}"
            for drawn, paper in zip(art, PAPERS, strict=True)
        ],
    )


def _figure(title: str, halves: list[str]) -> str:
    pair = "".join(f'<div class="{p}">{half}</div>' for p, half in zip(PAPERS, halves, strict=True))
    return (
        f'<figure><div class="pair">{pair}</div><figcaption>{escape(title)}</figcaption></figure>'
    )


def _text(rows: list[Row], paper: str) -> str:
    lines = ("".join(_span(span, paper) for span in row) + " " for row in rows)
    return "<pre>" + "\n".join(lines) + "</pre>"


def _span(span: Span, paper: str) -> str:
    colour = f"color:{readable(hex_of(span.fg), paper)};" if span.fg else ""
    weight = "font-weight:bold" if span.bold else ""
    return f'<span style="{colour}{weight}">{escape(span.text)}</span>'
