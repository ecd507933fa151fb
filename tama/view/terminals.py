"""What a terminal can show, from its environment, its own answers and the settings."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from tama.settings import Settings
from tama.text.ansi import Palette, colours_of
from tama.text.colour import brightness

_SINCE: dict[str, dict[str, tuple[int, ...]]] = {
    "kitty": {"kitty": (0, 28), "ghostty": (1, 0)},
    "octants": {"kitty": (0, 40), "ghostty": (1, 2), "foot": (1, 20), "vte": (7800,)},
}
"""No question reveals placeholders or octants, so they go by name and first version."""
_FAULTY_SIXEL = ("zellij", "tmux")
"""These claim sixel whether or not the terminal around them has it."""
USUAL_CELL = (10, 20)
"""For a terminal that is told to draw pixels, but does not say how large its cells are."""


class Terminal(Struct, frozen=True):
    """What a terminal has said of itself. One that was not asked has said nothing."""

    name: str = ""
    """With its version, as in `kitty(0.41.1)`. In tmux, that of the terminal around it."""
    sixel: bool = False
    cell: tuple[int, int] | None = None
    background: str = ""
    wide: bool = False
    """It gives two cells to characters of ambiguous width, such as ♥ and ─."""
    tmux: str = ""
    """Empty outside tmux. Inside, it changes when another window attaches to the session."""
    dated: bool = False
    """A tmux before 3.4 drops what its system is too old to know, such as octants."""


def palette_of(
    environ: Mapping[str, str],
    settings: Settings,
    terminal: Terminal | None = None,
    *,
    has_unicode: bool = True,
) -> Palette:
    """Without a `terminal`, the text goes through another program, which passes on no pixels."""
    asked, terminal = terminal is not None, terminal or Terminal()
    colours, paper, glyphs = colours_of(environ), settings.background, settings.glyphs
    if paper == "auto" and terminal.background:
        paper = "light" if brightness(terminal.background) > 128 else "dark"
    unicode = has_unicode and has_fonts(environ) if glyphs == "auto" else glyphs == "unicode"
    if not (colours and unicode):
        return Palette(colours, paper, unicode, wide=terminal.wide)
    chosen = settings.pixels
    known = _has("octants", terminal.name) and not terminal.dated
    octants = chosen == "octants" or (chosen != "braille" and known)
    palette = Palette(colours, paper, unicode, terminal.wide, octants)
    if not (asked and (graphics := graphics_of(terminal, settings))):
        return palette
    return replace(
        palette,
        colours=max(colours, 256),  # Whatever its TERM says.
        cell=terminal.cell or USUAL_CELL,
        forgets=graphics == "sixel" and bool(terminal.tmux),
    )


def graphics_of(terminal: Terminal, settings: Settings) -> str:
    """`kitty` or `sixel`, or nothing where pictures are made of characters."""
    if settings.pixels != "auto":
        return settings.pixels if settings.pixels in ("kitty", "sixel") else ""
    if not terminal.cell:
        return ""
    if _has("kitty", terminal.name):
        return "kitty"
    # In tmux, what is clear in a sixel turns black, so the background has to be painted in.
    trusted = not terminal.name.lower().startswith(_FAULTY_SIXEL)
    return "sixel" * (terminal.sixel and trusted and bool(terminal.background or not terminal.tmux))


def has_fonts(environ: Mapping[str, str]) -> bool:
    """Linux's console speaks UTF-8, but has no braille, emoji or Chinese to show."""
    return environ.get("TERM") != "linux"


def _has(feature: str, name: str) -> bool:
    found = re.match(r"([a-z]+)[ (](\d[\d.]*)", name.lower())
    if not found or found[1] not in _SINCE[feature]:
        return False
    return tuple(map(int, re.findall(r"\d+", found[2]))) >= _SINCE[feature][found[1]]
