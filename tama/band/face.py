"""The pet's own face, for where it has only one line."""

from collections import Counter

from tama.art.acts.kit import bounds
from tama.art.canvas import Picture, moved
from tama.art.painting import Painting
from tama.art.stage import Stage
from tama.art.viewport import viewport
from tama.band import pieces
from tama.text.ansi import Palette
from tama.text.colour import brightness
from tama.text.spans import Row, Span
from tama.view.model import View

CELLS = 5
_HEAD = (16, 8)
"""The pixels that hold a face, from the brow to the chin."""
_DARK_EYES, _PALE_EYES = "#1a1626", "#fffaf2"


def drawn(view: View, stage: Stage, palette: Palette) -> Row:
    """Its head in real pixels, or else its characters on the colour of its coat."""
    sprites, look = stage.kit.sprites, view.scene.look
    if palette.cell:
        port = viewport(palette, CELLS, 1, _HEAD)
        if likeness := sprites.likeness(look):
            painting = likeness.painting(look, pieces.expression(view), "stand", False)
            return port.show(_head_of(painting, port.size))[0]
        pet, blinking = sprites.pet(look), sprites.pet(look, "blink")
        eyes = {point: pixel for point, pixel in pet.items() if blinking.get(point) != pixel}
        return port.show(
            _centred(sprites.pet(look, pieces.expression(view)), eyes or pet, *port.size)
        )[0]
    text = pieces.face(view)
    coat = Counter(colour for colour, _ in sprites.pet(look).values()).most_common(1)[0][0]
    ink = _DARK_EYES if brightness(coat) > 110 else _PALE_EYES
    return [
        Span(text[0], coat, bold=True),
        Span(text[1:-1], ink, coat),
        Span(text[-1], coat, bold=True),
    ]


def _head_of(painting: Painting, size: tuple[int, int]) -> Painting:
    """Nothing marks a painted pet's eyes. They are seldom at its very top, or below its middle."""
    left, top, across, down = painting.box
    return painting.moved((size[0] - across) // 2 - left, -top - max(0, down - size[1]) // 5)


def _centred(pet: Picture, eyes: Picture, width: int, height: int) -> Picture:
    """All of the pet if it fits, and otherwise the lines around its eyes."""
    left, top, across, down = bounds(pet)
    x, y, wide, deep = bounds(eyes)
    highest = max(top, min(y + (deep - height - 1) // 2, top + down - height))
    middle = left + across // 2 if across <= width else x + wide // 2
    return moved(pet, width // 2 - middle, -highest)
