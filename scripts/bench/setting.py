"""What is measured: tama installed from its wheel, and pets of different ages."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import time_machine

from scripts.bench import imports, timing
from scripts.bench.timing import Cost
from scripts.keepers import Habit, Keeper
from tama.app import upkeep
from tama.app.ledger import Ledger
from tama.app.watcher import look
from tama.base.home import Home
from tama.content.library import load_library
from tama.root import ROOT
from tama.sim.events import Pat
from tama.sim.state import DAY, HOUR

_ASK_FOR_LAUNCHER = """
import json, sys
from tama.base.home import find_home
from tama.install.launch import words
print(json.dumps(words(sys.argv[1], find_home(), *sys.argv[2:])))
"""


class Bench:
    def __init__(self, scratch: Path, rounds: int) -> None:
        self.scratch, self.rounds = scratch, rounds
        os.environ["TAMA_SEED"] = "bench"  # The same pets in every run.
        self.python, self.tama = (str(scratch / "venv/bin" / name) for name in ("python", "tama"))
        for words in (
            [sys.executable, "-m", "build", "--wheel", "--outdir", scratch, ROOT],
            [sys.executable, "-m", "venv", scratch / "venv"],
        ):
            subprocess.run([*map(str, words)], check=True, capture_output=True)
        install = [self.python, "-m", "pip", "install", str(next(scratch.glob("*.whl")))]
        subprocess.run(install, check=True, capture_output=True)

    def environment(self, user: Path) -> dict[str, str]:
        """No `TAMA_HOME`: like most people's, this pet lives in the system's usual folder."""
        return {"HOME": str(user), "PATH": os.environ["PATH"], "LANG": "C.UTF-8", "TZ": "UTC"}

    def run(self, user: Path, *words: str, stdin: bytes = b"") -> Cost:
        return timing.run([self.tama, *words], self.environment(user), stdin)

    def launcher(self, user: Path, script: str, *words: str) -> list[str]:
        """The command that `tama install` gives to a host."""
        ask = [self.python, "-I", "-c", _ASK_FOR_LAUNCHER, script, *words]
        return list(json.loads(subprocess.check_output(ask, env=self.environment(user))))

    def floor(self) -> Cost:
        return timing.run([self.python, "-I", "-S", "-c", "pass"], self.environment(self.scratch))

    def floor_ms(self) -> float:
        return 1000 * timing.typical(self.floor().wait for _ in range(self.rounds))

    def in_floors(self, work: Callable[[], Cost], rounds: int = 0) -> Cost:
        return timing.in_floors(work, self.floor, rounds or self.rounds)

    def copy_of(self, user: Path) -> Path:
        """A home to spoil. It replaces the last one."""
        shutil.rmtree(copy := self.scratch / "copy", ignore_errors=True)
        return shutil.copytree(user, copy)

    @property
    def pets(self) -> dict[str, Path]:
        return {"new": self.new_pet, "year-old": self.year_old_pet}

    @cached_property
    def new_pet(self) -> Path:
        return self._settled(self.pet_left("new", 0))

    @cached_property
    def year_old_pet(self) -> Path:
        """Kept for a year of weekdays by someone who has ten years of workouts."""
        user, start = self._user("year-old"), (int(time.time()) // DAY - 366) * DAY
        keeper = Keeper(load_library(home_of(user), "en"), Habit(60, weekends_off=True), 7, start)
        with time_machine.travel(keeper.egg.at, tick=False) as clock:
            ledger = Ledger(home_of(user), first=lambda _: keeper.egg, clock=lambda: time.time())
            for day in range(366):
                keeper.live_day(day)
                clock.move_to(start + day * DAY + 23 * HOUR)
                ledger.record(*keeper.events)
                upkeep.tend(ledger)
                keeper.events.clear()
        imports.write_ten_years(user / "workouts.zip")
        self.run(user, "fit", "import", "workouts.zip")
        return self._settled(user)

    def pet_left(self, name: str, days_ago: int) -> Path:
        """Hatched, in gentle mode so that it stays, and not touched since."""
        user = self._user(name)
        ledger = Ledger(home_of(user), clock=lambda: time.time() - days_ago * DAY - 60)
        ledger.configure("mode", "gentle")
        while look(ledger).status.stage == "egg":
            ledger.record(Pat())
        return user

    def _user(self, name: str) -> Path:
        (user := self.scratch / name).mkdir()
        return user

    def _settled(self, user: Path) -> Path:
        """Today's upkeep is done and the caches are warm, as after a day's first few commands."""
        for words in (["feed"], ["card"], ["export", "pet.toml"]):
            self.run(user, *words)
        return user


def home_of(user: Path) -> Home:
    return Home(str(user / ".local/share/tama"), str(user / ".config/tama"))
