"""One look, ready to strike any pose: its body, colours, clothes and effects put together."""

from functools import cached_property

from tama.art import colouring, costume, figure, glow, poses
from tama.art.canvas import Picture, from_grid, moved, size
from tama.art.faces import face_on
from tama.art.figure import HEIGHT, WIDTH, Box, Rows
from tama.art.scene import Look
from tama.content.species import EYE, SCREEN, Body, Cast, Form, Palette, Part

_TIRED = ("wilting", "dormant")
_WOBBLE = (0, 1, 0, -1)
_AURA_MARGIN = 2
_WIDEST = WIDTH + 2 * _AURA_MARGIN
_CRACK = "c"


class Puppet:
    def __init__(
        self,
        cast: Cast,
        look: Look,
        form: Form,
        body: Body,
        hat: Part | None,
        eye_inks: Palette,
        *,
        dyed: bool,
    ) -> None:
        """The body has been through `anatomy.prepared`."""
        self._cast, self._look, self._rows = cast, look, body.grid.split()
        tint = cast.colours[look.colour].colour if look.colour in cast.colours else ""
        coat = colouring.coat_colours(body, tint, shiny=look.shiny) if dyed else body.palette
        self._skin = {SCREEN: cast.palette["s"], _CRACK: cast.palette[_CRACK]} | coat
        self._eye_inks = coat | eye_inks
        self._fur = body.coat[0]
        self._wardrobe = colouring.clothes(cast.palette, tint, coat[self._fur])
        self._hat = hat
        self._form, parts = form, form.costume.values()
        self._garments = [part for part in parts if not (self._hat and part.at == "hat")]
        self._margin = _AURA_MARGIN if look.aura else 0

    def draw(self, face: str, pose: str, tick: int, flip: bool) -> Picture:
        look, rows = self._look, self._posed(pose, tick)
        if look.tier in _TIRED and face in ("open", "left", "right"):
            face = "droopy"
        elif flip:
            face = {"left": "right", "right": "left"}.get(face, face)
        picture = self._dressed(rows, face)
        if self._form.flickers:
            _, brow, _, depth = figure.face_box(rows)
            eye_rows = range(HEIGHT - len(rows) + brow, HEIGHT - len(rows) + brow + depth)
            picture = glow.flickering(picture, eye_rows, tick)
        picture = moved(picture, self._margin, 0)
        picture = (glow.aura(picture, tick) if look.aura else {}) | self._badge | picture
        if look.shiny:
            picture = glow.sparkling(picture, self._extra("sparkle"), tick)
        picture = colouring.at_tier(picture, look.tier)
        picture = self._mirrored(picture, rows) if flip else picture
        screen = None if look.tier else self.screen(pose, flip)
        return self._with_prompt(picture, screen) if screen else picture

    def plain(self, pose: str) -> Picture:
        """Only the body and its own open eyes, at the origin."""
        rows = poses.posed(self._rows, pose, HEIGHT)
        return face_on(
            figure.painted(rows, self._skin, self._fur), rows, "open", {}, self._eye_inks
        )

    def screen(self, pose: str, flip: bool) -> Box | None:
        rows = self._posed(pose, 0)
        glass = dict.fromkeys(figure.points(rows, SCREEN), (self._skin[SCREEN], False))
        glass = moved(glass, self._margin, HEIGHT - len(rows))
        return figure.box_of(self._mirrored(glass, rows) if flip else glass) if glass else None

    def _posed(self, pose: str, tick: int) -> Rows:
        look, rows = self._look, self._rows
        if look.form == "egg":
            cracks = self._cast.extras.get(f"crack{look.cracks}", "").split()
            cracked = set(figure.points(rows)).intersection(figure.points(cracks))
            rows = poses.leaning(figure.marked(rows, cracked, _CRACK), _WOBBLE[tick])
        elif look.tier in _TIRED and pose not in ("slump", "squash"):
            rows = poses.posed(rows, "slump", HEIGHT)
        rows = poses.posed(rows, pose, figure.tallest(rows, self._hat.grid if self._hat else ""))
        return costume.with_room(rows, self._garments)

    def _dressed(self, rows: Rows, face: str) -> Picture:
        """Body, face and clothes, moved down to stand on the ground."""
        body = figure.painted(rows, self._skin, self._fur)
        body = costume.dressed(body, rows, self._garments, self._wardrobe | self._form.palette)
        worn = self._hat_on(rows)
        if face == "sweating" and figure.eyes(rows):
            worn |= self._sweat_on(rows)
        for place in figure.points(rows, EYE):
            worn.pop(place, None)
        picture = face_on(body, rows, face, self._cast.faces, self._eye_inks) | worn
        drop = HEIGHT - len(rows)
        return {
            (x, y + drop): pixel
            for (x, y), pixel in picture.items()
            if 0 <= x < len(rows[0]) and 0 <= y + drop < HEIGHT
        }

    def _with_prompt(self, picture: Picture, screen: Box) -> Picture:
        """A pet with a screen in its body shows a shell prompt there, until it has a heartbeat."""
        prompt, glass = moved(self._extra("prompt"), *screen[:2]), (self._skin[SCREEN], False)
        return picture | {
            place: ink for place, ink in prompt.items() if picture.get(place) == glass
        }

    def _hat_on(self, rows: Rows) -> Picture:
        """The hat sits on a flat head and sinks onto a round one, or lower if it would not fit."""
        if not self._hat:
            return {}
        hat, (x, y) = self._part(self._hat), figure.crown(rows)
        across, tall = size(hat)
        flat = "." not in (figure.at(rows, x + side * (across // 2 + 1), y) for side in (-1, 1))
        under_the_brim = max(y if flat else y + 1, len(rows) + tall - HEIGHT)
        return _centred(hat, x, min(under_the_brim, figure.face_box(rows)[1]) - tall)

    def _sweat_on(self, rows: Rows) -> Picture:
        """In braille the drop is dots beside the head, and a gap on it."""
        left, brow, span, _ = figure.face_box(rows)
        sweat = self._extra("sweat")
        across, down = size(sweat)
        top = max(brow - down, len(rows) - HEIGHT)
        sweat = moved(sweat, max(0, min(left + span + 1, len(rows[0]) - across)), top)
        return {place: (ink, figure.at(rows, *place) == ".") for place, (ink, _) in sweat.items()}

    @cached_property
    def _badge(self) -> Picture:
        """The emblem of the pet's path. It floats beside the pet, and does not move with it."""
        path = self._cast.paths.get(self._look.path)
        if not path:
            return {}
        badge, rows = self._part(path), costume.with_room(self._rows, self._garments)
        standing = moved(self._dressed(rows, "open"), self._margin, 0)
        return moved(badge, *glow.clear_spot(standing, badge, _WIDEST, right=True))

    def _mirrored(self, picture: Picture, rows: Rows) -> Picture:
        width = max(len(rows[0]) + 2 * self._margin, size(self._badge)[0])
        return {(width - 1 - x, y): pixel for (x, y), pixel in picture.items() if x < width}

    def _part(self, part: Part) -> Picture:
        return from_grid(part.grid, self._wardrobe | part.palette)

    def _extra(self, name: str) -> Picture:
        return from_grid(self._cast.extras[name], self._wardrobe)


def _centred(part: Picture, x: int, top: int) -> Picture:
    return moved(part, x - size(part)[0] // 2, top)
