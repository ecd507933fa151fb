"""Try to lose the pet: kills, bad disks, locks, damage, wild clocks, crowds and failing sync.

Each fault follows from the seed. After each, the same pet must be there with every acknowledged
event counted once, and no traceback printed or process left. Needs Linux or macOS.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from scripts.faults import alone, shared
from scripts.faults.trial import Trial, expect
from tama.cli import main as cli


def leftovers(folder: Path) -> str:
    """Hooks name their home on their command line. One may still be finishing its upkeep."""
    for _ in range(50):
        listing = subprocess.check_output(["ps", "-A", "-ww", "-o", "args"], text=True)
        if not (left := [line for line in listing.splitlines() if str(folder) in line]):
            return ""
        time.sleep(0.1)
    return left[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--short", action="store_true", help="the run that CI makes")
    parser.add_argument("--only", default="", help="the faults whose name has this in it")
    args = parser.parse_args()
    scale = 1 if args.short else 10
    faults: dict[str, Callable[[Trial], str]] = {
        "kills": lambda trial: alone.kills(trial, 100 * scale),
        "full disk": alone.full_disk,
        "read-only folder": alone.read_only,
        "locked": lambda trial: alone.locked(trial, 3 * scale),
        "damage": lambda trial: alone.damage(trial, 30 * scale),
        "wild clock": lambda trial: alone.wild_clock(trial, 5 * scale),
        "16 writers, two views": lambda trial: alone.crowd(trial, 5 * scale),
        "kills in mid-exchange, folder": lambda trial: shared.kills(trial, "", 25 * scale),
        "kills in mid-exchange, git": lambda trial: shared.kills(trial, ".git", 10 * scale),
        "place out of reach": shared.out_of_reach,
        "git that hangs": shared.hanging,
        "rejected push": shared.rejected_push,
        "back after 60 days": shared.long_absence,
        "other rules": shared.other_rules,
    }
    for names in cli.MODULES.values():
        cli.load(names[0])
    scratch = Path(tempfile.mkdtemp(prefix="tama-faults-"))
    os.environ["HOME"] = str(scratch)
    for number, (name, fault) in enumerate(faults.items()):
        if args.only not in name:
            continue
        folder = scratch / f"{number:02}"
        try:
            outcome = fault(Trial(folder, args.seed))
            expect(not (left := leftovers(folder)), f"left running: {left}")
        except AssertionError as failure:
            sys.exit(f"{name}: FAILED with --seed {args.seed}, in {folder}: {failure}")
        print(f"{name}: ok ({outcome})")
    shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
