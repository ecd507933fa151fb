"""A pet that two machines share through a folder."""

import os
import shutil
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import time_machine

from scripts.bench.commands import BUDGET
from scripts.bench.setting import Bench, home_of
from scripts.bench.timing import Cost, Row
from tama.app import exchange
from tama.app.ledger import Ledger
from tama.sim.events import Call, Pat
from tama.sim.state import HOUR

A_DAYS_CALLS = 1000
COMMANDS = ("status", "feed")


def through_a_folder(bench: Bench) -> Iterator[Row]:
    for age, pet in bench.pets.items():
        laptop, desktop = bench.copy_of(pet), bench.scratch / f"desktop-{age}"
        desktop.mkdir()
        alone = {name: bench.in_floors(partial(bench.run, laptop, name)) for name in COMMANDS}
        for user in laptop, desktop, laptop:
            bench.run(user, "sync", str(laptop / "Dropbox"), "--yes")
        idle = bench.in_floors(partial(bench.run, laptop, "sync"))
        yield Row(f"tama sync, nothing new: {age}", idle.wait, "× floor", 10)
        for command in COMMANDS:
            cost = bench.in_floors(partial(_starting_an_exchange, bench, laptop, command))
            yield Row(f"tama {command}, shared: {age}", cost.wait, "× floor", BUDGET)
            yield Row("  of which sharing adds", cost.wait - alone[command].wait, "× floor")

        _work_for_a_day(desktop)
        # This comes after that work, which must then be put in its place before it.
        Ledger(home_of(laptop)).record(Pat(at=int(time.time()) + 9 * HOUR))
        before = shutil.copytree(laptop, bench.scratch / f"before-{age}")
        rounds = max(1, bench.rounds // 4)
        late = bench.in_floors(partial(_from_the_start, bench, laptop, before), rounds)
        yield Row(f"tama sync, a day's work and a replay: {age}", late.wait, "× floor", 50)


def _starting_an_exchange(bench: Bench, user: Path, command: str) -> Cost:
    os.utime(home_of(user).sharing, (0, 0))  # The last one was long ago.
    return bench.run(user, command)


def _work_for_a_day(user: Path) -> None:
    start, step = int(time.time()), 8 * HOUR // A_DAYS_CALLS
    with time_machine.travel(start + 8 * HOUR):
        ledger = Ledger(home_of(user), clock=lambda: time.time())
        ledger.record(*(Call(["edit"], at=start + n * step) for n in range(A_DAYS_CALLS)))
        exchange.run(ledger)


def _from_the_start(bench: Bench, user: Path, before: Path) -> Cost:
    """The folder stays, as a new one would be another machine."""
    shutil.copy(home_of(before).save, home_of(user).save)
    return bench.run(user, "sync")
