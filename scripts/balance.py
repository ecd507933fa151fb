"""Live many lives for each kind of keeper, print what becomes of their pets, and check it."""

import argparse
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scripts import rhythms
from scripts.keepers import Carer, Habit, Keeper
from tama.base.home import Home
from tama.content.library import Library, load_library
from tama.sim import events
from tama.sim.life import latest_pet
from tama.sim.state import DAY, HOUR

RHYTHMS = Path(__file__).absolute().parents[2] / "shared" / "rhythms"
REAL_DAYS = 14

MADE_UP = {
    "attentive": (Habit(10), 5, "gentle"),
    "hourly": (Habit(60), 5, "gentle"),
    "twice a day": (Habit(8 * 60), 5, "gentle"),
    "night owl": (Habit(60, starts_at=20), 5, "gentle"),
    "athlete": (Habit(60, trains=True), 5, "gentle"),
    "never looks": (Habit(None), 14, "gentle"),
    "classic, hourly": (Habit(60), 5, "classic"),
    "classic, never looks": (Habit(None), 14, "classic"),
    "classic, away a weekend": (Habit(60, days_away=range(5, 7)), 8, "classic"),
    "classic, away nine days": (Habit(60, days_away=range(5, 14)), 15, "classic"),
}
"""Each habit, for how many days it is followed, and in which mode."""

REAL = {
    "real, status line only": (None, "gentle"),
    "real, hourly": (60, "gentle"),
    "real, classic, status line only": (None, "classic"),
    "real, classic, hourly": (60, "classic"),
}
"""The minutes between looks, and the mode."""


class Fate(NamedTuple):
    form: str
    mistakes: int
    """By adulthood."""
    calls_seen: Counter[str]
    left: bool
    hours_of_warning: float
    """For a pet that left: since the first prompt after its last warning."""
    welcomes_back: bool
    """After three more weeks away it is well, and glad."""


Fates = dict[str, list[Fate]]


def made_up_life(library: Library, habit: Habit, days: int, mode: str, seed: int) -> Fate:
    keeper = Keeper(library, habit, seed, mode=mode)
    for day in range(days):
        keeper.live_day(day)
    return fate_of(keeper)


def real_life(library: Library, files: list[Path], looks: int | None, mode: str, seed: int) -> Fate:
    day, file = divmod(seed, len(files))
    rhythm = rhythms.from_day(rhythms.read(files[file]), day, REAL_DAYS)
    return fate_of(rhythms.replay(library, rhythm, looks, seed, mode))


def fate_of(carer: Carer) -> Fate:
    told, adult, left = carer.happenings, carer.first("adult"), carer.first("departed")
    grown_by, hours = adult.at if adult else carer.world.at, 0.0
    if left:
        warned = max(each.at for each in told if each.occasion == "warning")
        there = (e.at for e in carer.events if isinstance(e, events.Prompt | events.Care))
        hours = (left.at - next((at for at in there if at >= warned), left.at)) / HOUR
    return Fate(
        form=latest_pet(carer.world).form,
        mistakes=sum(each.occasion == "mistake" and each.at <= grown_by for each in told),
        calls_seen=Counter(carer.calls_seen),
        left=left is not None,
        hours_of_warning=hours,
        welcomes_back=_comes_back(carer),
    )


def _comes_back(carer: Carer) -> bool:
    carer.send([events.Prompt(at=carer.world.at + 21 * DAY)])
    glad = any(h.occasion == "welcome_back" and h.at == carer.world.at for h in carer.happenings)
    return glad and carer.world.pet is not None and not carer.world.pet.calling


def share(fates: list[Fate], fits: Callable[[Fate], bool]) -> float:
    return sum(map(fits, fates)) / len(fates)


def calling(fates: list[Fate], need: str = "") -> float:
    """The share of prompts at which it had that need, or any."""
    seen = sum((fate.calls_seen for fate in fates), Counter[str]())
    return (seen[need] if need else seen.total() - seen[""]) / seen.total()


def report(name: str, fates: list[Fate]) -> None:
    forms = Counter(fate.form for fate in fates).most_common()
    print(
        f"{name}: lost in {share(fates, lambda fate: fate.left):.0%} of {len(fates)} lives;"
        f" calls at {calling(fates):.1%} of prompts, sick at {calling(fates, 'sick'):.1%}\n"
        f"  mistakes by adulthood: median {statistics.median(fate.mistakes for fate in fates):g},"
        f" at most one in {share(fates, lambda fate: fate.mistakes <= 1):.0%};"
        f" well and glad after three weeks away: {share(fates, lambda f: f.welcomes_back):.0%}\n"
        "  " + ", ".join(f"{form} {count / len(fates):.1%}" for form, count in forms)
    )


def broken_promises(fates: Fates, adults: set[str]) -> list[str]:
    """What is promised about calls holds for real rhythms, or without them for made-up ones."""
    unseen = fates.get("real, status line only") or fates["never looks"]
    hourly = fates.get("real, hourly") or fates["hourly"]
    everyone = [fate for some in fates.values() for fate in some]
    gentle = [fate for name, some in fates.items() if "classic" not in name for fate in some]
    promises = {
        "a gentle pet is never lost": not any(fate.left for fate in gentle),
        "left to itself it calls at 5 to 15 % of prompts": 0.05 <= calling(unseen) <= 0.15,
        "it is sick now and then, at no more than 5 %": 0 < calling(unseen, "sick") <= 0.05,
        "it does better with care": calling(hourly) < calling(unseen),
        "hourly care mostly makes one mistake or none": share(hourly, _faultless) > 0.5,
        "no care mostly makes more": share(unseen, _faultless) < 0.5,
        "after three weeks it is well and glad": all(fate.welcomes_back for fate in gentle),
        "every adult is reached": adults <= {fate.form for fate in gentle},
        "a weekend never costs a well-kept classic pet": not any(
            fate.left for fate in fates["classic, away a weekend"]
        ),
        "no pet leaves within three days of a warning that was seen": all(
            fate.hours_of_warning >= 71.9 for fate in everyone if fate.left
        ),
    }
    return [promise for promise, kept in promises.items() if not kept]


def _faultless(fate: Fate) -> bool:
    return fate.mistakes <= 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lives", type=int, default=300)
    parser.add_argument("--rhythms", type=Path, nargs="*", default=sorted(RHYTHMS.glob("*.gz")))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        library = load_library(Home(folder, folder), "en")
    lives = {name: partial(made_up_life, library, *way) for name, way in MADE_UP.items()}
    if args.rhythms:
        lives |= {name: partial(real_life, library, args.rhythms, *w) for name, w in REAL.items()}
    fates: Fates = {}
    with ProcessPoolExecutor() as pool:
        for name, one_life in lives.items():
            fates[name] = list(pool.map(one_life, range(args.lives), chunksize=10))
            report(name, fates[name])
    adults = {name for name, form in library.cast.forms.items() if form.stage == "adult"}
    if broken := broken_promises(fates, adults):
        sys.exit("Broken: " + "; ".join(broken))


if __name__ == "__main__":
    main()
