"""The best pixels that Claude Code can pass on to its terminal."""

import os
import re

from msgspec import Struct
from msgspec.structs import replace

from tama.settings import Settings
from tama.terminal import tmux
from tama.text.ansi import Palette
from tama.view.terminals import USUAL_CELL, Terminal, palette_of


class Probed(Struct, tag="terminal"):
    """What the plugin learnt by trying an image. A `refusal` may name the terminal."""

    refusal: str = ""
    cell: tuple[int, int] | None = None


def terminal_of(probed: Probed) -> Terminal:
    """It has a `cell` only if images are drawn."""
    named = re.search(r"XTVERSION (\w+[ (][\d.]+)", probed.refusal)
    terminal = tmux.terminal() or Terminal(named[1] if named else "")
    cell = None if probed.refusal else probed.cell or terminal.cell or USUAL_CELL
    return replace(terminal, cell=cell)


def palette_for(terminal: Terminal, settings: Settings) -> Palette:
    """Claude Code takes true colour, but in tmux it shows only 256."""
    reduced = terminal.tmux and not os.environ.get("CLAUDE_CODE_TMUX_TRUECOLOR")
    environ = {"TERM": "256color"} if reduced else {"COLORTERM": "truecolor"}
    environ["NO_COLOR"] = os.environ.get("NO_COLOR", "")
    palette = palette_of(environ, settings, replace(terminal, cell=None))
    drawn = palette.colours and palette.unicode and settings.pixels not in ("octants", "braille")
    return replace(palette, cell=terminal.cell if drawn else None, forgets=False)
