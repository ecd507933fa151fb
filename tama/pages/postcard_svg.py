"""A postcard to send: the picture, where and when it was, and what the pet wrote."""

from tama.art.canvas import Picture
from tama.content.atlas import POSTCARD
from tama.pages import svg_document as svg
from tama.text.spans import wrap

_SCALE, _BORDER, _LINE, _COLUMNS = 10, 20, 24, 58
_CARD, _EDGE, _INK, _FAINT = "#fffaf0", "#e2d6bf", "#3a3345", "#7d7488"


def postcard_svg(picture: Picture, title: str, story: str, signature: str) -> str:
    """`picture` is from `art.world.postcard`. The card grows downward to hold a long story."""
    across, down = (pixels * _SCALE for pixels in POSTCARD)
    lines = wrap(story, _COLUMNS)
    top = _BORDER + down + 38
    foot = top + 8 + _LINE * (len(lines) + 1)
    width, height = across + 2 * _BORDER, foot + _BORDER
    written = [
        svg.text(line, (_BORDER, top + 6 + _LINE * row), 16, _INK, room=across, anchor="start")
        for row, line in enumerate(lines, 1)
    ]
    parts = [
        svg.box(0, 0, width, height, 12, _EDGE),
        svg.box(2, 2, width - 4, height - 4, 10, _CARD),
        svg.pixels(picture, _BORDER, _BORDER, _SCALE),
        svg.text(title, (_BORDER, top), 24, _INK, room=across, anchor="start", bold=True),
        *written,
        svg.text(signature, (width - _BORDER, foot), 15, _FAINT, room=across, anchor="end"),
    ]
    return svg.document(width, height, title, parts)
