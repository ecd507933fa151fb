"""The pet's world: loading its tables, and a frame of a room that has everything."""

import time
from collections.abc import Callable, Iterator

from scripts.bench.setting import Bench, home_of
from scripts.bench.timing import Row
from tama.art.scene import Look, Room, Scene
from tama.art.stage import load_stage
from tama.content.almanac import load_almanac
from tama.content.theme import Theme


def tables_and_room(bench: Bench) -> Iterator[Row]:
    home = home_of(bench.copy_of(bench.new_pet))
    stage = load_stage(home, Theme())
    room = Room(tuple(stage.gallery.things), weather="rain", festival="hatch_day")
    scene = Scene(Look("bytey", "fox"), room=room)
    yield Row("the almanac, from its cache", _cpu_ms(lambda _: load_almanac(home)), "ms")
    yield Row("a frame of a full room", _cpu_ms(lambda n: stage.draw(scene, 64, 44, n / 10)), "ms")


def _cpu_ms(work: Callable[[int], object], times: int = 300) -> float:
    work(0)
    started = time.process_time()
    for turn in range(times):
        work(turn)
    return (time.process_time() - started) * 1000 / times
