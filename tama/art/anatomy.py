"""Make any grid ready to animate: find the eyes that its author drew, or give it some."""

from itertools import combinations

from msgspec.structs import replace

from tama.art import figure
from tama.art.canvas import Point
from tama.art.figure import Box, Rows
from tama.content.species import EYE, MARKERS, Body, Palette
from tama.text.colour import brightness

_CONTRAST, _WHITE = 70, 225
_LARGEST_DRAWN_EYE = 3
_EYE_LAYOUTS = ((2, 2, 3), (2, 2, 2), (1, 2, 3), (1, 2, 2), (1, 1, 2), (1, 1, 1))
"""Width, height and gap of a pair of eyes, the roomiest first."""


def prepared(body: Body, *, faceless: bool = False) -> Body:
    """The body, trimmed, with its coat named and its eyes marked.

    Eyes that were drawn in a colour leave it in the palette, under the eye's marker.
    """
    body = _with_markers_free(body)
    rows, palette = figure.trimmed(body.grid.split()), body.palette
    coat = body.coat or figure.commonest("".join(rows))
    if not faceless and EYE not in body.grid:
        drawn = _drawn_eyes(rows, palette, coat[0])
        if ink := figure.commonest(figure.at(rows, *place) for place in _within(drawn)):
            palette = palette | {EYE: palette[ink]}
        eyes = [_with_its_white(rows, palette, box) for box in drawn] or _new_eyes(rows)
        rows = figure.marked(rows, _within(eyes), EYE)
    return replace(body, grid="\n".join(rows), palette=palette, coat=coat)


def _within(boxes: list[Box]) -> list[Point]:
    return [place for box in boxes for place in figure.inside(box)]


def _with_markers_free(body: Body) -> Body:
    """Some characters mark a place, such as an eye. Rename any colour that uses one of them."""
    taken = [marker for marker in MARKERS if marker in body.palette]
    names = {ord(marker): 0xE000 + ord(marker) for marker in taken}
    return replace(
        body,
        grid=body.grid.translate(names),
        palette={letter.translate(names): colour for letter, colour in body.palette.items()},
        coat=body.coat.translate(names),
        accent=body.accent.translate(names),
    )


def _drawn_eyes(rows: Rows, palette: Palette, coat: str) -> list[Box]:
    """Guess the eyes: two similar spots side by side, or one dark spot in a face in profile."""

    def level(letter: str) -> int:
        return 0 if letter == "." or letter.islower() else brightness(palette[letter])

    fur = brightness(palette[coat])
    letters = [
        letter
        for letter in (".", *palette)
        if letter != coat and (not level(letter) or abs(level(letter) - fur) >= _CONTRAST)
    ]
    spots = {letter: _spots(rows, letter) for letter in sorted(letters, key=level)}
    for boxes in spots.values():
        for one, other in combinations(boxes, 2):
            if one[1:] == other[1:]:
                return [one, other]
    return [box for letter, boxes in spots.items() if level(letter) < fur for box in boxes][:1]


def _with_its_white(rows: Rows, palette: Palette, pupil: Box) -> Box:
    """Add the white or glint next to a pupil to the eye, so that a blink covers it too."""
    touching = {near for place in figure.inside(pupil) for near in figure.around(*place)}
    whites = [
        box
        for letter, colour in palette.items()
        if brightness(colour) > _WHITE
        for box in _spots(rows, letter)
        if touching.intersection(figure.inside(box))
    ]
    return figure.box_of(_within([pupil, *whites]))


def _spots(rows: Rows, letter: str) -> list[Box]:
    """Small patches that the body surrounds, the highest first."""
    spots = [
        figure.box_of(patch)
        for patch in figure.patches(figure.points(rows, letter))
        if all(
            near in patch or figure.at(rows, *near) != "."
            for place in patch
            for near in figure.around(*place)
        )
    ]
    small = [box for box in spots if max(box[2:]) <= _LARGEST_DRAWN_EYE]
    return sorted((box for box in small if box[1] < len(rows) * 3 // 4), key=lambda box: box[1])


def _new_eyes(rows: Rows) -> list[Box]:
    """Place two eyes with skin all round them, near the middle of the upper body."""
    body = set(figure.points(rows))

    def astray(place: Point, width: int = 1) -> tuple[int, Point]:
        x, y = place
        return abs(2 * x + width - len(rows[0])) + 2 * abs(y - len(rows) // 3), place

    for width, height, gap in _EYE_LAYOUTS:
        span = 2 * width + gap
        fits = [
            astray((x, y), span)
            for x, y in body
            if body.issuperset(figure.inside((x - 1, y - 1, span + 2, height + 2)))
        ]
        if fits:
            x, y = min(fits)[1]
            return [(x, y, width, height), (x + width + gap, y, width, height)]
    return [(*min(body, key=astray), 1, 1)]
