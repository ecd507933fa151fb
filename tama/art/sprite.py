"""Pictures of pets: choose the body for a look, and keep what has been drawn."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from tama.art import figure
from tama.art.anatomy import prepared
from tama.art.canvas import Picture
from tama.art.figure import Box
from tama.art.glow import TICKS
from tama.art.likeness import Likeness
from tama.art.minis import shrunk
from tama.art.poses import grown
from tama.art.puppet import Puppet
from tama.art.scene import Look
from tama.content.painted import Painted
from tama.content.species import Body, Cast, Form, Part, Species

_GROWN = ("teen", "adult")
_SHADOW = "#8a8799"


class Sprites:
    """Each pet stands on the last of 16 rows, starts at column 0 and, unflipped, faces right."""

    def __init__(
        self,
        cast: Cast,
        body: Body | None = None,
        eyes: dict[str, str] | None = None,
        worn: Callable[[str], Part | None] = lambda _: None,
        painted: Painted | None = None,
    ) -> None:
        """A theme's `body` stands in for all but the egg, and its `eyes` for the faces named.

        `worn` gives the hat for a name that the cast does not have. A `painted` pet stands
        in like a `body`, but wears nothing.
        """
        self._worn = worn
        self._likeness = Likeness(painted) if painted else None
        self._cast, self._themed = replace(cast, faces=cast.faces | (eyes or {})), body
        self._eye_inks = cast.palette | (body.palette if body and eyes else {})
        self.outfits = [name for name, form in cast.forms.items() if form.stage in _GROWN]
        """The forms of teens and adults, which dress a body."""
        self._puppet = lru_cache(64)(self._build)
        self._pet = lru_cache(1024)(Puppet.draw)
        self._screen = lru_cache(256)(Puppet.screen)
        self._mini = lru_cache(64)(self._draw_mini)

    def pet(
        self, look: Look, face: str = "open", pose: str = "stand", tick: int = 0, flip: bool = False
    ) -> Picture:
        """The faces `left` and `right` look that way on the screen, flipped or not."""
        if likeness := self.likeness(look):
            return likeness.painting(look, face, pose, flip).coarse()
        form = self._form(look)
        twinkles = look.shiny or look.aura or form.stage == "egg" or form.flickers
        return self._pet(self._puppet(look), face, pose, tick % TICKS if twinkles else 0, flip)

    def likeness(self, look: Look) -> Likeness | None:
        """The detailed pictures of a painted pet. None for an egg or an ordinary pet."""
        return None if look.form == "egg" else self._likeness

    def mini(self, look: Look, step: int) -> Picture:
        """The species in small, with its top left corner at the origin. Steps alternate feet."""
        if self._likeness:
            return self._likeness.mini().coarse()
        # Some guests have an adult form's body and no species.
        form = look.form if look.whole and not look.species else ""
        child = Look(form, look.species, colour=look.colour, shiny=look.shiny)
        return self._mini(child, ("step_left", "step_right")[step % 2])

    def silhouette(self, look: Look) -> Picture:
        """The bare outline, for a form that is still to be found."""
        return dict.fromkeys(self.pet(Look(look.form, look.species, whole=True)), (_SHADOW, True))

    def screen(self, look: Look, pose: str = "stand", flip: bool = False) -> Box | None:
        """Where `pet` draws the screen of a body that has one."""
        return None if self.likeness(look) else self._screen(self._puppet(look), pose, flip)

    def _build(self, look: Look) -> Puppet:
        form, species = self._form(look), self._species(look)
        whole = form.has_own_body(whole=look.whole)
        # A crab that grows up as the crab-like form needs no costume to look like one.
        whole |= species.like == look.form and not (species.grid or self._themed)
        body = form if whole else self._body(species)
        outgrown = form.stage in _GROWN and not whole
        if self._themed and form.stage != "egg":
            # A theme fills most of the grid already, and an adult's costume needs the rest.
            body, outgrown = self._themed, form.stage == "teen"
        elif outgrown and species.grown:
            body, outgrown = replace(body, grid=species.grown), False
        body = prepared(body, faceless=form.stage == "egg")
        form = replace(form, costume={}) if whole else form
        hat = self._hat(look)
        headgear = hat or next((part for part in form.costume.values() if part.at == "hat"), None)
        rows = body.grid.split()
        tallest = figure.tallest(rows, headgear.grid if headgear else "")
        rows = grown(rows, look.size + 2 * outgrown, tallest)
        return self._dressed(look, form, replace(body, grid="\n".join(rows)))

    def _draw_mini(self, look: Look, pose: str) -> Picture:
        species = self._species(look)
        body = self._themed or (self._form(look) if look.form else self._body(species))
        if not (self._themed or look.form) and species.mini:
            body = prepared(replace(body, grid=species.mini))
        else:
            body = prepared(body)
            body = replace(body, grid="\n".join(shrunk(body.grid.split(), body.coat[0])))
        return self._dressed(look, self._form(look), body).plain(pose)

    def _dressed(self, look: Look, form: Form, body: Body) -> Puppet:
        """A theme keeps the colours that its author chose."""
        dyed = not self._themed or look.form == "egg"
        return Puppet(self._cast, look, form, body, self._hat(look), self._eye_inks, dyed=dyed)

    def _hat(self, look: Look) -> Part | None:
        if not look.hat or self._form(look).stage == "egg":
            return None
        return self._cast.hats.get(look.hat) or self._worn(look.hat)

    def _form(self, look: Look) -> Form:
        return self._cast.forms.get(look.form) or self._cast.forms[self._cast.lineage.child]

    def _body(self, species: Species) -> Body:
        return species if species.grid else self._cast.forms[species.like]

    def _species(self, look: Look) -> Species:
        """A species that the user has removed from their overlay is drawn as the first one."""
        known = self._cast.species
        return known.get(look.species) or next(iter(known.values()))
