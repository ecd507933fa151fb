"""Who waits for whom."""

import fcntl
import os
import sqlite3
import threading
from pathlib import Path

import pytest

from tama.store import backups, locks, recovery, sessions
from tama.store.database import Database


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(locks, "LOCK_PATIENCE", 0.01)


def hook_at_work(home, name):
    """Its marker, locked until it is closed."""
    marker = Path(home.markers, name).open("w")  # noqa: SIM115 - the test ends the hook
    fcntl.flock(marker, fcntl.LOCK_EX)
    return marker


def marker_of_a_killed_hook(home, name):
    hook_at_work(home, name).close()
    os.utime(path := Path(home.markers, name), (1, 1))
    return path


def test_the_save_is_never_replaced_under_a_reader_but_readers_share_it(blank, impatient):
    with Database(blank, write=False), Database(blank, write=False):
        backups.take(blank, "daily")
        with pytest.raises(TimeoutError, match="locked by another program"):
            recovery.mend(blank, pytest.fail)
    recovery.mend(blank, pytest.fail)


def test_no_backup_is_taken_while_the_save_is_being_replaced(blank, impatient):
    lock = locks.lock_folder(blank, alone=True)
    with pytest.raises(TimeoutError):
        backups.take(blank, "daily")
    locks.release(lock)


def test_without_flock_only_those_who_replace_the_save_take_turns(blank, impatient, monkeypatch):
    monkeypatch.setattr(locks, "HAS_FLOCK", False)
    lock = locks.lock_folder(blank, alone=True)
    backups.take(blank, "daily")
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        recovery.mend(blank, pytest.fail)
    locks.release(lock)
    recovery.mend(blank, pytest.fail)


def test_two_hooks_take_turns_with_the_sessions(blank, impatient):
    lock = sessions.lock(blank)
    with pytest.raises(TimeoutError):
        sessions.lock(blank)
    locks.release(lock)


def test_a_reader_waits_for_a_hook_that_is_still_storing_its_event(blank):
    marker = hook_at_work(blank, "1")
    threading.Timer(0.03, marker.close).start()
    locks.wait_for_hooks(blank)
    assert marker.closed
    assert os.listdir(blank.markers) == ["1"]


def test_a_hook_waits_neither_for_itself_nor_for_later_ones(blank):
    markers = [marker_of_a_killed_hook(blank, name) for name in "123"]
    locks.wait_for_hooks(blank, before="2")
    assert [marker.exists() for marker in markers] == [False, True, True]


def test_a_reader_gives_up_at_the_first_hook_that_is_stuck(blank):
    with hook_at_work(blank, "1") as stuck:
        os.utime(stuck.name, (1, 1))
        marker_of_a_killed_hook(blank, "2")
        locks.wait_for_hooks(blank, patience=0.01)
    assert sorted(os.listdir(blank.markers)) == ["1", "2"]


def test_nobody_waits_for_the_upkeep_that_a_hook_does_after_storing_its_event(blank):
    with hook_at_work(blank, "1-1"):
        waiter = threading.Thread(target=locks.wait_for_hooks, args=(blank, "~", 60))
        waiter.start()
        waiter.join(0.1)
        assert waiter.is_alive()
        Path(blank.markers, "1-1").unlink()
        waiter.join(30)
        assert not waiter.is_alive()
