"""Eyes. They are always unlit, so in braille they are holes in a lit face."""

from tama.art import figure
from tama.art.canvas import Picture, from_grid, moved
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
        skin = next(body[place][0] for place in figure.inside(box) if place in body)
        palette = inks | {"k": inks.get(EYE) or inks["w" if brightness(skin) < _DARK_SKIN else "k"]}
        grid = grids.get(face) or grids.get("open")
        eye = _on_the_lid(grid, palette, box) if grid else _open_eye(box, skin, palette)
        # Open eyes both catch the light on one side; an expression is symmetrical.
        if face in grids and face not in ("open", *_GLANCES) and 2 * index >= len(boxes):
            eye = {(2 * box[0] + box[2] - 1 - x, y): pixel for (x, y), pixel in eye.items()}
        eye = _kept_inside(eye, 0 if face in grids else _GLANCES.get(face, 0), body)
        drawn |= {place: (colour, False) for place, (colour, _) in eye.items() if place in body}
    return drawn


def _open_eye(box: Box, skin: str, inks: Palette) -> Picture:
    """A tall eye has a glint and an iris. A glint would only notch a small eye in a pale face."""
    left, top, width, height = box
    colours = dict.fromkeys(figure.inside(box), inks["k"])
    if height > 2:
        iris = mix(inks["k"], inks["i"], 45)
        colours |= dict.fromkeys(figure.inside((left, top + height - 1, width, 1)), iris)
    if min(width, height) > 1 and (height > 2 or brightness(skin) < _PALE_SKIN):
        colours[left, top] = inks["w"]
    return {place: (colour, False) for place, colour in colours.items()}


def _on_the_lid(grid: str, inks: Palette, box: Box) -> Picture:
    """An eye rests near the lower lid, and overflows upward and away from the nose."""
    left, top, width, height = box
    rows = grid.split()
    down = max(-1, height - max(len(rows), height - 1))
    return moved(from_grid(grid, inks), left + (width - len(rows[0])) // 2, top + down)


def _kept_inside(eye: Picture, glance: int, body: Picture) -> Picture:
    """Move the eye to glance sideways, unless it would then break the outline of the head."""

    def notches(shift: int) -> int:
        return sum((x + shift + side, y) not in body for x, y in eye for side in (-1, 1))

    return moved(eye, min((glance, 0, 1, -1), key=notches), 0)
