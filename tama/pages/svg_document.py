"""The pieces of an SVG document: one file, with no script and no font to fetch."""

from html import escape

from tama.art import svg
from tama.art.canvas import Picture
from tama.text.safe import clean
from tama.text.spans import cells

CELL = 0.61
"""The width of a monospaced character in ems, with a little to spare."""
_FONTS = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))


def document(width: int, height: int, title: str, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}">\n'
        f"<title>{_escaped(title)}</title>\n" + "\n".join(filter(None, parts)) + "\n</svg>\n"
    )


def text(
    words: str,
    at: tuple[float, float],
    size: float,
    colour: str,
    *,
    room: float,
    anchor: str = "middle",
    bold: bool = False,
) -> str:
    """One line, in smaller letters if it would not fit its room."""
    size = min(size, room / (CELL * max(1, cells(clean(words)))))
    weight = ' font-weight="bold"' if bold else ""
    return (
        f'<text x="{at[0]:g}" y="{at[1]:g}" font-size="{size:.3g}" fill="{colour}"'
        f' text-anchor="{anchor}"{weight}>{_escaped(words)}</text>'
    )


def box(x: float, y: float, width: float, height: float, radius: float, colour: str) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}"'
        f' fill="{colour}"/>'
    )


def placed(fragment: str, x: float, y: float, scale: float) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{fragment}</g>'


def pixels(picture: Picture, x: float, y: float, scale: float) -> str:
    return placed(svg.picture(picture), x, y, scale)


def _escaped(words: str) -> str:
    return escape(clean(words).translate(_NOT_XML))
