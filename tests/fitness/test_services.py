"""intervals.icu and WHOOP, against a mock on loopback."""

import json
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest

from scripts import workout_files as files
from tama.app.ledger import Ledger
from tama.fitness.connections import Connection
from tama.fitness.services import web
from tests.fitness.mocks import DAY, KEY, iso


def today():
    return int(time.time()) // DAY


def expire(home):
    connection = Connection(home, "whoop")
    connection.details.expires_at = 0
    connection.save()


both = pytest.mark.parametrize("name", ["intervals", "whoop"])


@both
def test_connecting_fetches_every_page_and_covers_up_to_yesterday(
    covered, clock, connect, tama, name
):
    assert "30 new" in connect(name)
    assert covered() == list(range(today() - 30, today()))
    assert Ledger().world.reading.data_at == time.time()
    assert "0 new, " in tama("fit", "sync")
    assert tama("fit", "sync", "--quiet") == ""


@both
def test_a_secret_is_in_one_private_file_and_nowhere_else(connect, tama, home, tmp_path, name):
    said = connect(name) + tama("fit", "connect") + tama("export", tmp_path / "pet.toml")
    holders = [p for p in tmp_path.rglob("*") if p.is_file() and KEY.encode() in p.read_bytes()]
    assert holders == [Path(home.sources, f"{name}.json")]
    assert stat.S_IMODE(holders[0].stat().st_mode) == 0o600
    assert KEY not in said
    tama("fit", "disconnect", name)
    assert not holders[0].exists()
    assert "No source" in tama("fit", "sync", code=1)


@both
def test_a_wrong_key_connects_nothing(connect, tama, name):
    assert "not accepted" in connect(name, key="wrong", code=1)
    assert "No source" in tama("fit", "connect")


def test_a_key_is_neither_taken_as_an_argument_nor_sent_in_the_clear(tama, mock):
    assert KEY not in tama("fit", "connect", "intervals", KEY, "--url", mock.url, code=1)
    with pytest.raises(web.TamaError, match="https"):
        web.check_url("http://mock.invalid")


@both
@pytest.mark.parametrize(
    ("faults", "words"),
    [
        ([(401,)] * 3, "tama fit connect"),
        ([(429,)] * 3, "too many"),
        ([(429, {}, {"Retry-After": "7200"})], "too many"),
        ([(500,)] * 3, "error 500"),
        ([(200, b"<html>")], "does not understand"),
        ([(200, {"records": 1})], "does not understand"),
        (["hang"], "too long"),
        (["drop"], "could not be reached"),
    ],
)
def test_a_failed_sync_covers_no_day_and_the_next_makes_up_for_it(
    covered, clock, connect, tama, mock, monkeypatch, name, faults, words
):
    connect(name)
    before = covered(), Ledger().world.reading
    clock.shift(20 * DAY)
    mock.faults = [None, *faults] if name == "whoop" else list(faults)
    with monkeypatch.context() as patch:
        patch.setattr(web, "TIMEOUT", 0.2 if "hang" in faults else 30)
        assert words in tama("fit", "sync", code=1)
    assert (covered(), Ledger().world.reading) == before
    assert words in tama("fit", "connect")
    mock.faults = []
    tama("fit", "sync")
    assert covered() == list(range(today() - 50, today()))


def test_a_busy_service_is_given_the_time_it_asks_for(connect, mock):
    mock.faults = [None, (429, {}, {"X-RateLimit-Reset": "17"}), (500,)]
    assert "30 new" in connect("whoop")
    assert mock.pauses == [17, 4]


def test_a_sync_that_fails_on_its_second_page_keeps_the_first_and_covers_nothing(
    covered, connect, mock, listed
):
    mock.faults = [None, None, *[(500,)] * 3]
    connect("whoop", code=1)
    assert (len(listed()), covered()) == (25, [])


def test_a_long_absence_is_fetched_in_windows_without_a_gap(clock, connect, tama, mock):
    connect("intervals")
    mock.starts = [int(time.time()) + DAY * days for days in range(300)]
    clock.shift(300 * DAY)
    assert "300 new" in tama("fit", "sync")


def test_a_day_with_a_hidden_strava_activity_is_not_covered(covered, connect, mock):
    mock.stubs = [{"start_date_local": iso(time.time() - 2 * DAY)[:-1], "_note": "STRAVA"}]
    assert "link your watch" in connect("intervals")
    assert set(range(today() - 5, today())) - set(covered()) == {today() - 2}


def test_an_answer_to_another_sign_in_is_refused(connect, mock):
    assert "does not grant" in connect("whoop", state="12345678", code=1)
    assert mock.asked == []


def test_a_new_token_pair_survives_a_failure_right_after_it(connect, tama, mock, home):
    connect("whoop")
    expire(home)
    mock.faults = [None, "drop"]
    tama("fit", "sync", code=1)
    tama("fit", "sync")
    assert mock.pair == 2


def test_a_refresh_whose_answer_is_lost_asks_for_a_new_sign_in(connect, tama, mock, home, listed):
    connect("whoop")
    expire(home)
    mock.faults = ["drop"]
    tama("fit", "sync", code=1)
    assert "tama fit connect whoop" in tama("fit", "sync", code=1)
    connect("whoop")
    assert len(listed()) == 30


def test_a_token_that_is_refused_early_is_refreshed(connect, tama, mock):
    connect("whoop")
    mock.faults = [(401,)]
    tama("fit", "sync")
    assert mock.pair == 2


def test_two_syncs_at_once_spend_a_refresh_token_only_once(connect, mock, home):
    connect("whoop")
    expire(home)
    syncs = [subprocess.Popen([sys.executable, "-m", "tama", "fit", "sync", "-q"]) for _ in "ab"]
    assert [sync.wait() for sync in syncs] == [0, 0]
    assert sum("refresh_token" in asked for asked in mock.asked) == 1


@both
def test_a_new_account_says_nothing_of_the_past(connect, mock, covered, status, tama, clock, name):
    mock.starts = []
    assert "0 new" in connect(name)
    assert (covered(), status()["fitness"]) == ([], None)
    clock.shift(20 * DAY)
    mock.starts = [int(time.time()) - 3600]
    tama("fit", "sync")
    assert (len(covered()), status()["fitness"]["tier"]) == (20, "healthy")


@pytest.fixture
def edit(mock, connect, tama):
    """Change the one activity of an intervals.icu account, and sync."""

    def change(**figures):
        run = {"start_date_local": iso(time.time() - 20 * DAY)[:-1], "type": "Run"}
        mock.stubs = [run | figures] if figures else []
        return tama("fit", "sync")

    mock.starts = [int(time.time()) - 40 * DAY]
    connect("intervals")
    return change


def test_a_workout_follows_its_service_when_cropped_retyped_deleted_and_restored(
    clock, edit, listed
):
    def figures():
        return [(each["minutes"], each["sport"], each["load"]) for each in listed()[1:]]

    edit(moving_time=36_000, icu_training_load=420)
    edit(moving_time=2700, icu_training_load=50)
    assert figures() == [(45, "run", 50)]
    edit(moving_time=2700, icu_training_load=30, type="Ride")
    assert figures() == [(45, "cycle", 30)]
    edit()
    assert figures() == []
    edit(moving_time=36_000, icu_training_load=420)
    assert figures() == [(600, "run", 420)]


@pytest.mark.parametrize(
    ("change", "count"),
    [({"moving_time": 1800}, 2), ({"type": "Ride"}, 2), ({"icu_training_load": 61}, 1)],
)
def test_a_removed_workout_returns_when_corrected_but_not_for_a_new_score(
    clock, edit, listed, tama, change, count
):
    edit(moving_time=3600)
    tama("fit", "remove", listed()[1]["id"])
    edit(**{"moving_time": 3600} | change)
    assert len(listed()) == count


def test_a_crop_in_the_service_beats_the_watchs_own_file(clock, edit, listed, tama, saved):
    session = files.fit_session(int(time.time()) - 20 * DAY, 36_000, 1, (35, "H", 4200))
    tama("fit", "import", saved(files.fit_file(session)))
    edit(moving_time=36_000)
    edit(moving_time=2700)
    assert [each["minutes"] for each in listed()[1:]] == [45]


def test_a_sync_never_deletes_what_came_from_a_file(clock, edit, listed, tama, saved):
    other = {"start_date_local": iso(time.time() - DAY)[:-1], "moving_time": 600}
    tama("fit", "import", saved(json.dumps([other])))
    edit()
    assert len(listed()) == 2
