"""Backups, and what becomes of a save that is not well."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tama.store import backups, database, recovery, save, spool
from tama.store.database import DamageError, Database, pulse
from tama.store.origin import origin_of


def sql(home, query):
    with closing(sqlite3.connect(home.save, isolation_level=None)) as db:
        db.executescript(query)


def origin(home):
    with Database(home, write=False) as saved:
        return origin_of(saved.db, home)


def test_each_reason_keeps_its_own_newest_backups_and_other_files_are_left_alone(blank):
    strangers = [Path(blank.backups, name) for name in ("mine-daily.db", "000099-daily.txt")]
    for path in strangers:
        path.touch()
    for _ in range(11):
        backups.take(blank, "daily")
        backups.take(blank, "reset")
    kept = {1: "first-egg"} | dict.fromkeys(range(10, 23, 2), "daily")
    kept |= dict.fromkeys(range(5, 24, 2), "reset")
    names = [f"{number:06}-{kept[number]}.db" for number in sorted(kept)]
    assert backups.existing(blank) == [os.path.join(blank.backups, name) for name in names]
    assert all(path.exists() for path in strangers)


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE worlds SET checksum = 1 WHERE name = 'checkpoint'",
        "UPDATE worlds SET checksum = 1 WHERE name = 'snapshot'",
        "REPLACE INTO meta VALUES ('settings', '[]')",
        "PRAGMA user_version = 0",
        "CREATE TABLE t (x CHECK (x)); PRAGMA ignore_check_constraints = 1; INSERT INTO t SELECT 0",
    ],
)
def test_a_damaged_save_is_never_backed_up(blank, harm):
    sql(blank, harm)
    with pytest.raises(DamageError):
        backups.take(blank, "daily")


def test_a_locked_save_is_not_judged_damaged(blank):
    with (
        closing(sqlite3.connect(blank.save)) as one,
        closing(sqlite3.connect(blank.save, timeout=0)) as two,
    ):
        one.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError) as busy:
            two.execute("BEGIN IMMEDIATE")
    assert backups.is_outside_trouble(busy.value)
    assert not backups.is_outside_trouble(DamageError())


def test_mending_a_sound_save_changes_nothing(blank):
    before = origin(blank), backups.existing(blank)
    recovery.mend(blank, pytest.fail)
    assert (origin(blank), backups.existing(blank), recovery.notice(blank)) == (*before, "")


def test_a_restored_save_says_when_it_is_from_and_takes_a_new_origin(blank):
    before = origin(blank)
    os.utime(backups.existing(blank)[0], (1_799_053_200, 1_799_053_200))
    Path(blank.save).write_bytes(b"")
    Path(f"{blank.save}-wal").write_bytes(b"the last hour's work")
    recovery.mend(blank, pytest.fail)

    (aside,) = Path(blank.data).glob("damaged-*")
    assert recovery.notice(blank) == (
        "The save was damaged. Your pet is back from the backup of 2027-01-04 09:00. "
        f"The damaged file is in {aside}."
    )
    assert (aside / "tama.db-wal").read_bytes() == b"the last hour's work"
    assert origin(blank) != before


def test_with_no_backup_to_read_it_starts_again_and_keeps_the_remains(blank):
    for path in (blank.save, *backups.existing(blank)):
        Path(path).write_bytes(b"ruined")
    recovery.mend(blank, lambda db: save.write_settings(db, {"egg": "new"}))

    assert "no backup could be read" in recovery.notice(blank)
    assert [path.read_bytes() for path in Path(blank.data).glob("damaged-*/tama.db")] == [b"ruined"]
    with Database(blank, write=False) as saved:
        assert save.read_settings(saved.db) == {"egg": "new"}


def test_a_first_start_that_was_killed_leaves_nothing_in_the_way(home):
    Path(home.folder(home.data), "tama.db.new").write_bytes(b"half")
    Path(f"{home.save}-journal").write_bytes(b"half")
    recovery.mend(home, lambda db: None)
    assert [path.name for path in Path(home.data).glob("tama.db*")] == ["tama.db"]


def test_a_sync_tools_copy_is_named_and_another_database_is_not(blank):
    Path(blank.data, "tama-notes.db").touch()
    assert recovery.conflict(blank) == ""
    Path(blank.data, "tama (1).db").touch()
    assert "It left tama (1).db, which is kept." in recovery.conflict(blank)


def test_a_folder_that_cannot_be_written_is_read_without_a_trace(blank, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    before = sorted(os.listdir(blank.data)), pulse(blank)
    with closing(database.connect(blank.save)) as db, save.Scratch(blank) as scratch:
        save.write_settings(scratch.db, {"shell": "mint"})
        assert save.read_settings(db) == {}
        assert sorted(os.listdir(blank.data)) == before[0]
    assert pulse(blank) == before[1]


def test_only_a_write_that_changes_something_wakes_the_views(blank):
    _, before = pulse(blank)
    with Database(blank, write=True) as saved:
        assert saved.get("colour") == ""
    with Database(blank, write=True) as saved:
        saved.put("colour", "mint")
        assert saved.get("colour") == "mint"
    assert pulse(blank)[1] == before + 1


def test_a_spooled_event_takes_no_room_and_half_a_name_is_no_event(blank):
    row = ("call", 1_799_053_200, -480, '{"marks":["edit"]}')
    spool.put(blank, [(row, "")])
    Path(blank.spool, "1-1-000 call 1799053200 0 {'mar").touch()
    assert list(spool.waiting(blank).values()) == [row]
    assert not any(path.stat().st_size for path in Path(blank.spool).iterdir())


@pytest.mark.parametrize(("system", "differs"), [("linux", 1), ("win32", 1), ("darwin", 0)])
def test_a_cloned_disk_gets_its_own_origin_but_a_roaming_mac_keeps_its(
    blank, monkeypatch, system, differs
):
    origins = set()
    for name in "ada", "grace":
        with monkeypatch.context() as machine:
            machine.setattr(sys, "platform", system)
            machine.setattr(os, "uname", lambda name=name: os.uname_result([name] * 5))
            machine.setenv("COMPUTERNAME", name if system == "win32" else "")
            origins.add(origin(blank))
    assert [len(each) for each in origins] == [16] * (1 + differs)
