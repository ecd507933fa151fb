"""Live many lives for each of a few keepers, and print what becomes of their pets."""

import argparse
import statistics
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from scripts.keepers import Habit, Keeper
from tama.base.home import Home
from tama.content.library import Library, load_library
from tama.sim.life import latest_pet
from tama.sim.state import DAY, HOUR

KEEPERS = {
    "attentive": (Habit(10), 5),
    "hourly": (Habit(60), 5),
    "twice a day": (Habit(8 * 60), 5),
    "night owl": (Habit(60, starts_at=20), 5),
    "never looks": (Habit(None), 14),
    "away a weekend": (Habit(60, days_away=range(5, 7)), 8),
    "away nine days": (Habit(60, days_away=range(5, 14)), 15),
}
"""Each habit, and for how many days it is followed."""


class Fate(NamedTuple):
    form: str
    reflects_work: bool
    mistakes: int
    left_on_day: float | None
    hours_of_warning: float | None


def live(library: Library, habit: Habit, days: int, seed: int) -> Fate:
    keeper = Keeper(library, habit, seed)
    for day in range(days):
        keeper.live_day(day)
    pet, left = latest_pet(keeper.world), keeper.first("departed")
    adult = keeper.first("adult")
    warnings = [each.at for each in keeper.happenings if each.occasion == "warning"]
    grown_by = adult.at if adult else keeper.world.at
    return Fate(
        form=pet.form,
        reflects_work=pet.form == keeper.leaning,
        mistakes=sum(h.occasion == "mistake" and h.at <= grown_by for h in keeper.happenings),
        left_on_day=(left.at - keeper.start) / DAY if left else None,
        hours_of_warning=(left.at - warnings[-1]) / HOUR if left else None,
    )


def report(name: str, fates: list[Fate]) -> None:
    forms = Counter(fate.form for fate in fates).most_common()
    mistakes = statistics.median(fate.mistakes for fate in fates)
    print(f"{name}: median mistakes before adulthood {mistakes:g}")
    print("  " + ", ".join(f"{form} {count / len(fates):.1%}" for form, count in forms))
    if days := [fate.left_on_day for fate in fates if fate.left_on_day]:
        notice = min(fate.hours_of_warning for fate in fates if fate.hours_of_warning)
        print(
            f"  {len(days) / len(fates):.1%} left, on day {statistics.median(days):.1f} (median),"
            f" at least {notice:.0f} h after the warning"
        )
    else:
        print("  none left")


def broken_promises(fates: dict[str, list[Fate]]) -> list[str]:
    everyone = [fate for some in fates.values() for fate in some]
    promises = {
        "a weekend never costs a well-kept pet": not any(
            fate.left_on_day for fate in fates["away a weekend"]
        ),
        "an hourly keeper mostly gets an adult that reflects their work": statistics.mean(
            fate.reflects_work for fate in fates["hourly"]
        )
        > 0.5,
        "no pet leaves within three days of its warning": all(
            fate.hours_of_warning is None or fate.hours_of_warning >= 72 for fate in everyone
        ),
    }
    return [promise for promise, kept in promises.items() if not kept]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lives", type=int, default=1000)
    lives = parser.parse_args().lives
    with tempfile.TemporaryDirectory() as folder:
        library = load_library(Home(folder, folder), "en")
    fates = {}
    with ProcessPoolExecutor() as pool:
        for name, (habit, days) in KEEPERS.items():
            one_life = partial(live, library, habit, days)
            fates[name] = list(pool.map(one_life, range(lives), chunksize=25))
            report(name, fates[name])
    if broken := broken_promises(fates):
        sys.exit("Broken: " + "; ".join(broken))


if __name__ == "__main__":
    main()
