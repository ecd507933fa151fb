"""`tama fit`, as a keeper uses it. The clock stands at 2027-01-04 09:00 UTC."""

import gzip
import os

import pytest

from scripts import workout_files as files
from tama.app import training
from tama.app.ledger import Ledger
from tama.fitness.workout import Findings, Workout

pytestmark = pytest.mark.usefixtures("clock")
NOW, HOUR, DAY = 1_799_053_200, 3600, 86_400


def run(days_ago, load=80):
    start = NOW - days_ago * DAY - HOUR
    return files.fit_file(files.fit_session(start, 1800, 1, (35, "H", load * 10)))


def account(*days_ago):
    rows = (files.strava_row(day, NOW - day * DAY - HOUR, 1790) for day in days_ago)
    return files.STRAVA_HEADER + "".join(rows)


def test_an_import_says_what_was_new_known_and_skipped(tama, saved, status, home):
    assert status()["fitness"] is None
    tama("fit", "import", saved(run(1), "a.fit"))
    saved(run(0, 220), "deeper/b.fit")
    folder = os.path.dirname(saved(run(2)[:30], "\x1b[31mcut.fit"))

    said = tama("fit", "import", folder, "missing.fit")

    assert said.startswith("1 new, 1 already known, 2 skipped.")
    assert "/cut.fit: an incomplete" in said
    assert "missing.fit: No such file" in said
    assert "\x1b" not in said + tama.stderr
    assert status()["fitness"]["vitality"] == 67
    assert any("import" in name for name in os.listdir(home.backups))


def test_a_lone_bad_file_is_one_line_and_changes_nothing(tama, saved, status):
    assert tama("fit", "import", saved("hello"), code=1).count("\n") == 1
    assert status()["fitness"] is None


def test_standard_input_can_be_packed_too(tama, listed):
    tama("fit", "import", "-", stdin=gzip.compress(run(1)))
    (workout,) = listed()
    assert workout | {"id": ""} == {
        "id": "",
        "start": "2027-01-03T08:00:00Z",
        "minutes": 30,
        "sport": "run",
        "load": 80,
    }


def test_time_and_coding_never_move_vitality(tama, saved, status, clock):
    tama("fit", "import", saved(account(9, 6, 3, 1)))
    before = status()["fitness"]["vitality"]
    clock.shift(10 * DAY)
    tama("emit", "commit")
    training.refresh(Ledger())
    assert status()["fitness"]["vitality"] == before
    clock.shift(5 * DAY)
    assert status()["fitness"]["tier"] is None


def test_rest_lets_the_pet_go_dormant_and_a_walk_reboots_it(tama, status):
    assert "No workouts yet" in tama("fit", "rest")
    tama("fit", "log", "30", "--at", "2026-12-20")
    tama("fit", "rest")
    assert status()["fitness"]["tier"] == "dormant"
    tama("fit", "log", "5", "--sport", "walking")
    assert status()["fitness"]["tier"] == "wilting"


def test_two_logs_in_a_row_are_two_workouts_but_the_watchs_counts_once(tama, saved, listed):
    tama("fit", "log", "30", "--sport", "run")
    tama("fit", "log", "1h", "--sport", "weights")
    assert [(each["start"][11:16], each["load"]) for each in listed()] == [
        ("07:30", 42),
        ("08:30", 42),
    ]
    tama("fit", "import", saved(run(1)))
    assert "already" in tama("fit", "log", "35", "--at", "yesterday 8am")
    assert len(listed()) == 3


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("07:30", "2027-01-04T06:30"),
        ("6:30 PM", "2027-01-03T17:30"),
        ("today", "2027-01-04T08:30"),
        ("yesterday", "2027-01-03T11:00"),
        ("Friday 6pm", "2027-01-01T17:00"),
        ("2027-01-02T07:30:00Z", "2027-01-02T07:30"),
        ("24.12.2026 9:00", "2026-12-24T08:00"),
    ],
)
def test_a_start_is_read_in_the_keepers_zone(tama, listed, zone, typed, start):
    zone("CET-1")
    tama("fit", "log", "30", "--at", typed)
    assert listed()[0]["start"].startswith(start)


@pytest.mark.parametrize(
    "words",
    [
        "0",
        "25h",
        "60 --at 08:30",
        *(f"30 --at {at}" for at in ("soon", "2027-02-01", "01/02/2026", "25:00", "0001-01-01")),
    ],
)
def test_a_log_that_makes_no_sense_is_refused(tama, listed, words):
    assert "unexpected" not in tama("fit", "log", *words.split(), code=1)
    assert listed() == []


def test_a_removed_workout_stays_removed_from_every_source(tama, saved, listed, status):
    tama("fit", "import", saved(run(1)))
    tama("fit", "remove", listed()[0]["id"][:4])
    assert status()["fitness"] is None
    assert "removed earlier" in tama("fit", "import", saved(run(1)), saved(account(1), "csv"))
    assert listed() == []
    assert "No workout has" in tama("fit", "remove", "", code=1)


def test_a_log_that_was_removed_by_mistake_can_be_typed_again(tama, listed):
    tama("fit", "log", "30", "--at", "07:00")
    tama("fit", "remove", listed()[0]["id"])
    tama("fit", "log", "30", "--at", "07:00")
    assert len(listed()) == 1


def test_a_lower_goal_lifts_the_score(tama, status):
    tama("fit", "log", "60", "--sport", "cycle")
    tama("config", "goal", "60")
    assert status()["fitness"]["vitality"] == 67


def test_training_moves_to_another_machine_with_its_removals(
    tama, saved, listed, tmp_path, monkeypatch
):
    path = saved(account(9, 3, 1))
    tama("fit", "import", path)
    tama("fit", "remove", listed()[0]["id"])
    before = listed(), Ledger().world.reading
    tama("export", tmp_path / "pet.toml")
    monkeypatch.setenv("TAMA_HOME", str(tmp_path / "new"))
    tama("fit", "import", path)
    tama("import", tmp_path / "pet.toml", "--yes")
    assert (listed(), Ledger().world.reading) == before


def test_a_workout_with_only_a_date_is_the_watchs_own_of_that_day(tama, saved, listed):
    tama("fit", "log", "35", "--sport", "run", "--at", "yesterday")
    tama("fit", "log", "35", "--sport", "yoga", "--at", "yesterday")
    assert "already" in tama("fit", "log", "35", "--sport", "yoga", "--at", "yesterday")
    tama("fit", "import", saved(run(1)), saved("2027-01-03,30,run\n2027-01-03,30,run\n", "csv"))
    assert sorted((each["start"][11:16], each["sport"]) for each in listed()) == [
        ("08:00", "run"),
        ("12:00", "run"),
        ("12:00", "yoga"),
    ]


@pytest.mark.parametrize("start", ["2027-01-03 07:00", "2027-01-03"])
@pytest.mark.parametrize("order", [1, -1])
def test_the_file_that_was_written_last_has_the_right_length(tama, saved, listed, start, order):
    paths = [saved(f"{start},{minutes},run\n", str(minutes)) for minutes in (300, 30)]
    os.utime(paths[0], (NOW - DAY, NOW - DAY))
    os.utime(paths[1], (NOW, NOW))
    for path in paths[::order]:
        tama("fit", "import", path)
    assert [each["minutes"] for each in listed()] == [30]


def test_importing_a_file_again_mends_what_the_first_release_misread(tama, saved, listed):
    misread = [
        Workout(NOW - 3 * DAY, 42, "run", "garmin", zoneless=True),
        Workout(NOW - 2 * DAY, 2400, "run", "garmin", heart_rate=174, zoneless=True),
        Workout(NOW - DAY, 3600, "row", "garmin", zoneless=True),
    ]
    training.take_in(Ledger(), Findings(misread))
    sheet = (
        "Activity Type,Date,Time,Avg Run Cadence,Moving Time\n"
        "Running,2027-01-01 09:00,0:42,170,00:42:00\n"
        "Running,2027-01-02 09:00,0:40,174,00:40:00\n"
        "Jazda na rowerze,2027-01-03 09:00,1:00,,01:00:00\n"
    )
    tama("fit", "import", saved(sheet))
    assert [each["load"] for each in listed()] == [58.8, 56, 60]


def test_a_workout_with_only_a_date_is_listed_without_a_time(tama, saved):
    tama("fit", "import", saved("date,minutes,sport\n2026-01-01,30,run\n"))
    assert "30m, 2026-01-01, load" in tama("fit", "list", "--plain")
