"""Pictures of pets: choose the body for a look, and keep what has been drawn."""

from functools import lru_cache

from msgspec.structs import replace

from tama.art import figure
from tama.art.anatomy import prepared
from tama.art.canvas import Picture
from tama.art.figure import Box
from tama.art.glow import TICKS
from tama.art.minis import shrunk
from tama.art.poses import grown
from tama.art.puppet import Puppet
from tama.art.scene import Look
from tama.content.species import Body, Cast, Species

_TEENS = ("bytey", "glitchy")
_SHADOW = "#8a8799"


class Sprites:
    """Each pet stands on the last of 16 rows, starts at column 0 and, unflipped, faces right."""

    def __init__(
        self, cast: Cast, body: Body | None = None, eyes: dict[str, str] | None = None
    ) -> None:
        """A theme's `body` stands in for all but the egg, and its `eyes` for the faces named."""
        self._cast, self._themed = replace(cast, faces=cast.faces | (eyes or {})), body
        self._eye_inks = cast.palette | (body.palette if body and eyes else {})
        self._puppet = lru_cache(64)(self._build)
        self._pet = lru_cache(1024)(Puppet.draw)
        self._screen = lru_cache(256)(Puppet.screen)
        self._mini = lru_cache(64)(self._draw_mini)

    def pet(
        self, look: Look, face: str = "open", pose: str = "stand", tick: int = 0, flip: bool = False
    ) -> Picture:
        """The faces `left` and `right` look that way on the screen, flipped or not."""
        twinkles = look.shiny or look.aura or look.form in ("egg", "glitchy")
        return self._pet(self._puppet(look), face, pose, tick % TICKS if twinkles else 0, flip)

    def mini(self, look: Look, step: int) -> Picture:
        """The species in small, with its top left corner at the origin. Steps alternate feet."""
        child = Look("nibble", look.species, colour=look.colour, shiny=look.shiny)
        return self._mini(child, ("step_left", "step_right")[step % 2])

    def silhouette(self, look: Look) -> Picture:
        """The bare outline, for a form that is still to be found."""
        return dict.fromkeys(self.pet(Look(look.form, look.species)), (_SHADOW, True))

    def screen(self, look: Look, pose: str = "stand", flip: bool = False) -> Box | None:
        """Where `pet` draws the screen of a body that has one."""
        return self._screen(self._puppet(look), pose, flip)

    def _build(self, look: Look) -> Puppet:
        body, teen = self._body(look), look.form in _TEENS
        if teen and not self._themed and (drawn := self._species(look).grown):
            body, teen = replace(body, grid=drawn), False
        body = prepared(body, faceless=look.form == "egg")
        hat = None if look.form == "egg" else self._cast.hats.get(look.hat)
        rows = body.grid.split()
        rows = grown(rows, look.size + 2 * teen, figure.tallest(rows, hat.grid if hat else ""))
        return self._dressed(look, replace(body, grid="\n".join(rows)))

    def _draw_mini(self, look: Look, pose: str) -> Picture:
        body = self._body(look)
        if not self._themed and (drawn := self._species(look).mini):
            body = prepared(replace(body, grid=drawn))
        else:
            body = prepared(body)
            body = replace(body, grid="\n".join(shrunk(body.grid.split(), body.coat[0])))
        return self._dressed(look, body).plain(pose)

    def _dressed(self, look: Look, body: Body) -> Puppet:
        """A theme keeps the colours that its author chose."""
        dyed = not self._themed or look.form == "egg"
        return Puppet(self._cast, look, body, self._eye_inks, dyed=dyed)

    def _body(self, look: Look) -> Body:
        if self._themed and look.form != "egg":
            return self._themed
        form, species = self._cast.forms.get(look.form), self._species(look)
        if form and form.grid:
            return form
        return species if species.grid else self._cast.forms[species.like]

    def _species(self, look: Look) -> Species:
        """A species can be worn as a form. One that has left the overlay is drawn as the first."""
        known = self._cast.species
        return known.get(look.form) or known.get(look.species) or next(iter(known.values()))
