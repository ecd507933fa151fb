"""Every command that runs to an end by itself, on a new pet and on a year-old one."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scripts.bench import hooks, imports
from scripts.bench.setting import Bench, home_of
from scripts.bench.timing import Cost, Row
from tama.cli import main as cli
from tama.cli.command import COMMANDS

BUDGET = 8
QUICK = (
    *("status", "status --json", "feed", "snack", "play left", "clean", "medicine", "lights"),
    *("scold", "pat", "emit edit", "name Pixel", "wear off", "vacation on", "mode gentle"),
    *("shell mint", "sound off", "nag gentle", "config", "snooze 30", "outdoor 20", "log"),
    *("history", "prestige", "hook claude", "statusline", "theme reset", "fit log 30", "fit sync"),
)
"""Held to the budget. The rest draw pictures, back up, or read and write other files."""
OTHERS = (
    *("stats", "card", "card --svg pet.svg", "album", "recap week", "recap year", "device"),
    *("room", "postcard", "album --json", "talk", "agents", "theme export pet"),
    *("band on --once", "react commit", "reset --yes", "new", "recall", "adopt --yes"),
    *("export out.toml", "import pet.toml", "fit rest", "fit list"),
    *(
        "fit import run.json",
        "fit remove {id}",
        "fit connect",
        "fit disconnect folder",
        "theme list",
    ),
    *("theme new mine", "theme check grove", "theme use grove", "theme preview grove"),
    *("install claude --yes", "uninstall --yes", "doctor", "help", "completion bash", "version"),
)
NEEDS = {
    "recall": "reset --yes",
    "fit sync": "fit connect folder .",
    "fit disconnect folder": "fit connect folder .",
    "uninstall --yes": "install claude --yes",
    "doctor": "install claude --yes",
    "fit remove {id}": "fit log 30",
}
"""What must be run first."""
ONLY_FOR = {"prestige": "year-old", "new": "new"}
NOT_HERE = ("demo", "dock", "pane", "go", "sync")
"""These stay open, need a terminal, or have a part of their own."""
_FILES = {
    ".claude.json": {"companion": {"name": "Pip", "personality": "A duck.", "hatchedAt": 1}},
    "run.json": [{"start_date_local": "2026-01-01T10:00:00", "type": "Run", "moving_time": 1800}],
}


def _budget(line: str) -> int | None:
    """Those that read ten years of workouts get a little more."""
    return None if line not in QUICK else 10 if line.startswith("fit") else BUDGET


def commands(bench: Bench) -> Iterator[Row]:
    _check_that_none_is_forgotten()
    for line in (*QUICK, *OTHERS):
        for age, pet in bench.pets.items():
            if ONLY_FOR.get(line, age) != age:
                continue
            rounds = bench.rounds // (2 if line in QUICK else 8)
            cost = bench.in_floors(partial(_on_a_copy, bench, pet, line), max(1, rounds))
            yield Row(f"tama {line}: {age}", cost.wait, "× floor", _budget(line))


def in_chinese(bench: Bench) -> Iterator[Row]:
    bench.run(user := bench.copy_of(bench.year_old_pet), "config", "language", "zh")
    for command in ("status", "feed"):
        cost = bench.in_floors(partial(bench.run, user, command))
        yield Row(f"tama {command}: year-old, in Chinese", cost.wait, "× floor", BUDGET)
    yield from hooks.status_line_of(bench, user, "year-old, in Chinese")


def time_passing(bench: Bench) -> Iterator[Row]:
    users = bench.pet_left("seen just now", 0), bench.pet_left("left for a month", 30)
    fresh, stale = (bench.in_floors(partial(bench.run, user, "status")).wait for user in users)
    yield Row("catching up on 30 days adds", stale - fresh, "× floor", 12)
    size = os.path.getsize(home_of(bench.year_old_pet).save)
    yield Row("the save, with a year's life and ten years' workouts", size / 1e6, "MB", 5)


def following_git(bench: Bench) -> Iterator[Row]:
    user = bench.copy_of(bench.new_pet)
    git = ["git", "-C", str(user), "-c", "user.name=a", "-c", "user.email=a@example.com"]

    def commit() -> None:
        words = [*git, "commit", "--quiet", "--allow-empty", "-m", "More"]
        subprocess.run(words, env=bench.environment(user), check=True)

    def status_after_commit() -> Cost:
        commit()
        return bench.run(user, "status")

    subprocess.run([*git, "init", "--quiet", "-b", "main"], check=True)
    for _ in range(500):
        commit()
    bench.run(user, "install", "git", "--yes")
    idle = bench.in_floors(partial(bench.run, user, "status"))
    yield Row("tama status, following a repository of 500 commits", idle.wait, "× floor", BUDGET)
    yield Row("the same, after a commit", bench.in_floors(status_after_commit).wait, "× floor")


def whole_accounts(bench: Bench) -> Iterator[Row]:
    apple = imports.apple_health(bench.tama, bench.scratch)
    yield Row("Apple Health export of 1 GB", apple.mb_per_second, "MB/s", least=50)
    yield Row("Apple Health export of 1 GB: memory", apple.peak_mb, "MB", 100)
    usual, large = (imports.strava(bench.tama, bench.scratch, count) for count in (2000, 20_000))
    yield Row("Strava export of 2,000 activities", usual.seconds, "s")
    yield Row("Strava export of 20,000 activities", large.seconds / usual.seconds, "× that", 10)


def _on_a_copy(bench: Bench, pet: Path, line: str) -> Cost:
    user = bench.copy_of(pet)
    for name, content in _FILES.items():
        (user / name).write_text(json.dumps(content))
    if line in NEEDS:
        bench.run(user, *NEEDS[line].split())
    if line == "new":
        shutil.rmtree(home_of(user).data)
    if "{id}" in line:
        listing = subprocess.check_output(
            [bench.tama, "fit", "list", "--json"], env=bench.environment(user)
        )
        line = line.format(id=json.loads(listing)[-1]["id"])
    return bench.run(user, *line.split(), stdin=b"{}")


def _check_that_none_is_forgotten() -> None:
    for names in cli.MODULES.values():
        cli.load(names[0])
    timed = [f"{line} " for line in (*QUICK, *OTHERS, *NOT_HERE)]
    if left := [name for name in COMMANDS if not any(t.startswith(f"{name} ") for t in timed)]:
        raise RuntimeError(f"these commands are not timed: {left}")
