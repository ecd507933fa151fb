"""What can befall a pet that two machines share."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import time_machine

from scripts.faults.trial import Job, Result, Trial, expect, in_child, tama
from tama.app import background, exchange, quiet_exchange
from tama.app.ledger import Ledger
from tama.base.home import Home
from tama.sim.state import DAY


class Pair:
    """The trial's home and a second one. They exchange only when they are told to."""

    def __init__(self, trial: Trial, suffix: str = "") -> None:
        self.homes = self.laptop, self.desktop = trial.folder, Path(f"{trial.folder}-desktop")
        self.place, self.id = Path(f"{trial.folder}-place{suffix}"), trial.id
        self.edits = self.days_on = 0
        if suffix == ".git":
            subprocess.run(["git", "init", "--quiet", "--bare", self.place], check=True)
        for home in self.homes:
            self.do(home, "sync", str(self.place), "--yes")

    def run(self, home: Path, job: Job, kill_after: float | None = None) -> Result:
        def move_there() -> None:
            os.environ["TAMA_HOME"] = str(home)
            vars(background)["start"] = lambda *_: None
            time_machine.travel(time.time() + self.days_on * DAY).start()

        return in_child(job, move_there, kill_after)

    def do(self, home: Path, *words: str, stdin: bytes = b"") -> Result:
        result = self.run(home, tama(*words, stdin=stdin))
        expect(result.code == 0, f"{words}: {result.err}")
        return result

    def work(self, home: Path, edits: int) -> None:
        self.do(home, "emit", "-", stdin=b'{"kind": "edit"}\n' * edits)
        self.edits += edits

    def fails(self, why: str) -> None:
        """The laptop works and cannot tell of it, and says so."""
        self.work(self.laptop, 5)
        result = self.run(self.laptop, tama("sync"))
        expect(result.code == 1 and why in result.err, f"no word of the failure: {result.err}")
        expect("failing since" in self.run(self.laptop, tama("doctor")).out, "doctor is content")

    def agree(self) -> str:
        """After they have met, both have one world, with each edit in it once."""
        for home in self.homes * 2:
            expect("Skipped" not in self.do(home, "sync").out, "a broken file stays")
            expect("failing" not in self.do(home, "stats").out, "it still says that it fails")
        one, other = (self.run(home, _print_world).out for home in self.homes)
        expect(one == other, "the worlds differ")
        pets, edits, _ = json.loads(one)
        expect(pets == [self.id], "other pets")
        expect(edits == self.edits, f"{edits} edits, not {self.edits}")
        return f"{self.edits} edits on both"


def _print_world() -> None:
    world = Ledger().world
    pets = [pet.identity.id for pet in world.everyone]
    print(json.dumps([pets, world.keeper.totals["edits"], repr(world)]))


def kills(trial: Trial, suffix: str, count: int) -> str:
    """Days pass meanwhile, so that checkpoints move and bundles are deleted under the kills."""
    pair, killed, takes = Pair(trial, suffix), 0, 0.0
    while killed < count:
        home = trial.random.choice(pair.homes)
        pair.days_on += trial.random.random() < 0.4
        pair.work(home, trial.random.choice((1, 20, 300)))
        delay = trial.random.uniform(0, takes * 1.3) if takes else None
        result = pair.run(home, tama("sync"), delay)
        # The git of the exchange before may still be running, and hold a lock.
        expect(result.code in (0, -signal.SIGKILL) or "git said" in result.err, result.err)
        killed += result.code == -signal.SIGKILL
        takes = takes if result.code else result.seconds
    time.sleep(0.5)
    return f"{killed} kills, {pair.agree()}"


def out_of_reach(trial: Trial) -> str:
    pair = Pair(trial)
    unmounted = pair.place.rename(f"{pair.place}-unmounted")
    pair.fails("No such file")
    expect(not pair.place.exists(), "it wrote where the volume was")
    unmounted.rename(pair.place)
    return pair.agree()


def hanging(trial: Trial) -> str:
    pair = Pair(trial, ".git")
    hook = _on_push(pair, f"exec sh -c 'sleep 600; :' {trial.folder}")
    pair.work(pair.laptop, 5)
    home = Home(str(pair.laptop), str(pair.laptop))
    result = pair.run(pair.laptop, lambda: quiet_exchange.run(home, patience=1))
    expect(result.seconds < 30, "it waited for git")
    expect("did not answer" in pair.do(pair.laptop, "stats").out, "no word of the failure")
    hook.unlink()
    return pair.agree()


def rejected_push(trial: Trial) -> str:
    pair = Pair(trial, ".git")
    pair.work(pair.desktop, 3)
    pair.do(pair.desktop, "sync")
    hook = _on_push(pair, "echo over quota >&2; exit 1")
    pair.fails("over quota")
    hook.unlink()
    return pair.agree()


def long_absence(trial: Trial) -> str:
    """The desktop works offline all the while, so each moves its checkpoint without the other."""
    pair = Pair(trial)
    pair.do(pair.laptop, "sync")
    for pair.days_on in range(5, 61, 5):
        for home in pair.homes:
            pair.work(home, 10)
        pair.do(pair.laptop, "sync")
    return pair.agree()


def other_rules(trial: Trial) -> str:
    pair = Pair(trial)
    (rules := pair.desktop / "rules.toml").write_text("[work]\ncommit_fun = 90\n")
    for pair.days_on in range(7):
        for home in pair.homes:
            pair.work(home, 10)
            said = pair.do(home, "sync").out
    expect(exchange.ODD_ONE_OUT in said, "it does not say so")
    rules.unlink()
    return pair.agree()


def _on_push(pair: Pair, script: str) -> Path:
    (hook := pair.place / "hooks" / "pre-receive").write_text(f"#!/bin/sh\n{script}\n")
    hook.chmod(0o755)
    return hook
