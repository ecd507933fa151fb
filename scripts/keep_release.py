"""Keep a save and an export of this version in tests/releases/, for later versions to open.

Run it once, just before a release: python -m scripts.keep_release
"""

import contextlib
import io
import json
import os
import shutil
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import time_machine

from scripts.keepers import MONDAY, Habit, Keeper
from tama import settings
from tama.app.ledger import Ledger
from tama.base.home import find_home
from tama.cli.main import run
from tama.content.library import load_library
from tama.root import ROOT
from tama.sim.state import DAY, HOUR

DAYS = 5
LAST_EVENING = (
    *("reset --yes --name Pixel --species fox --seed pixel", "recall 1", "name 火火"),
    *("mode gentle", "shell mint", "config goal 200", "theme use reef", "outdoor 20", "snooze 2h"),
    *("fit log 45 --sport run --at yesterday", "fit log 30 --sport swim", "fit rest"),
)


def tama(line: str) -> str:
    with contextlib.redirect_stdout(io.TextIOWrapper(printed := io.BytesIO(), "utf-8")) as out:
        if run(line.split()):
            raise RuntimeError(f"tama {line} failed")
        out.flush()
        return printed.getvalue().decode()


def live_a_week(clock: time_machine.Traveller) -> None:
    keeper = Keeper(load_library(find_home(), "en"), Habit(60), seed=1)
    ledger = Ledger(first=lambda _: keeper.egg)
    for day in range(DAYS):
        keeper.live_day(day)
    clock.move_to(MONDAY + (DAYS - 1) * DAY + 18 * HOUR)
    ledger.record(*keeper.events)
    for line in LAST_EVENING:
        tama(line)


def what_it_holds() -> dict[str, object]:
    ledger = Ledger()
    return {
        "now": time.time(),
        "status": json.loads(tama("status --json")),
        "hall": [pet.identity.name for pet in ledger.world.hall],
        "album": list(ledger.world.keeper.album),
        "keepsakes": sorted(ledger.world.keeper.keepsakes),
        "settings": {key: settings.shown(ledger.settings, key) for key in settings.MEANINGS},
        "workouts": json.loads(tama("fit list --json")),
        "log": len(ledger.log()),
    }


def main() -> None:
    folder = Path(ROOT, "tests", "releases", version("tama"))
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as home, contextlib.chdir(folder):
        os.environ.update(TAMA_HOME=home, TZ="UTC", LC_ALL="C.UTF-8")
        time.tzset()
        with time_machine.travel(MONDAY, tick=False) as clock:
            live_a_week(clock)
            tama("export export.toml")
            expected = json.dumps(what_it_holds(), indent=1, ensure_ascii=False)
        Path("expected.json").write_text(expected + "\n", "utf-8")
        shutil.copy(find_home().save, "tama.db")
    print(folder)


if __name__ == "__main__":
    main()
