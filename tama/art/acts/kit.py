"""Everything that a theme can redraw, as pictures, and ways to alter a picture."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from msgspec import Struct

from tama.art.canvas import Picture, from_grid
from tama.art.figure import Box
from tama.art.painting import Painting
from tama.art.scene import Look
from tama.art.sprite import Sprites
from tama.content.props import Frames, Landscape, Props, frames_of
from tama.content.species import Body, Cast, Part
from tama.content.theme import Theme
from tama.text.colour import mix

SMALL_BUG = (5, 4)


class Prop(Struct, frozen=True):
    """One frame of a prop."""

    pixels: Picture
    width: int
    height: int

    def mirrored(self) -> "Prop":
        pixels = {(self.width - 1 - x, y): pixel for (x, y), pixel in self.pixels.items()}
        return Prop(pixels, self.width, self.height)

    def upturned(self) -> "Prop":
        pixels = {(x, self.height - 1 - y): pixel for (x, y), pixel in self.pixels.items()}
        return Prop(pixels, self.width, self.height)

    def within(self, width: int, height: int) -> "Prop":
        """Shrunk to that size, if it is larger."""
        across, down = min(width, self.width), min(height, self.height)
        pixels = {
            (x * across // self.width, y * down // self.height): pixel
            for (x, y), pixel in self.pixels.items()
        }
        return Prop(pixels, across, down)


def prop_of(pixels: Picture) -> Prop:
    """The picture without the clear space above it and to its left."""
    left, top, width, height = bounds(pixels)
    return Prop({(x - left, y - top): pixel for (x, y), pixel in pixels.items()}, width, height)


def bounds(picture: Picture) -> Box:
    if not picture:
        return 0, 0, 0, 0
    columns, rows = zip(*picture, strict=True)
    left, top = min(columns), min(rows)
    return left, top, max(columns) + 1 - left, max(rows) + 1 - top


def tinted(picture: Picture, colour: str, percent: int) -> Picture:
    inks = {ink: mix(ink, colour, percent) for ink, _ in set(picture.values())}
    return {point: (inks[ink], lit) for point, (ink, lit) in picture.items()}


class Kit:
    """The pet and the props in one theme. Each grid is read when it is first wanted."""

    def __init__(
        self, cast: Cast, props: Props, theme: Theme, worn: Callable[[str], Part | None]
    ) -> None:
        self._props, self._theme = props, theme
        self._colours = props.colours(theme.palette)
        body = Body(theme.pet.sprite, self._colours) if theme.pet.sprite else None
        self.sprites = Sprites(cast, body, theme.eyes, worn, theme.pet.painted)
        self.guests = Sprites(cast, worn=worn)
        """Guests are drawn without the theme, which is for the pet alone."""
        self.palette = props.palette
        self.landscape = lru_cache(None)(self._landscape)
        self.actions = props.staged(theme.actions)
        self.names = list(theme.props | props.props)
        self.frames = lru_cache(None)(self._frames)
        self.standing = lru_cache(64)(self._standing)
        self.minis = lru_cache(64)(self._minis)
        self.guest = lru_cache(16)(self._guest)

    def frame(self, name: str, step: int = 0) -> Prop:
        frames = self.frames(name)
        return frames[step % len(frames)]

    @cached_property
    def small_bugs(self) -> list[Prop]:
        """A theme that redraws only `bug` gets that one shrunk, not the stock beetle."""
        own = self._theme.props
        name = "bug" if "bug" in own and "small_bug" not in own else "small_bug"
        return [frame.within(*SMALL_BUG) for frame in self.frames(name)]

    def painted_mini(self, look: Look) -> Painting | None:
        likeness = self.sprites.likeness(look)
        return likeness.mini() if likeness and not self._theme.pet.mini else None

    def _landscape(self, season: str | None) -> Landscape:
        """A theme that has a scene of its own, or redraws the meadow's, keeps it all year."""
        theme, meadow = self._theme, self._props.scene
        parts = {
            meadow.ground,
            *(meadow.plants or ()),
            *(meadow.obstacles or ()),
            *(meadow.sky or ()),
        }
        if theme.scene != Landscape() or not parts.isdisjoint(theme.props):
            return theme.scene.over(meadow)
        return self._props.seasons.get(season or "", Landscape()).over(meadow)

    def _frames(self, name: str | None) -> list[Prop]:
        """Every frame of a prop; none for no name."""
        if not name:
            return []
        if name in self._theme.props:
            return _read(self._theme.props[name], self._colours)
        return _read(self._props.props[name], self._props.colours({}))

    def _standing(self, look: Look) -> Box:
        return bounds(self.sprites.pet(look))

    def _guest(
        self, look: Look, face: str = "open", pose: str = "stand", flip: bool = False
    ) -> Prop:
        return prop_of(self.guests.pet(look, face, pose, flip=flip))

    def _minis(self, look: Look) -> list[Prop]:
        if self._theme.pet.mini:
            return _read(self._theme.pet.mini, self._colours)
        return [prop_of(self.sprites.mini(look, step)) for step in (0, 1)]


def _read(frames: Frames, palette: dict[str, str]) -> list[Prop]:
    return [
        Prop(from_grid(grid, palette), len(grid.split()[0]), len(grid.split()))
        for grid in frames_of(frames)
    ]
