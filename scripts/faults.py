"""Try to lose the pet: kills, full and read-only disks, locks, damage, wild clocks and crowds.

Each fault follows from the seed. After each, the same pet must be there with every acknowledged
event counted once, and no traceback printed or process left. Needs Linux or macOS.
"""

import argparse
import io
import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import time_machine

from tama.app import intake, upkeep
from tama.app.ledger import Ledger
from tama.base.home import Home
from tama.cli import main as cli
from tama.root import ROOT
from tama.sim.state import DAY
from tama.store import backups, database, schema

EDIT = b'{"session_id": "s", "hook_event_name": "PostToolUse", "tool_name": "Edit"}'
BATCH = 200
NOBODY = 65534
Job = Callable[[], object]


class Result(NamedTuple):
    code: int
    out: str
    err: str
    seconds: float


def expect(condition: object, what: str) -> None:
    if not condition:
        raise AssertionError(what)


def in_child(job: Job, before: Job = lambda: None, kill_after: float | None = None) -> Result:
    """A fork has its imports behind it, so a kill lands in the work and not in start-up."""
    (out, out_end), (err, err_end), start = os.pipe(), os.pipe(), time.perf_counter()
    sys.stdout.flush()
    if (child := os.fork()) == 0:
        os.dup2(out_end, 1)
        os.dup2(err_end, 2)
        try:
            before()
            code = ending if isinstance(ending := job(), int) else 0
        except BaseException as error:
            print(f"Traceback: {error!r}", file=sys.stderr)
            code = 1
        sys.stdout.flush()
        os._exit(code)
    os.close(out_end)
    os.close(err_end)
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    with open(out) as printed, open(err) as complained:
        texts = printed.read(), complained.read()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    expect("Traceback" not in texts[1] and "unexpected" not in texts[1], texts[1])
    return Result(code, *texts, time.perf_counter() - start)


def tama(*words: str, stdin: bytes = b"") -> Job:
    def job() -> int:
        sys.stdin = io.TextIOWrapper(io.BytesIO(stdin))
        return cli.run(list(words))

    return job


class Trial:
    """One home, and what its pet must be."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.random, self.edits = folder, random.Random(seed), 0
        self.home = Home(str(folder), str(folder))
        os.environ["TAMA_HOME"] = str(folder)
        self.id = self.status()[0]["id"]

    def status(self, before: Job = lambda: None) -> tuple[dict[str, Any], str]:
        result = in_child(tama("status", "--json"), before)
        expect(result.code == 0, f"status failed: {result.err}")
        return json.loads(result.out), result.err

    def hook(self) -> None:
        intake.take(self.home, "claude", EDIT, time.time())

    def check(self, *gains: int, before: Job = lambda: None) -> None:
        """The pet is the same, and has gained one of these numbers of edits."""
        pet, told = self.status(before)
        expect(pet["id"] == self.id and not told, f"another pet, or damage: {told}")
        gained = pet["work"]["edits"] - self.edits
        expect(gained in gains, f"gained {gained} edits, not one of {gains}")
        self.edits += gained


def kills(trial: Trial, count: int) -> str:
    export = str(trial.folder.with_suffix(".toml"))

    def migrated_once() -> None:
        schema.MIGRATIONS.append(lambda db: db.execute("CREATE TABLE later AS SELECT * FROM log"))
        database.FORMAT += 1

    jobs: dict[str, tuple[Job, int]] = {
        "hook": (trial.hook, 1),
        "fold": (tama("emit", "-", stdin=b'{"kind": "edit"}\n' * BATCH), BATCH),
        "import": (tama("import", export), 0),
        "backup": (lambda: upkeep.back_up(Ledger(), "daily"), 0),
        "migration": (tama("status"), 0),
    }
    takes, killed = dict[str, float](), Counter[str]()
    while killed.total() < count:
        name = trial.random.choice(list(jobs))
        job, gain = jobs[name]
        before: Job = migrated_once if name == "migration" else lambda: None
        if name == "import":
            in_child(tama("export", export, "--yes"))
        delay = trial.random.uniform(0, takes[name] * 1.1) if name in takes else None
        result = in_child(job, before, delay)
        expect(result.code in (0, -signal.SIGKILL), f"{name}: {result.err}")
        if result.code:
            killed[name] += 1
        else:
            takes[name] = result.seconds
        trial.check(gain, 0 if result.code else gain, before=before)
        if name == "migration":
            with closing(sqlite3.connect(trial.home.save)) as db:
                db.executescript(f"DROP TABLE later; PRAGMA user_version = {database.FORMAT}")
    expect(all(map(backups.is_sound, backups.existing(trial.home))), "a backup is broken")
    return ", ".join(f"{name} {times}" for name, times in sorted(killed.items()))


def full_disk(trial: Trial) -> str:
    """No file may grow past a limit, which is how a disk filling up looks to a writer."""
    sizes = (0, 1000, 20_000, 33_000, 40_000, 60_000)
    for size in sizes:

        def limit(size: int = size) -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        expect(in_child(trial.hook, limit).err == "", "the hook spoke")
        sent = in_child(tama("emit", "edit"), limit)
        expect(sent.code == 0 or sent.err.count("\n") == 1, sent.err)
        trial.check(1 + (sent.code == 0))
    return f"{len(sizes)} sizes"


def read_only(trial: Trial) -> str:
    def give_up_root() -> None:
        if os.geteuid() == 0:
            os.setuid(NOBODY)

    paths = [trial.folder, *trial.folder.rglob("*")]
    trial.folder.parent.chmod(0o755)
    for path in paths:
        path.chmod(0o555 if path.is_dir() else 0o444)
    hooked, fed = in_child(trial.hook, give_up_root), in_child(tama("emit", "edit"), give_up_root)
    for path in paths:
        path.chmod(0o700 if path.is_dir() else 0o600)
    expect((hooked.code, hooked.out, hooked.err) == (0, "", ""), "the hook spoke")
    expect(fed.code == 1 and fed.err.count("\n") == 1, fed.err)
    trial.check(0)
    return fed.err.strip().replace(str(trial.folder), "")


def locked(trial: Trial, seconds: int) -> str:
    holder = (
        "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('BEGIN EXCLUSIVE');"
        "print(flush=True); sys.stdin.read()"
    )
    words, hooks, end = [sys.executable, "-c", holder, trial.home.save], 0, time.time() + seconds
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        expect(other.stdout and other.stdout.readline(), "no lock was taken")
        expect("locked" in in_child(tama("emit", "edit")).err, "a command ignored the lock")
        while not hooks or time.time() < end:
            launch_hook(trial.home)
            hooks += 1
            trial.check(1)
    trial.check(0)
    return f"{hooks} hooks while locked"


def damage(trial: Trial, count: int) -> str:
    save, restored = Path(trial.home.save), 0
    for _ in range(count):
        in_child(lambda: upkeep.back_up(Ledger(), "daily"))
        in_child(tama("emit", "edit"))
        raw = bytearray(save.read_bytes())
        start = trial.random.randrange(len(raw))
        size = min(trial.random.choice((1, 64, 4096, len(raw))), len(raw) - start)
        harm = trial.random.choice((None, bytes(size), trial.random.randbytes(size)))
        raw[start : start + size if harm else len(raw)] = harm or b""
        save.write_bytes(raw)

        pet, told = trial.status()
        # Damage to a part that nothing has read yet comes out at the next full check.
        in_child(lambda: upkeep.check(Ledger()))
        pet, told_later = trial.status()
        expect(pet["id"] == trial.id, "another pet")
        went_back = "back from the backup" in told + told_later
        expect(pet["work"]["edits"] == trial.edits + (not went_back), "edits lost in silence")
        trial.edits, restored = pet["work"]["edits"], restored + went_back
    return f"{count} times, {restored} restored, the rest harmless"


def wild_clock(trial: Trial, count: int) -> str:
    for _ in range(count):
        wrong = time.time() + trial.random.uniform(-20, 20) * 365 * DAY
        in_child(trial.hook, time_machine.travel(wrong).start)
        in_child(trial.hook)
        expect(trial.status()[0]["state"] != "departed", "the pet was lost to a wrong date")
    expect(Ledger().world.keeper.totals["edits"] == 2 * count, "an event was lost")
    return f"{count} jumps"


def launch_hook(home: Home) -> None:
    libraries = str(Path(msgspec.__file__).parents[1])
    launcher = [sys.executable, "-I", "-S", os.path.join(ROOT, "hooks", "hook.py")]
    subprocess.run([*launcher, "claude", home.data, home.config, ROOT, libraries], input=EDIT)


def crowd(trial: Trial, each: int) -> str:
    views = []
    for words in ([], ["band", "on"]):
        screen, terminal = os.openpty()
        view = subprocess.Popen(
            [sys.executable, "-m", "tama", *words],
            stdin=terminal,
            stdout=terminal,
            stderr=subprocess.PIPE,
            env=os.environ | {"TERM": "xterm-256color"},
            start_new_session=True,
        )
        os.close(terminal)
        views.append((view, screen))

    def watch(screen: int) -> None:
        with suppress(OSError):
            while os.read(screen, 65536):
                pass

    with ThreadPoolExecutor(2) as watchers, ThreadPoolExecutor(16) as writers:
        try:
            watchers.map(watch, [screen for _, screen in views])
            list(writers.map(lambda _: launch_hook(trial.home), range(16 * each)))
            expect(all(view.poll() is None for view, _ in views), "a view died")
        finally:
            for view, _ in views:
                view.terminate()
    expect(not any(view.communicate()[1] for view, _ in views), "a view complained")
    trial.check(16 * each)
    return f"{16 * each} kept"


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
    args = parser.parse_args()
    scale = 1 if args.short else 10
    faults: dict[str, Callable[[Trial], str]] = {
        "kills": lambda trial: kills(trial, 100 * scale),
        "full disk": full_disk,
        "read-only folder": read_only,
        "locked": lambda trial: locked(trial, 3 * scale),
        "damage": lambda trial: damage(trial, 30 * scale),
        "wild clock": lambda trial: wild_clock(trial, 5 * scale),
        "16 writers, two views": lambda trial: crowd(trial, 5 * scale),
    }
    for names in cli.MODULES.values():
        cli.load(names[0])
    scratch = Path(tempfile.mkdtemp(prefix="tama-faults-"))
    os.environ["HOME"] = str(scratch)
    for number, (name, fault) in enumerate(faults.items()):
        folder = scratch / str(number)
        try:
            outcome = fault(Trial(folder, args.seed))
            expect(not (left := leftovers(folder)), f"left running: {left}")
        except AssertionError as failure:
            sys.exit(f"{name}: FAILED with --seed {args.seed}, in {folder}: {failure}")
        print(f"{name}: ok ({outcome})")
    shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
