"""A watched folder, and syncing from an open view."""

import os
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from scripts import workout_files as files
from tama.app import background, training
from tama.app.ledger import Ledger
from tama.fitness import unpack
from tests.fitness.mocks import DAY


def test_a_watched_folder_covers_nothing_and_outlasts_a_failing_service(
    covered, connect, tama, mock, saved, listed
):
    def account(*days_ago):
        rows = (files.strava_row(1, int(time.time()) - days * DAY, 60) for days in days_ago)
        return os.path.dirname(saved(files.STRAVA_HEADER + "".join(rows)))

    assert "2 new" in tama("fit", "connect", "folder", account(50, 40))
    assert covered() == []
    connect("intervals")
    account(45)
    mock.faults = [(401,)]
    tama("fit", "sync", code=1)
    assert len(listed()) == 33


def test_an_open_view_starts_one_sync_when_the_data_has_aged(tama, saved, clock, monkeypatch):
    started = []
    monkeypatch.setattr(background, "start", lambda *words: started.append(words))
    training.sync_in_background(Ledger())
    tama("fit", "connect", "folder", os.path.dirname(saved("")))
    tama("fit", "log", "30")
    for hours, count in [(8, 0), (0.1, 1), (0.1, 1), (1, 2)]:
        clock.shift(hours * 3600)
        training.sync_in_background(Ledger())
        assert len(started) == count


@pytest.mark.parametrize("portable_python", [False, True])
def test_the_background_sync_reaches_the_pet(tama, saved, monkeypatch, portable_python):
    if portable_python:
        monkeypatch.setattr(os, "posix_spawn", Mock(side_effect=NotImplementedError), raising=False)
    tama("fit", "connect", "folder", os.path.dirname(saved("")))
    saved(files.fit_file(files.fit_session(int(time.time()) - 3600, 1800)))
    training.sync_in_background(Ledger())
    deadline = time.monotonic() + 30
    while not Ledger().world.reading and time.monotonic() < deadline:
        time.sleep(0.1)
    assert Ledger().world.reading.workouts == 1


def test_old_files_that_are_moved_into_the_folder_are_read_once(tama, saved, tmp_path, clock):
    session = files.fit_session(int(time.time()) - 400 * DAY, 1800)
    archive = Path(saved(files.fit_file(session), "2025/run.fit"))
    os.utime(archive, (0, 0))
    (watched := tmp_path / "watched").mkdir()
    tama("fit", "connect", "folder", watched)
    archive.parent.rename(watched / "2025")

    assert "1 new" in tama("fit", "sync")
    assert "0 new, 0 already known" in tama("fit", "sync")


def test_an_unchanged_folder_is_read_again_only_for_a_save_that_lacks_it(tama, saved, clock):
    session = files.fit_session(int(time.time()) - DAY, 1800)
    tama("fit", "connect", "folder", os.path.dirname(saved(files.fit_file(session))))
    assert "0 new, 0 already known" in tama("fit", "sync")
    with Ledger().change() as change:  # As a backup from before the sync would be.
        change.save.db.execute("DELETE FROM workouts")
        change.save.put("synced folder", "0")
    assert "1 new" in tama("fit", "sync")


def test_a_file_that_is_still_in_the_cloud_is_tried_again_and_a_photo_is_not(
    tama, saved, monkeypatch
):
    def not_downloaded(*_):
        raise OSError(11, "Resource deadlock avoided")

    folder = os.path.dirname(saved("2026-01-01,30,run\n"))
    saved(b"\x89PNG", "photo")
    with monkeypatch.context() as patch:
        patch.setattr(unpack, "open", not_downloaded, raising=False)
        assert "2 skipped" in tama("fit", "connect", "folder", folder)
    assert "1 new, 0 already known, 1 skipped" in tama("fit", "sync")
    assert "0 skipped" in tama("fit", "sync")
