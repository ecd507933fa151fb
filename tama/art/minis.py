"""Shrink a body to a mini, for a species that has not drawn its own."""

from tama.art import figure
from tama.art.figure import Rows
from tama.content.species import EYE

_WIDTH, _HEIGHT = 7, 6


def shrunk(rows: Rows, fur: str) -> Rows:
    """Each pixel takes the main colour of a block of the body. Eyes would vanish, so add them."""
    width, height = len(rows[0]), len(rows)
    across, down = min(_WIDTH, width), min(_HEIGHT, height)
    blocks: dict[tuple[int, int], str] = {}
    for x, y in figure.inside((0, 0, width, height)):
        place = (2 * x + 1) * across // (2 * width), (2 * y + 1) * down // (2 * height)
        blocks[place] = blocks.get(place, "") + rows[y][x]
    fullest = max(_filled(block) for block in blocks.values())
    letters = {
        place: figure.commonest(block) or fur if 2 * _filled(block) >= fullest else "."
        for place, block in blocks.items()
    }
    small = ["".join(letters[x, y] for x in range(across)) for y in range(down)]
    left, top, span, tall = figure.face_box(rows)
    x, y = (2 * left + span) * across // (2 * width), (2 * top + tall) * down // (2 * height)
    eyes = [(x - 1, y), (x + 1, y)] if len(figure.eyes(rows)) > 1 else [(x, y)]
    return figure.marked(small, eyes, EYE)


def _filled(block: str) -> float:
    return 1 - block.count(".") / len(block)
