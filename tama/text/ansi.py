"""Styled text into escape sequences: roles become colours, as many as the terminal has."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from tama.text.ascii import narrowed, to_ascii
from tama.text.colour import colour_of_256, legible_on, nearest_of_16, nearest_of_256, readable, rgb
from tama.text.spans import Span

ROLES = {
    "dim": "#8b909c",
    "accent": "#f2788f",
    "good": "#43b877",
    "warning": "#d99a1e",
    "bad": "#ec5858",
    "info": "#4f9fe8",
    "magic": "#a883f0",
    "food": "#f06a6a",
    "fun": "#e59b2c",
}
TRUE_COLOUR = 1 << 24


class Palette(Struct, frozen=True):
    """What a terminal can show. `paper` is `dark`, `light`, or `auto` when nobody knows."""

    colours: int = TRUE_COLOUR
    paper: str = "auto"
    unicode: bool = True
    wide: bool = False
    """Characters of ambiguous width take two cells, so narrow ones stand in for them."""
    octants: bool = False
    cell: tuple[int, int] | None = None
    """The width and height of a cell, if the terminal draws real pixels."""
    forgets: bool = False
    """The terminal drops its older images, so whatever is seldom redrawn should be characters."""


def colours_of(environ: Mapping[str, str]) -> int:
    """How many colours the environment promises."""
    term = environ.get("TERM", "")
    if environ.get("NO_COLOR") or term in ("dumb", "vt100", "vt220"):
        return 0
    if environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in environ:
        return TRUE_COLOUR
    return 256 if "256" in term or term in ("xterm-kitty", "alacritty", "foot") else 16


def hex_of(colour: str) -> str:
    return ROLES.get(colour, colour)


def as_shown(colour: str, palette: Palette) -> str:
    """What the colour becomes in a cell, for real pixels that must match it."""
    return colour_of_256(nearest_of_256(colour)) if palette.colours == 256 else colour


def ink_on_paper(colour: str, palette: Palette, *, bold: bool = False) -> str:
    """For the terminal's own background. Thin strokes need more contrast than solid art does."""
    if (bold or colour in ROLES) and palette.paper != "auto":
        return legible_on(hex_of(colour), palette.paper, of_256=palette.colours == 256)
    return readable(hex_of(colour), palette.paper)


def _code(colour: str, colours: int, base: int) -> str:
    if colours == TRUE_COLOUR:
        return "{};2;{};{};{}".format(base + 8, *rgb(colour))
    if colours == 256:
        return f"{base + 8};5;{nearest_of_256(colour)}"
    index = nearest_of_16(colour)
    return str(base + index if index < 8 else base + 52 + index)


class Ink:
    """Writes rows for one palette, and remembers each style's escape sequence."""

    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self._sequences: dict[tuple[str, str, bool], str] = {}

    def row(self, row: Iterable[Span]) -> str:
        parts, current = [], ""
        for span in row:
            style = (span.fg, span.bg, span.bold)
            if (wanted := self._sequences.get(style)) is None:
                wanted = self._sequences[style] = self._sequence(*style)
            if wanted != current and span.text:
                parts.append(wanted or "\x1b[0m")
                current = wanted
            parts.append(span.text)
        text = "".join(parts) + ("\x1b[0m" if current else "")
        if not self.palette.unicode:
            return to_ascii(text)
        return narrowed(text) if self.palette.wide else text

    def _sequence(self, fg: str, bg: str, bold: bool) -> str:
        colours = self.palette.colours
        codes = ["1"] if bold and colours else []
        if fg.isdecimal():  # An exact one of the 256, which is how kitty names an image.
            codes.append(f"38;5;{fg}")
        elif fg and colours:
            ink = hex_of(fg) if bg else ink_on_paper(fg, self.palette, bold=bold)
            codes.append(_code(ink, colours, 30))
        if bg and colours:
            codes.append(_code(hex_of(bg), colours, 40))
        return f"\x1b[0;{';'.join(codes)}m" if codes else ""
