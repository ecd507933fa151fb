"""What can befall the save of one machine."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import msgspec
import time_machine

from scripts.faults.trial import EDIT, Job, Trial, expect, in_child, tama
from tama.app import upkeep
from tama.app.ledger import Ledger
from tama.base.home import Home
from tama.root import ROOT
from tama.sim.state import DAY
from tama.store import backups, database, schema

BATCH = 200
NOBODY = 65534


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
