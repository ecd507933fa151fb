"""The stats pages, which `tama stats` prints and the device pages through."""

from msgspec import Struct

from tama.content.library import Library
from tama.pages import log
from tama.pages.blocks import Block, lay_out
from tama.pages.stats import growing, health, pet
from tama.sim.life import latest_pet
from tama.sim.log import Entry
from tama.sim.state import World
from tama.text.spans import Row
from tama.text.words import tr
from tama.view.model import View

LOG_ROWS = 10


class StatsPage(Struct, frozen=True):
    title: str
    rows: list[Row]


def pages(
    view: View,
    world: World,
    library: Library,
    entries: list[Entry],
    columns: int,
    *,
    height: int = 0,
    plain: bool = False,
) -> list[StatsPage]:
    """Every page at this width. Given a height, a longer page goes on under the same title."""
    rules = library.book.rules
    written = {
        tr("Care"): pet.care(view, world, rules),
        tr("Character"): pet.character(view, library),
        tr("Work"): pet.work(latest_pet(world)),
        tr("Growing up"): growing.page(view, latest_pet(world), library),
        tr("Fitness"): health.fitness(view, latest_pet(world), rules.fitness, columns),
        tr("Screen time"): health.screen_time(view, rules.screen),
        tr("Log"): _latest(entries, library, columns, height or LOG_ROWS),
    }
    found = []
    for title, blocks in written.items():
        rows = lay_out(blocks, columns, plain=plain)
        step = height or len(rows) or 1
        found += [
            StatsPage(title, rows[start : start + step]) for start in range(0, len(rows), step)
        ]
    return found


def _latest(entries: list[Entry], library: Library, columns: int, height: int) -> list[Block]:
    """As much of the log's end as fills the height, and at least one entry."""
    entries = log.in_brief(entries)[-height:]
    while True:
        blocks = log.log(entries, library, columns)
        if len(entries) < 2 or len(lay_out(blocks, columns)) <= height:
            return blocks
        entries = entries[1:]
