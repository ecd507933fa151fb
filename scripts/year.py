"""Live a year with three kinds of keeper, print what each collects, and check that it is fair."""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from scripts.keepers import MONDAY, Habit, Keeper
from tama.base.home import Home
from tama.content.library import Library, load_library
from tama.sim.state import DAY
from tama.view.collection import collected, everything

YEAR = 365
HABITS = {
    "two hours a day": Habit(60, hours=2, weekends_off=True),
    "ten hours a day": Habit(60, hours=10, weekends_off=True),
    "never gives care": Habit(None, weekends_off=True),
}


class Haul(NamedTuple):
    counts: dict[str, int]
    longest_wait: int
    """The most days from one new thing in the album to the next."""

    @property
    def total(self) -> int:
        return sum(self.counts.values())


def haul(library: Library, habit: Habit, seed: int) -> Haul:
    """Each seed starts in another week of the year."""
    start = MONDAY + seed * 11 % 52 * 7 * DAY
    keeper = Keeper(library, habit, seed, start)
    for day in range(YEAR):
        keeper.live_day(day)
    return haul_of(collected(keeper.world, library), start)


def haul_of(album: dict[str, dict[str, int]], start: int) -> Haul:
    news = {(at - start) // DAY for kind in album.values() for at in kind.values()}
    wait = max(later - earlier for earlier, later in pairwise(sorted({*news, YEAR})))
    return Haul({kind: len(entries) for kind, entries in album.items()}, wait)


def broken_promises(hauls: dict[str, list[Haul]], library: Library) -> list[str]:
    short, long, _ = hauls.values()
    every = [each for some in hauls.values() for each in some]
    most = everything(library)
    promises = {
        "no week passes without something new": all(each.longest_wait <= 7 for each in every),
        "a short day brings at least as much as a long one": all(
            one.total >= other.total for one, other in zip(short, long, strict=True)
        ),
        "nobody has every postcard, or every keepsake": all(
            each.counts[kind] < len(most[kind])
            for each in every
            for kind in ("postcards", "keepsakes")
        ),
    }
    return [promise for promise, kept in promises.items() if not kept]


def _range(figures: list[int]) -> str:
    return f"{min(figures)}-{max(figures)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lives", type=int, default=20)
    parser.add_argument("--every-day", action="store_true", help="nobody takes a weekend")
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool, tempfile.TemporaryDirectory() as folder:
        library, hauls = load_library(Home(folder, folder), "en"), {}
        most = everything(library)
        for name, habit in HABITS.items():
            way = replace(habit, weekends_off=not args.every_day)
            hauls[name] = some = list(pool.map(partial(haul, library, way), range(args.lives)))
            print(
                f"{name}: {_range([each.total for each in some])}"
                f" of {sum(map(len, most.values()))};"
                f" longest wait {_range([each.longest_wait for each in some])} days\n  "
                + ", ".join(f"{k} {_range([each.counts[k] for each in some])}" for k in most)
            )
    if broken := broken_promises(hauls, library):
        sys.exit("Broken: " + "; ".join(broken))


if __name__ == "__main__":
    main()
