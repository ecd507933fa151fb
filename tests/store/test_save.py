import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tama.app import intake, upkeep
from tama.app.folding import DAYS_KEPT
from tama.app.ledger import Ledger
from tama.sim.state import DAY
from tama.store import database, schema


def backups(home):
    return [path.name.split("-", 1)[1] for path in sorted(Path(home.backups).iterdir())]


def scrambled(raw):
    return raw[:100] + random.Random(1).randbytes(len(raw) - 100)


DAMAGE = {
    "cut": lambda raw: raw[: len(raw) // 2],
    "emptied": lambda raw: b"",
    "zeroed": lambda raw: bytes(len(raw)),
    "scrambled": scrambled,
    "one digit changed": lambda raw: raw.replace(b'"weight":5', b'"weight":7'),
    "deleted": None,
}


@pytest.fixture
def pixel(tama, clock):
    """A pet that is in yesterday's backup with one commit."""
    tama("new", "--name", "Pixel")
    tama("emit", "commit")
    clock.shift(DAY)
    tama("status")


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_comes_back_from_its_backup_with_a_message(
    pixel, tama, status, home, damage
):
    save = Path(home.save)
    if harm := DAMAGE[damage]:
        save.write_bytes(broken := harm(save.read_bytes()))
    else:
        save.unlink()

    pet = status()
    assert "back from the backup" in tama.stderr
    assert (pet["name"], pet["work"]["commits"]) == ("Pixel", 1)
    if harm:
        assert [kept.read_bytes() for kept in save.parent.glob("damaged-*/tama.db")] == [broken]
    status()
    assert not tama.stderr


def test_a_damaged_backup_is_passed_over_for_an_older_one(pixel, status, home):
    for path in (Path(home.save), max(Path(home.backups).iterdir())):
        path.write_bytes(scrambled(path.read_bytes()))
    assert status()["name"] == "Pixel"


def test_a_hook_never_restores_and_its_event_outlives_the_damage(pixel, status, home):
    Path(home.save).write_bytes(b"")
    payload = b'{"session_id": "s", "hook_event_name": "PostToolUse", "tool_name": "Edit"}'
    intake.take(home, "claude", payload, 1_799_139_600)
    assert Path(home.save).read_bytes() == b""
    assert status()["work"]["edits"] == 1


def test_a_locked_save_is_not_damage_and_can_still_be_looked_at(pixel, tama, status, home):
    payload = b'{"session_id": "s", "hook_event_name": "PostToolUse", "tool_name": "Edit"}'
    with closing(sqlite3.connect(home.save)) as other:
        other.execute("BEGIN EXCLUSIVE")
        intake.take(home, "claude", payload, 1_799_139_600)
        assert status()["work"]["edits"] == 1
    assert [status()["work"]["edits"] for _ in range(2)] == [1, 1]
    assert not list(Path(home.data).glob("damaged-*"))


def test_a_newer_save_is_refused_and_left_alone(pixel, tama, home):
    with closing(sqlite3.connect(home.save)) as db:
        db.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    before = Path(home.save).read_bytes()
    assert "newer" in tama("feed", code=1)
    assert Path(home.save).read_bytes() == before


def test_a_migration_is_backed_up_first_and_keeps_the_pet(pixel, status, home, monkeypatch):
    assert len(schema.MIGRATIONS) == database.FORMAT
    monkeypatch.setattr(
        schema, "MIGRATIONS", [*schema.MIGRATIONS, lambda db: db.execute("CREATE TABLE later (x)")]
    )
    monkeypatch.setattr(database, "FORMAT", database.FORMAT + 1)
    assert status()["work"]["commits"] == 1
    assert backups(home)[-1] == "migration.db"
    with closing(sqlite3.connect(home.save)) as db:
        assert db.execute("SELECT * FROM later").fetchall() == []


def test_seven_daily_backups_are_kept_and_push_out_no_other(pixel, tama, home, clock):
    tama("reset", "--yes")
    for day in range(12):
        clock.shift(DAY if day % 3 else -400 * DAY)
        tama("status")
    assert backups(home) == ["first-egg.db", "reset.db", *["daily.db"] * 7]


def test_someone_who_never_looks_still_gets_backups_and_a_small_save(home, clock):
    payload = b'{"session_id": "s", "hook_event_name": "PostToolUse", "tool_name": "Read"}'
    for day in range(20):
        intake.take(home, "claude", payload, 1_799_053_200 + day * DAY)
        clock.shift(DAY)
    with closing(sqlite3.connect(home.save)) as db:
        assert db.execute("SELECT count(*) FROM events").fetchone() == (DAYS_KEPT,)
    assert backups(home).count("daily.db") == 7
    assert Ledger().world.keeper.totals["calls"] == 20


def test_the_save_is_private(pixel, home):
    files = [Path(home.data), *Path(home.data).rglob("*")]
    assert not [path for path in files if path.stat().st_mode & 0o077]


@pytest.mark.parametrize("damage", [(b'"seconds"', b'"secondr"'), (b":1800", b":1801")])
def test_one_changed_letter_in_a_workout_is_damage_too(pixel, tama, home, damage):
    tama("fit", "log", "30")
    workouts = tama("fit", "list", "--json")
    upkeep.back_up(Ledger(), "daily")
    Path(home.save).write_bytes(Path(home.save).read_bytes().replace(*damage))
    tama("doctor")
    assert "back from the backup" in tama.stderr
    assert tama("fit", "list", "--json") == workouts


def test_a_script_that_throws_errors_away_does_not_use_up_the_news(pixel, tama, home):
    Path(home.save).write_bytes(b"")
    subprocess.run([sys.executable, "-m", "tama", "emit", "edit"], stderr=subprocess.DEVNULL)
    tama("status")
    assert "back from the backup" in tama.stderr


def test_a_home_in_a_folder_with_other_things_leaves_them_alone(tama, home, clock):
    theirs = [Path(home.data, name, "thesis.md") for name in ("sessions", "cache", "sources")]
    for path in theirs:
        path.parent.mkdir(parents=True)
        path.write_text("mine")
    tama("status")
    tama("uninstall", "--purge", "--yes")
    assert sorted(Path(home.data).rglob("*.*")) == sorted(theirs)


def test_without_flock_the_first_commands_agree_on_one_egg(status):
    as_on_windows = "import sys; sys.modules['fcntl'] = None; import tama.__main__ as m; m.main()"
    started = [
        subprocess.Popen([sys.executable, "-c", as_on_windows, "emit", "edit"]) for _ in "abcd"
    ]
    assert [each.wait() for each in started] == [0] * 4
    assert status()["work"]["edits"] == 4
