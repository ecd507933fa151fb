"""Sleeps, pastimes and fillers that are in the save as workouts stop counting, and stay stored."""

import json
import os

import pytest

from tama.app import training
from tama.app.ledger import Ledger
from tama.fitness.workout import Workout
from tests.fitness.examples import AT, ONE_RUN, at

MINUTE, HOUR = 60, 3600
BEDTIME = AT - 11 * HOUR
"""23:00, the night before."""


@pytest.fixture
def from_the_first_release(tama):
    """Store records as 1.0.0 did, with no word on when their source listed them."""

    def store(*records):
        tama("status")
        with Ledger().change() as change:
            training.merge_history(change.save, training.History(list(records)))

    return store


@pytest.fixture
def minutes(listed):
    return lambda: [each["minutes"] for each in listed()]


def whoop(start, end, **more):
    return {"start": at(start), "end": at(end), "score_state": "SCORED", **more}


def test_a_night_a_whole_day_and_a_filler_stop_counting_unasked(from_the_first_release, minutes):
    records = [
        Workout(BEDTIME, 8 * HOUR, "other", "whoop"),
        Workout(BEDTIME, 24 * HOUR, "other", "whoop", 71),
        Workout(AT - 6 * HOUR, 6 * HOUR + 30, "walk", "tcx"),
        Workout(AT, 22 * MINUTE, "walk", "tcx"),
        Workout(AT + 7 * HOUR, 40 * MINUTE, "run", "whoop", 146),
    ]
    from_the_first_release(*records)
    assert minutes() == [22, 40]
    assert Ledger().read(training.read_history).workouts == sorted(records)


@pytest.mark.parametrize(
    "records",
    [
        [Workout(AT, 5 * HOUR, "other", "whoop")],
        [Workout(BEDTIME, 8 * HOUR, "other", "whoop", 128)],
        [Workout(BEDTIME, 24 * HOUR, "run", "whoop")],
        [Workout(AT - 2 * HOUR, 2 * HOUR, "hike", "tcx"), Workout(AT, HOUR, "hike", "tcx")],
    ],
    ids=["unscored golf", "a night's ski tour", "a day's race", "two hikes back to back"],
)
def test_long_workouts_that_are_real_still_count(from_the_first_release, minutes, records):
    from_the_first_release(*records)
    assert len(minutes()) == len(records)


def test_a_workout_mistaken_for_a_sleep_counts_once_its_file_comes_again(
    from_the_first_release, minutes, tama, saved
):
    from_the_first_release(Workout(BEDTIME, 8 * HOUR, "other", "whoop"))
    tama("fit", "import", saved(json.dumps([whoop(-660, -180, sport_name="activity")])))
    assert minutes() == [480]


def test_a_nap_and_a_game_go_when_their_file_comes_again(
    from_the_first_release, minutes, tama, saved
):
    nap, game = Workout(AT, HOUR, "other", "whoop"), Workout(AT + HOUR, HOUR, "other", "whoop", 86)
    from_the_first_release(nap, game, Workout(AT + 2 * HOUR, HOUR // 2, "other", "whoop"))
    path = saved(json.dumps([whoop(0, 60, nap=True), whoop(60, 120, sport_name="gaming")]))

    assert "no longer counted: 2" in tama("fit", "import", path)
    assert minutes() == [30]
    assert Ledger().world.reading.minutes == 30
    assert len(Ledger().read(training.read_history).workouts) == 3
    assert "not training" in tama("fit", "import", path, code=1)


def test_a_filler_goes_when_its_file_is_in_a_watched_folder(
    from_the_first_release, minutes, tama, saved
):
    from_the_first_release(Workout(AT - 370 * MINUTE, 22230, "run", "tcx", 150))
    tama("fit", "connect", "folder", os.path.dirname(saved(ONE_RUN["google fit's tcx"])))
    assert minutes() == [30]


@pytest.mark.parametrize("order", [1, -1])
def test_the_newer_file_says_whether_it_was_a_sauna(tama, saved, minutes, order):
    walk = whoop(120, 130, sport_name="walking")
    paths = [
        saved(json.dumps([whoop(0, 60, sport_name=name), walk]), name) for name in ("sauna", "yoga")
    ]
    os.utime(paths[0], (AT, AT))
    for path in paths[::order]:
        tama("fit", "import", path)
    assert minutes() == [60, 10]
