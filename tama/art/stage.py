"""The stage: a scene, a size and a moment become a picture. Every surface draws the pet here."""

import math
from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from tama.art.acts import (
    bugs,
    caring,
    ceremonies,
    companions,
    exercising,
    monitor,
    resting,
    working,
)
from tama.art.acts.kit import Kit
from tama.art.acts.particles import effect
from tama.art.acts.scenery import landscape
from tama.art.acts.shot import PROP_HEIGHT, PROP_ROOM, Shot, floor_of
from tama.art.canvas import Backdrop, Picture, cropped, moved
from tama.art.figure import Box
from tama.art.painting import Layer, flattened
from tama.art.scene import CEREMONIES, ONE_OFFS, Room, Scene, seconds_of
from tama.art.world import pastimes
from tama.art.world.gallery import Gallery
from tama.art.world.room import furnished
from tama.base.home import Home
from tama.content.atlas import Atlas
from tama.content.atlas_loader import load_atlas
from tama.content.cast import load_cast
from tama.content.props import Props, load_props
from tama.content.species import Cast
from tama.content.theme import Theme
from tama.occasions import Act

SCRIPTS: dict[Act, Callable[[Shot], None]] = {
    Act.IDLE: resting.idle,
    Act.DOZE: resting.doze,
    Act.SLEEP: resting.doze,
    Act.SICK: resting.sick,
    Act.TANTRUM: resting.tantrum,
    Act.VACATION: resting.vacation,
    Act.GONE: resting.gone,
    Act.THINK: working.think,
    Act.READ: working.read,
    Act.SEARCH: working.search,
    Act.EDIT: working.edit,
    Act.SHELL: working.shell,
    Act.WEB: working.web,
    Act.WAVE: working.wave,
    Act.RUN: working.run,
    Act.FAIL: working.fail,
    Act.JUMP: working.jump,
    Act.CHEER: working.cheer,
    Act.TEST_PASS: working.passed,
    Act.TEST_FAIL: working.failed,
    Act.COMMIT: working.commit,
    Act.PUSH: working.push,
    Act.POOP: working.poop,
    Act.EAT: caring.eat,
    Act.SNACK: caring.eat,
    Act.REFUSE: caring.refuse,
    Act.CLEAN: caring.clean,
    Act.MEDICINE: caring.medicine,
    Act.SCOLD: caring.scold,
    Act.PAT: caring.pat,
    Act.LOOK_LEFT: caring.look_left,
    Act.LOOK_RIGHT: caring.look_right,
    Act.HATCH: ceremonies.hatch,
    Act.GROW: ceremonies.grow,
    Act.LEAVE: ceremonies.leave,
    Act.REBOOT: ceremonies.reboot,
    Act.SPORT_RUN: exercising.run,
    Act.SPORT_CYCLE: exercising.cycle,
    Act.SPORT_SWIM: exercising.swim,
    Act.SPORT_OTHER: exercising.lift_weights,
}
DROWSY = (Act.DOZE, Act.SLEEP, Act.VACATION, Act.GONE)
OFF_THE_MEADOW = (Act.GONE, Act.SPORT_RUN, Act.SPORT_CYCLE, Act.SPORT_SWIM)
OUTDOORS = (*OFF_THE_MEADOW, Act.VACATION)
STILLS = {
    Act.IDLE: 0,
    Act.DOZE: 0,
    Act.SLEEP: 0,
    Act.THINK: 12,
    Act.POOP: 18,
    Act.LEAVE: 24,
    Act.JUMP: 4,
}
"""For each act, the tick to show as a still picture when motion is off."""
LONGEST_TRAIL = 54
"""The furthest that the pet stands from the left edge, which is enough for all of its minis."""
MARGIN = 4
"""The gap left of the pet on a narrow stage. It is kept even if props must overlap the pet."""
LEAST_PROP_ROOM = 12


class Stage:
    """Holds no state but caches, so any two views draw the same frame at the same moment."""

    def __init__(self, cast: Cast, props: Props, theme: Theme, atlas: Callable[[], Atlas]) -> None:
        """`atlas` is called only once a scene has something of the pet's world in it."""
        self._atlas = atlas
        self.kit = Kit(cast, props, theme, lambda name: self.gallery.hat(name))

    @cached_property
    def gallery(self) -> Gallery:
        return Gallery(self._atlas())

    def draw(self, scene: Scene, width: int, height: int, now: float) -> Picture:
        """The scene as one picture. To keep a painted pet's detail, use `layers` instead."""
        return cropped(flattened(self.layers(scene, width, height, now)), width, height)

    def layers(self, scene: Scene, width: int, height: int, now: float) -> tuple[Layer, ...]:
        return self.layers_and_count(scene, width, height, now)[0]

    def layers_and_count(
        self, scene: Scene, width: int, height: int, now: float
    ) -> tuple[tuple[Layer, ...], int]:
        """The layers from back to front, and how many working minis are not in them."""
        scene = _settled(scene)
        shot = self._shot(scene, width, height, now)
        egg = scene.look.form == "egg" and scene.act not in (*CEREMONIES, Act.GONE)
        end = width - self._monitor_width(scene, width)
        crawling = bugs.place(shot, end)
        script = ceremonies.egg if egg else self._script(scene)
        script(shot)
        if not shot.prop_taken:
            shot.hold(shot.prop(shot.tick // 4), 1)
        if scene.monitor and shot.screen:
            shot.picture.update(monitor.on_the_pet(shot, scene.monitor, shot.screen))
        effect(shot)
        left_out = _company(shot, crawling, end, now)
        if script is resting.doze:
            resting.snore(shot)
        if scene.room:
            room, front = self._indoors(shot, scene.room)
            return (room, *_layered(shot, front)), left_out
        if scene.visitor and scene.act not in (*OUTDOORS, *CEREMONIES):
            pastimes.guest(shot, scene.visitor)
        if scene.dark:
            resting.night(shot)
        elif scene.scenery and (egg or scene.act not in OFF_THE_MEADOW):
            landscape(shot, end)
        return _layered(shot, _framed(shot)), left_out

    def _script(self, scene: Scene) -> Callable[[Shot], None]:
        if scene.away:
            return lambda shot: pastimes.signpost(shot, self.gallery)
        if scene.act == Act.IDLE and (room := scene.room) and room.using in self.gallery.things:
            return lambda shot: pastimes.use(shot, self.gallery, room.using)
        return SCRIPTS[scene.act]

    def _indoors(self, shot: Shot, room: Room) -> tuple[Backdrop, Picture]:
        if room.visitor:
            pastimes.guest(shot, room.visitor)
        front = cropped(shot.picture, shot.width, shot.height)
        return furnished(
            shot, self.gallery, room, resting.dimmed(front) if shot.scene.dark else front
        )

    def pet_box(self, scene: Scene, width: int, height: int, now: float) -> Box:
        """Left, top, width and height of the pet's place, for clicks."""
        _, _, pet_width, pet_height = self.kit.standing(scene.look)
        left = self._home(scene, width)
        if scene.act == Act.HATCH and scene.before:
            # The newborn hops from where its egg stood to its own place.
            _, _, egg_width, _ = self.kit.standing(scene.before)
            nest = self._home(replace(scene, look=scene.before), width)
            nest += egg_width // 2 - pet_width // 2
            hops = max(0, _ticks(scene, now, 1)[0] - ceremonies.REVEAL - 6)
            left = max(left, nest - hops)
        return left, floor_of(height) - pet_height, pet_width, pet_height

    def next_change(self, scene: Scene, now: float) -> float:
        """Seconds until the picture may differ, if the scene stays the same."""
        if not scene.pace:
            return math.inf
        step = self._step(scene) / 10
        return step - now % step

    def _step(self, scene: Scene) -> int:
        """Ticks from one frame to the next."""
        if scene.act in DROWSY and not scene.minis:
            return resting.DROWSY_TICKS
        # A painting is far more to send to the terminal, so what goes on for long has half as many.
        lasting = scene.act not in ONE_OFFS or scene.act == Act.RUN
        return 2 if lasting and self.kit.sprites.likeness(scene.look) else 1

    def _home(self, scene: Scene, width: int) -> int:
        """The pet's column: centred, or further left to leave room for a prop. An egg has none."""
        room = width - self._monitor_width(scene, width) - self.kit.standing(scene.look)[2]
        aside = max(room - PROP_ROOM, min(MARGIN, room - LEAST_PROP_ROOM))
        home = max(0, min(room // 2, LONGEST_TRAIL, room if scene.look.form == "egg" else aside))
        if not scene.bugs:
            return home
        return 0 if self._is_tight(scene, width) else max(home, bugs.PEN)

    def _is_tight(self, scene: Scene, width: int) -> bool:
        """Whether the pet cannot step aside for its bugs and still hold a prop."""
        return width - self.kit.standing(scene.look)[2] < bugs.PEN + LEAST_PROP_ROOM

    def _monitor_width(self, scene: Scene, width: int) -> int:
        """The fitness monitor gets only the width that the pet, its bugs and its `!` leave over."""
        if not scene.monitor or (scene.bugs and self._is_tight(scene, width)):
            return 0
        room = width - self.kit.standing(scene.look)[2]
        room -= bugs.PEN * bool(scene.bugs) + companions.CALL_ROOM * scene.calling
        worn = bool(self.kit.sprites.screen(scene.look))
        return monitor.footprint(self.kit, scene.monitor, room, worn=worn)

    def _shot(self, scene: Scene, width: int, height: int, now: float) -> Shot:
        home = self.pet_box(scene, width, height, now)
        shot = Shot(self.kit, scene, (width, height), home)
        shot.tick, shot.clock = _ticks(scene, now, self._step(scene))
        return shot


def _settled(scene: Scene) -> Scene:
    """A pet that is away does nothing here, and the scene is either a room or scenery."""
    if scene.away:
        scene = replace(scene, act=Act.IDLE, calling=False, minis=(), monitor=None)
    if not scene.room:
        return scene
    return replace(scene, room=None) if scene.act in OUTDOORS else replace(scene, scenery=False)


def _ticks(scene: Scene, now: float, step: int) -> tuple[int, int]:
    """A shot's `tick` and `clock`. Pace speeds up loops; a one-off act always takes its time."""
    if not scene.pace:
        return STILLS.get(scene.act, 42 if scene.act in CEREMONIES else 8), 0
    clock = round(now * 1000) // 100
    clock -= clock % step
    if scene.act in DROWSY:
        return clock, clock
    age = max(0, clock - round(scene.since * 1000) // 100)
    last = int(seconds_of(scene.act) * 10) - 1
    tick = min(age, last) if scene.act in ONE_OFFS else age * scene.pace // 100
    return tick, clock * scene.pace // 100


def _company(shot: Shot, crawling: bugs.Placed, end: int, now: float) -> int:
    """Draw what stands around the pet, the monitor from column `end`.

    Returns how many minis found no place.
    """
    scene, cramped = shot.scene, end - shot.right < PROP_ROOM // 2
    for bug, x, y in crawling:
        shot.picture.update(moved(bug.pixels, x, y))
    # On a narrow screen, hide the fitness monitor so that the subagents' minis fit.
    if scene.monitor and end < shot.width and not (cramped and scene.minis):
        monitor.stand(shot, scene.monitor, end)
    if scene.act not in bugs.SLIM_ACTS and shot.reach > shot.right:
        # Reserve all the space that a prop may move in, or the minis would jump about to avoid it.
        shot.busy.append((shot.right, shot.floor - PROP_HEIGHT, PROP_ROOM - 1, PROP_HEIGHT))
    left_out = companions.minis(shot, shot.width if cramped else end, now)
    if scene.calling:
        companions.call(shot)
    return left_out


def _framed(shot: Shot) -> Picture:
    width, height = shot.width, shot.height
    inside = cropped(shot.picture, width, height)
    return resting.darkness(width, height) | inside if shot.scene.dark else inside


def _layered(shot: Shot, picture: Picture) -> tuple[Layer, ...]:
    paintings = [each.dyed(resting.dimmed) if shot.scene.dark else each for each in shot.paintings]
    if not paintings:
        return (picture,)
    return picture, *paintings, {point: picture[point] for point in shot.front & picture.keys()}


def load_stage(home: Home, theme: Theme, cast: Cast | None = None) -> Stage:
    return Stage(cast or load_cast(home), load_props(home), theme, lambda: load_atlas(home))
