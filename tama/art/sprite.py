"""Compose a pet from its parts: body, growth, pose, colours, face, clothes and effects."""

from functools import lru_cache

from msgspec.structs import replace

from tama.art import colouring, dress, figure, poses
from tama.art.anatomy import prepared
from tama.art.canvas import Picture, from_grid, moved, size
from tama.art.dress import TICKS
from tama.art.faces import face_on
from tama.art.figure import HEIGHT, Box, Rows
from tama.art.minis import shrunk
from tama.art.model import Look
from tama.content.species import SCREEN, Body, Cast, Palette, Part, Species

_TIRED = ("wilting", "dormant")
_TEENS = ("bytey", "glitchy")
_WOBBLE = (0, 1, 0, -1)
_AURA_MARGIN = 2
_SHADOW = "#8a8799"


class Sprites:
    """Pictures of pets. Each stands on the last of `HEIGHT` rows and, unflipped, faces right."""

    def __init__(
        self, cast: Cast, body: Body | None = None, eyes: dict[str, str] | None = None
    ) -> None:
        """A theme's `body` stands in for all but the egg, and its `eyes` for the faces named."""
        self._cast, self._themed = cast, body
        self._faces = cast.faces | (eyes or {})
        self._eye_inks = cast.palette | (body.palette if body and eyes else {})
        self._pet = lru_cache(1024)(self._draw_pet)
        self._mini = lru_cache(64)(self._draw_mini)
        self._grown = lru_cache(64)(self._grow)

    def pet(
        self, look: Look, face: str = "open", pose: str = "stand", tick: int = 0, flip: bool = False
    ) -> Picture:
        twinkles = look.shiny or look.aura or look.form in ("egg", "glitchy")
        return self._pet(look, face, pose, tick % TICKS if twinkles else 0, flip)

    def mini(self, look: Look, step: int) -> Picture:
        """The species in small, with its top left corner at the origin. Steps alternate feet."""
        return self._mini(
            Look("nibble", look.species, colour=look.colour, shiny=look.shiny), step % 2
        )

    def silhouette(self, look: Look) -> Picture:
        """The bare outline, for a form that is still to be found."""
        return dict.fromkeys(self.pet(Look(look.form, look.species)), (_SHADOW, True))

    def screen(self, look: Look, pose: str = "stand", flip: bool = False) -> Box | None:
        """Where `pet` draws the screen of a body that has one."""
        if SCREEN not in self._grown(look).grid:
            return None
        rows = self._posed(look, pose, 0)
        glass = dict.fromkeys(figure.points(rows, SCREEN), ("", False))
        glass = moved(glass, self._margin(look), HEIGHT - len(rows))
        return figure.box_of(self._mirrored(glass, look, rows) if flip else glass)

    def _draw_pet(self, look: Look, face: str, pose: str, tick: int, flip: bool) -> Picture:
        rows = self._posed(look, pose, tick)
        if look.tier in _TIRED and face in ("open", "left", "right"):
            face = "droopy"
        elif flip:
            face = {"left": "right", "right": "left"}.get(face, face)
        picture = self._dressed(look, rows, face)
        if look.form == "glitchy":
            picture = dress.flickering(picture, HEIGHT - len(rows) + figure.face_box(rows)[1], tick)
        picture = moved(picture, self._margin(look), 0)
        if look.aura:
            picture = dress.glowing(picture, tick)
        picture |= self._badge(look)
        if look.shiny:
            picture = dress.sparkling(picture, self._extra("sparkle", look), tick)
        picture = colouring.at_tier(picture, look.tier)
        return self._mirrored(picture, look, rows) if flip else picture

    def _draw_mini(self, look: Look, step: int) -> Picture:
        body, drawn = self._grown(look), "" if self._themed else self._species(look).mini
        rows = (
            prepared(replace(self._body(look), grid=drawn)).grid.split()
            if drawn
            else shrunk(body.grid.split())
        )
        return self._with_face(
            look, poses.posed(rows, ("step_left", "step_right")[step], 0), "open", {}
        )

    def _species(self, look: Look) -> Species:
        """A species that an overlay no longer has is drawn as the first."""
        known = self._cast.species
        return known.get(look.form) or known.get(look.species) or next(iter(known.values()))

    def _body(self, look: Look) -> Body:
        if self._themed and look.form != "egg":
            return self._themed
        form, species = self._cast.forms.get(look.form), self._species(look)
        if form and form.grid:
            return form
        return species if species.grid else self._cast.forms[species.like]

    def _grow(self, look: Look) -> Body:
        body = self._body(look)
        teen = look.form in _TEENS
        if teen and isinstance(body, Species) and body.grown:
            body, teen = replace(body, grid=body.grown), False
        body = prepared(body, faceless=look.form == "egg")
        rows = body.grid.split()
        steps = look.size + teen
        stride = 2 if len(rows[0]) + 2 * (3 + teen) <= poses.WIDEST else 1
        rows = poses.widened(rows, stride * steps)
        rows = poses.heightened(rows, min(steps + teen, self._tallest(look, rows) - 1 - len(rows)))
        return replace(body, grid="\n".join(rows))

    def _tallest(self, look: Look, rows: Rows) -> int:
        """How tall the body may be for its hat still to fit."""
        brim_to_tip = size(self._hat(look))[1] - 1
        return HEIGHT - max(0, brim_to_tip - figure.crown(rows)[1])

    def _posed(self, look: Look, pose: str, tick: int) -> Rows:
        rows = self._grown(look).grid.split()
        if look.form == "egg":
            return poses.leaning(self._cracked(rows, look.cracks), _WOBBLE[tick])
        if look.tier in _TIRED and pose != "slump":
            rows = poses.posed(rows, "breathe" if pose == "squash" else "slump", 0)
        return poses.posed(rows, pose, self._tallest(look, rows))

    def _cracked(self, rows: Rows, cracks: int) -> Rows:
        lines = self._cast.extras.get(f"crack{min(cracks, 3)}", "").split()
        shell = set(figure.points(rows))
        return figure.marked(rows, shell.intersection(figure.points(lines)), "c")

    def _with_face(self, look: Look, rows: Rows, face: str, grids: dict[str, str]) -> Picture:
        body, shared = self._grown(look), self._cast.palette
        colours = body.palette
        if self._body(look) is not self._themed:
            colours = colouring.coat_colours(body, self._tint(look), shiny=look.shiny)
        skin = figure.painted(rows, {SCREEN: shared["s"], "c": shared["c"]} | colours)
        return face_on(skin, rows, face, grids, colours | self._eye_inks)

    def _dressed(self, look: Look, rows: Rows, face: str) -> Picture:
        """Body, face and clothes, moved down to stand on the ground."""
        picture = self._with_face(look, rows, face, self._faces)
        drop, (left, brow, span, _) = HEIGHT - len(rows), figure.face_box(rows)
        worn: Picture = {}
        if look.form == "bytey":
            x, y = figure.collar(rows)
            worn |= dress.centred(self._extra("bow", look), x, y - 1)
        if hat := self._hat(look):
            (x, y), tall = figure.crown(rows), size(hat)[1]
            # Short of room, a hat is pulled down, but never over the eyes.
            worn |= dress.centred(hat, x, min(max(y + 1, tall - drop), brow) - tall)
        if face == "sweating" and look.form != "egg":
            sweat = self._extra("sweat", look)
            across, down = size(sweat)
            worn |= moved(sweat, min(left + span + 1, len(rows[0]) - across), brow - down)
        eyes = {place for box in figure.eyes(rows) for place in figure.inside(box)}
        picture = picture | {place: pixel for place, pixel in worn.items() if place not in eyes}
        return {
            (x, y + drop): pixel
            for (x, y), pixel in picture.items()
            if 0 <= x < len(rows[0]) and 0 <= y + drop < HEIGHT
        }

    def _badge(self, look: Look) -> Picture:
        """The path's mark. It floats beside the standing pet, and holds still while that moves."""
        path = self._cast.paths.get(look.path)
        if not path:
            return {}
        badge, rows = self._part(path, look), self._grown(look).grid.split()
        standing = moved(self._dressed(look, rows, "open"), self._margin(look), 0)
        room = max(poses.WIDEST, size(standing)[0])
        return moved(badge, *dress.clear_spot(standing, badge, room, right=True))

    def _mirrored(self, picture: Picture, look: Look, rows: Rows) -> Picture:
        width = max(len(rows[0]) + 2 * self._margin(look), size(self._badge(look))[0])
        return {(width - 1 - x, y): pixel for (x, y), pixel in picture.items()}

    def _margin(self, look: Look) -> int:
        return _AURA_MARGIN if look.aura else 0

    def _hat(self, look: Look) -> Picture:
        hat = self._cast.hats.get(look.hat)
        return self._part(hat, look) if hat and look.form != "egg" else {}

    def _part(self, part: Part, look: Look) -> Picture:
        return from_grid(part.grid, self._wardrobe(look) | part.palette)

    def _extra(self, name: str, look: Look) -> Picture:
        return from_grid(self._cast.extras[name], self._wardrobe(look))

    def _wardrobe(self, look: Look) -> Palette:
        """Clothes are in the pet's own colour, unless its whole coat is and would hide them."""
        tint = self._tint(look)
        if not tint or not self._body(look).accent:
            return self._cast.palette
        dark = colouring.shade(tint)
        return self._cast.palette | {"T": tint, "S": dark, "t": dark}

    def _tint(self, look: Look) -> str:
        tint = self._cast.colours.get(look.colour)
        return tint.colour if tint else ""
