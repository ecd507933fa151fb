"""Eight weeks of each kind of keeper, with every day covered."""

import json
import time

import pytest

from scripts import workout_files as files
from tama.app.ledger import Ledger

pytestmark = pytest.mark.usefixtures("clock")
NOW, HOUR, DAY = 1_799_053_200, 3600, 86_400


@pytest.fixture
def keep_up(tama, saved):
    """Import an Apple Health export in which each week has these (minutes, sport) a day."""

    def weeks(days, pulse="", idle=0):
        workouts = "".join(
            files.apple_workout(NOW - (7 * week + day + 1 + idle) * DAY, *each)
            for week in range(8)
            for day, each in enumerate(days)
        ).replace("147.9", pulse)
        made = time.strftime("%Y-%m-%d %H:%M:%S +0000", time.gmtime(NOW))
        export = f'<HealthData><ExportDate value="{made}"/>{workouts}</HealthData>'
        return tama("fit", "import", saved(export))

    return weeks


@pytest.mark.parametrize("pulse", ["", "80"], ids=["no pulse", "a calm pulse"])
@pytest.mark.parametrize(
    ("days", "tier"),
    [
        ([(30, "Walking")] * 5 + [(40, "StrengthTraining")] * 2, "thriving"),
        ([(30, "Walking")] * 5, "healthy"),
        ([(30, "Walking")] * 7, "healthy"),
        ([(60, "Yoga")] * 5, "thriving"),
        ([(60, "StrengthTraining")] * 3, "healthy"),
        ([(20, "Walking")], "wilting"),
    ],
)
def test_everyone_who_moves_keeps_a_healthy_pet(keep_up, status, days, tier, pulse):
    assert "goal" not in keep_up(days, pulse)
    assert status()["fitness"]["tier"] == tier


def test_a_daily_walk_makes_the_pet_grow(tama, status, clock):
    tama("mode", "gentle")
    for _ in range(6):
        tama("fit", "log", "30", "--sport", "walk")
        tama("emit", "edit")
        clock.shift(DAY)
    assert status()["fitness"]["hardware"] == "mono"


def test_a_watch_never_earns_less_than_typing_but_the_list_keeps_its_load(tama, saved):
    tama("fit", "log", "60", "--sport", "run")
    typed = Ledger().world.reading.points[-1]
    tama(
        "fit",
        "import",
        saved(files.fit_file(files.fit_session(NOW - HOUR, 3000, 1, (16, "B", 80)))),
    )
    (listed,) = json.loads(tama("fit", "list", "--json"))
    assert (typed, Ledger().world.reading.points[-1], round(listed["load"])) == (84, 84, 9)


def test_an_export_made_after_idle_days_shows_them(keep_up, status):
    keep_up([(60, "Running")] * 5, idle=12)
    assert status()["fitness"]["tier"] == "dormant"


def test_a_serious_runner_is_told_of_the_goal_until_it_fits(keep_up, tama):
    advice = "tama config goal 600"
    assert advice in keep_up([(75, "Running")] * 6)
    assert advice in " ".join(tama("stats", "--plain").split())
    tama("config", "goal", "600")
    assert "config goal" not in tama("stats", "--plain")


def test_the_stats_name_sync_only_with_a_source(keep_up, tama, tmp_path):
    keep_up([(30, "Walking")])
    assert "tama fit import" in tama("stats", "--plain")
    assert "fit sync" not in tama("stats", "--plain")
    (empty := tmp_path / "empty").mkdir()
    tama("fit", "connect", "folder", empty)
    assert "tama fit sync" in tama("stats", "--plain")


def test_a_list_of_runs_alone_wilts_nobody_unless_they_say_that_it_is_all(tama, saved, status):
    run = {"id": 1, "type": "running", "start_time": "2026-12-22 08:00:00", "duration_seconds": 900}
    month = {"date_range": {"start": "2026-12-05", "end": "2027-01-04"}, "activities": [run]}
    path = saved(json.dumps(month))

    assert "--all-sports" in tama("fit", "import", path)
    assert status()["fitness"]["tier"] == "healthy"

    assert "--all-sports" not in tama("fit", "import", path, "--all-sports")
    assert status()["fitness"]["tier"] == "dormant"
