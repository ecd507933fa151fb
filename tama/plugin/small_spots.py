"""The small places where the pet shows in Claude Code: spinner, hint, status line and toast."""

import os
import re

from msgspec.structs import replace

from tama.band import pieces
from tama.base.errors import TamaError
from tama.base.home import Home
from tama.base.repository import project_of
from tama.hosts import claude
from tama.install import disk
from tama.install.status_line import StatusLine
from tama.statusline.rows import petless_row
from tama.text.ansi import Ink, Palette
from tama.text.safe import clean
from tama.text.spans import Row, plain
from tama.text.words import tr
from tama.view.captions import caption, summons
from tama.view.model import View

_COMMAND = re.compile(r"(?<![/\w.])(?=tama [a-z])", re.ASCII)


def face(view: View) -> str:
    settings = view.settings
    wanted = settings.enabled and settings.spinner and not settings.plain
    return pieces.face(view) if wanted and view.status.state != "departed" else ""


def hint(view: View) -> str:
    if not view.settings.enabled:
        return ""
    if view.status.warning:
        return tr("! {name} may leave → /tama", name=view.status.name)
    if view.callers and not view.need:
        return f"! {plain(summons(view))}"
    return f"{view.status.name} ! {view.need.word} → /tama {view.need.command}" if view.need else ""


def toast(before: View | None, view: View) -> str:
    """For an egg that this session has not seen yet, and when it hatches."""
    pet, was = view.status, before.status if before else None
    if not view.settings.enabled or pet.state == "departed":
        return ""
    if not was or was.id != pet.id:
        return tr("You have an egg! Type /tama to meet it.") if pet.stage == "egg" else ""
    if was.stage == "egg" and pet.stage != "egg":
        return tr("{name} has hatched! Type /tama to say hello.", name=pet.name)
    return ""


def slashed(row: Row, view: View) -> Row:
    """Typed as the band spells it, a command that it suggests would go to the model."""
    if not any("tama " in span.text for span in row):
        return row
    theirs = caption(view)  # The agent may be running tama itself.
    return [s if s in theirs else replace(s, text=_COMMAND.sub("/", s.text)) for s in row]


def beside_the_band(view: View, cwd: str, palette: Palette) -> str:
    """What is left of the status line while the band shows the pet."""
    project, branch = project_of(cwd, os.path.expanduser("~"))
    place = (clean(project), clean(branch)) if view.settings.labels != "off" else ("", "")
    return Ink(palette).row(petless_row(view, place))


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
