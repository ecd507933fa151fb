"""The small places where the pet shows in Claude Code, and the desktop app's device."""

from msgspec import Struct

from tama.app import App
from tama.art.stage import Stage
from tama.band import pieces
from tama.band.layout import HINTS
from tama.band.line import one_line
from tama.errors import TamaError
from tama.home import Home
from tama.hosts import claude
from tama.hosts.setup import disk
from tama.hosts.setup.status_line import StatusLine
from tama.surface import CARE_KEYS
from tama.terminal.pane.drawing import styled
from tama.text.ansi import Palette
from tama.text.spans import Span, plain
from tama.text.words import tr
from tama.view.model import View
from tama.view.voice import Voice

LINE_COLUMNS = 80


class Button(Struct, frozen=True):
    label: str
    command: str


class Egg(Struct, frozen=True):
    svg: str
    alt: str
    buttons: list[Button]


def face(view: View, palette: Palette) -> str:
    wanted = view.settings.enabled and view.settings.spinner and not view.settings.plain
    return _text(pieces.face(view), palette) if wanted else ""


def hint(view: View, palette: Palette) -> str:
    if not view.settings.enabled:
        return ""
    if view.status.warning:
        return _text(f"! {view.status.warning}", palette)
    if not view.need:
        return ""
    return _text(f"{view.status.name} ! {view.need.word} → /tama {view.need.command}", palette)


def toast(before: View | None, view: View) -> str:
    """For an egg that this session has not seen yet, and when it hatches."""
    pet, was = view.status, before and before.status
    if not view.settings.enabled or pet.state == "departed":
        return ""
    if pet.stage == "egg" and (not was or was.id != pet.id):
        return tr("You have an egg! Type /tama to meet it.")
    if was and was.id == pet.id and was.stage == "egg" and pet.stage != "egg":
        return tr("{name} has hatched! Type /tama to say hello.", name=pet.name)
    return ""


def band_wanted(view: View, home: Home) -> bool:
    """Not when the status line, a few rows below, shows the very same band."""
    settings = view.settings
    if not settings.enabled or settings.band == "off":
        return False
    if settings.statusline != "band":
        return True
    path = claude.HOST.hooks_path()
    try:
        return not StatusLine(path, home).holds_tama(disk.read_text(path))
    except (TamaError, OSError):
        return True


def egg(app: App, view: View, stage: Stage) -> Egg:
    from tama.view.egg import egg_svg

    buttons = []
    for key, kind in CARE_KEYS.items():
        label = tr(HINTS[key])
        if kind == "play":
            buttons += [Button(f"← {label}", "play left"), Button(f"{label} →", "play right")]
        else:
            buttons.append(Button(label, kind))
    svg = egg_svg(view, stage, Voice(app.present(), app.library, app.settings))
    return Egg(svg, plain(one_line(view, LINE_COLUMNS)), buttons)


def _text(text: str, palette: Palette) -> str:
    return styled(Span(text), palette)[0]
