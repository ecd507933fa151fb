"""A shot is one frame while it is being drawn. An act calls its methods to place things."""

from collections.abc import Iterable

from tama.art.acts.kit import Kit, Prop, tinted
from tama.art.canvas import Picture, Point, moved
from tama.art.figure import HEIGHT, Box
from tama.art.painting import Painting
from tama.art.scene import Look, Scene
from tama.content.props import Staging
from tama.occasions import Act

PROP_ROOM = 17
"""The floor kept clear in front of the pet for what it holds."""
PROP_HEIGHT = 12
NOTHING = Prop({}, 0, 0)


def swing(tick: int, reach: int) -> int:
    """0 up to `reach` and back again, a step a tick."""
    return reach - abs(tick % (2 * reach) - reach) if reach > 0 else 0


def arc(tick: int, ticks: int, peak: int) -> int:
    """The height of a throw that lasts `ticks`; 0 before and after it."""
    return round(4 * peak * tick * (ticks - tick) / ticks**2) if 0 < tick < ticks else 0


def floor_of(height: int) -> int:
    """The row under the pet's feet. A low stage has no row to spare for the ground."""
    return height - 2 if height >= HEIGHT + 2 else height


class Shot:
    """`tick` counts tenths of a second into the act; `clock` runs on from act to act."""

    def __init__(self, kit: Kit, scene: Scene, size: tuple[int, int], home: Box) -> None:
        self.kit, self.scene = kit, scene
        self.width, self.height = size
        self.floor = floor_of(self.height)
        self.left, self.top, self.pet_width, _ = home
        self.right = self.left + self.pet_width
        self.middle = self.left + self.pet_width // 2
        self.staging = kit.actions.get(scene.act, Staging())
        self.landscape = kit.landscape(scene.season)
        self.tick = self.clock = 0
        self.picture: Picture = {}
        self.paintings: list[Painting] = []
        """A painted pet and its minis. They cover `picture`, except for its points in `front`."""
        self.front: set[Point] = set()
        self.scroll = 0
        """How far the scenery has passed, which is how the pet travels without leaving home."""
        self.reach = self.right
        """The right edge of the pet and whatever it has with it."""
        self.edge = self.width
        """Where the room for props ends."""
        self.busy = [home]
        """Boxes that nothing else may be drawn in. Each covers all of its owner's movement."""
        self.prop_taken = False
        self.screen: Box | None = None
        """Where the screen in the pet's shell is, if it has one."""

    def pet(
        self,
        face: str = "open",
        pose: str = "",
        *,
        lift: int = 0,
        shift: int = 0,
        flip: bool = False,
        look: Look | None = None,
        beat: int | None = None,
        tint: tuple[str, int] | None = None,
    ) -> None:
        """Draw the pet at home. Left to itself it breathes and blinks.

        `beat` sets how far an egg leans and a shiny pet twinkles.
        """
        look = look or self.scene.look
        pose = pose or ("breathe" if self.clock // 8 % 2 else "stand")
        blinking = face in ("open", "left", "right") and self.clock % 37 > 34
        face = self.scene.face or ("blink" if blinking else face)
        left, _, width, _ = self.kit.standing(look)
        x = max(0, self.middle - width // 2) + shift - left
        if likeness := self.kit.sprites.likeness(look):
            leaping = lift and not pose.startswith("step_")
            act = Act.RUN if self.scroll else Act.JUMP if leaping else self.scene.act
            painting = likeness.painting(look, face, pose, flip, act, self.clock)
            painting = painting.dyed(lambda inks: tinted(inks, *tint)) if tint else painting
            # A painted pet cannot tuck in its feet, so limit its leap to the room overhead.
            self.paintings.append(painting.moved(x, self.floor - HEIGHT - min(lift, self.top)))
            self.front.clear()
            return
        body = self.kit.sprites.pet(
            look, face, pose, self.clock // 2 if beat is None else beat, flip
        )
        # With no room overhead, half of the leap comes from tucking in its feet.
        tuck = max(0, min(2, (lift - self.top + 1) // 2))
        if tuck:
            body = {(x, y): pixel for (x, y), pixel in body.items() if y < HEIGHT - tuck}
        y = self.floor - HEIGHT - lift + tuck
        self.picture.update(moved(tinted(body, *tint) if tint else body, x, y))
        if screen := self.kit.sprites.screen(look, pose, flip):
            self.screen = (screen[0] + x, screen[1] + y, screen[2], screen[3])

    def hop(self, tick: int, *, peak: int) -> None:
        """Crouch, leap and land, in ten ticks."""
        lift = arc(tick - 1, 7, min(peak, self.top + 3))
        self.pet("happy", "squash" if tick in (0, 1, 8) else "stand", lift=lift)

    def prop(self, step: int = 0, *, loop: bool = True) -> Prop:
        """A frame of this act's prop, which the act then puts where it likes."""
        self.prop_taken = True
        frames = self.kit.frames(self.staging.prop) or [NOTHING]
        return frames[step % len(frames) if loop else min(step, len(frames) - 1)]

    def hold(self, prop: Prop, lift: int = 0, shift: int = 0) -> tuple[int, int]:
        """Put a prop in front of the pet and return its corner.

        Short of room it goes behind the pet, never over its face. It may run off the stage,
        but not into the bugs.
        """
        wanted, last = self.right + 2 + shift, self.edge - prop.width
        x = min(wanted, max(last, self.right - 3) if self.edge == self.width else last)
        y = self.floor - prop.height - lift
        if x < min(wanted, self.right):
            self.behind(prop.pixels, x, y)
            self.reach = max(self.reach, x + prop.width)
        else:
            self.put(prop, x, y)
        if prop.pixels:
            self.busy.append((x, y, prop.width, prop.height))
        return x, y

    def floor_places(self, pitch: int, end: int) -> tuple[list[int], list[int], list[int]]:
        """Floor spots, `pitch` apart: behind the pet, past its prop, and in the prop's place."""
        beyond = self.right + PROP_ROOM + 1
        return (
            list(range(self.left - pitch, -1, -pitch)),
            list(range(beyond, end - pitch + 2, pitch)),
            list(range(self.right + 1, min(beyond, end) - pitch + 2, pitch)),
        )

    def is_clear(self, left: int, top: int, width: int, height: int) -> bool:
        """Whether that box is a pixel away from every busy one."""
        return not any(
            x - width <= left <= x + across and y - height <= top <= y + down
            for x, y, across, down in self.busy
        )

    def claim(self, prop: Prop, corners: Iterable[Point]) -> Point | None:
        """Reserve the first of these positions where the prop shows whole and touches nothing."""
        for x, y in corners:
            whole = 0 < x < self.width - prop.width and y >= self.scene.ceiling
            if whole and self.is_clear(x, y, prop.width, prop.height):
                self.busy.append((x, y, prop.width, prop.height))
                return x, y
        return None

    def raise_up(self, prop: Prop, shift: int = 0, drop: int = 0) -> None:
        """Hold a prop by the top of the pet's head."""
        top = max(self.scene.ceiling, self.top - prop.height // 2) + drop
        self.hold(prop, max(0, self.floor - top - prop.height), shift)

    def put(self, prop: Prop, left: int, top: int) -> None:
        """Draw the prop in front. Pixels next to it go unlit, which outlines it in braille."""
        picture, pixels = self.picture, moved(prop.pixels, left, top)
        for x, y in pixels:
            for point in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if point in picture:
                    picture[point] = (picture[point][0], False)
        self.cover(pixels)
        if pixels:
            self.reach = max(self.reach, left + prop.width)

    def cover(self, pixels: Picture) -> None:
        self.picture.update(pixels)
        self.front.update(pixels)

    def rise(self, rows: int) -> None:
        """Move up all that has been drawn."""
        self.picture = moved(self.picture, 0, -rows)
        self.paintings = [painting.moved(0, -rows) for painting in self.paintings]
        self.front = {(x, y - rows) for x, y in self.front}

    def behind(self, pixels: Picture, left: int = 0, top: int = 0) -> None:
        for (x, y), pixel in pixels.items():
            self.picture.setdefault((x + left, y + top), pixel)

    def line(self, left: int, top: int, length: int, colour: str) -> None:
        self.behind({(x, 0): (colour, True) for x in range(length)}, left, top)

    def ink(self, letter: str) -> str:
        return self.kit.palette[letter]
