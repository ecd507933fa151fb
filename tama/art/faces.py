"""Eyes. They are always unlit, so in braille they are holes in a lit face."""

from tama.art import figure
from tama.art.canvas import Picture, from_grid, moved, size
from tama.art.figure import Box, Rows
from tama.content.species import EYE, Palette
from tama.text.colour import brightness, mix

_GLANCES = {"left": -1, "right": 1}
_PALE_SKIN, _DARK_SKIN = 215, 80


def face_on(body: Picture, rows: Rows, face: str, grids: dict[str, str], inks: Palette) -> Picture:
    """The body with this face. A face without a grid has the open eyes, perhaps glancing."""
    drawn = dict(body)
    boxes = figure.eyes(rows)
    for index, box in enumerate(boxes):
        skin = body[box[:2]][0]
        palette = inks | {"k": inks.get(EYE) or inks["w" if brightness(skin) < _DARK_SKIN else "k"]}
        grid = grids.get(face) or grids.get("open")
        eye = from_grid(grid, palette) if grid else _open_eye(box, skin, palette)
        eye = moved(eye, *_corner(eye, box, grid))
        # Open eyes both catch the light on one side; an expression is symmetrical.
        if face in grids and face not in ("open", *_GLANCES) and 2 * index >= len(boxes):
            eye = {(2 * box[0] + box[2] - 1 - x, y): pixel for (x, y), pixel in eye.items()}
        if face not in grids:
            eye = moved(eye, _GLANCES.get(face, 0), 0)
        drawn |= {place: (colour, False) for place, (colour, _) in eye.items() if place in body}
    return drawn


def _open_eye(box: Box, skin: str, inks: Palette) -> Picture:
    """A tall eye has a glint and an iris. A glint would only notch a small eye in a pale face."""
    _, _, width, height = box
    dark = inks["k"]
    colours = dict.fromkeys(figure.inside((0, 0, width, height)), dark)
    if height > 2:
        colours |= {(x, height - 1): mix(dark, inks["i"], 45) for x in range(width)}
    if min(width, height) > 1 and (height > 2 or brightness(skin) < _PALE_SKIN):
        colours[0, 0] = inks["w"]
    return {place: (colour, False) for place, colour in colours.items()}


def _corner(eye: Picture, box: Box, grid: str | None) -> tuple[int, int]:
    """An eye rests on the lower lid, and overflows upward and away from the nose."""
    left, top, width, height = box
    across, down = (len(grid.split()[0]), len(grid.split())) if grid else size(eye)
    return left + (width - across) // 2, max(top - 1, top + height - max(down, height - 1))
