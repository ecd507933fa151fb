"""Real files from watches and services give their known values."""

import json
from datetime import UTC, datetime

import pytest

from tama.fitness.unpack import read_paths

EXPLAINED = {
    "settings": "settings",
    "truncated": "incomplete",
    "no-times": "without times",
    "monitoring": "all-day",
}


@pytest.mark.parametrize("folder", ["fitness", "fitness/more", "fitness/faults"])
def test_every_sample_gives_its_workouts_or_says_what_it_is(
    samples, tama, listed, tmp_path, monkeypatch, folder
):
    expected = json.loads((samples / folder / "expected.json").read_text())
    assert len(expected) > 15
    for name, right in expected.items():
        monkeypatch.setenv("TAMA_HOME", str(tmp_path / name))
        path = samples / folder / name
        said = tama("fit", "import", path, code=int("refuse" in right))
        if "refuse" in right:
            assert any(key in name and words in said for key, words in EXPLAINED.items()), said
        stated = {each.start: each.load for each in read_paths([str(path)]).workouts}
        assert len(listed()) == len(right.get("workouts", [])), name
        for got, want in zip(listed(), right.get("workouts", []), strict=True):
            start = datetime.fromisoformat(want["start"]).replace(tzinfo=UTC)
            assert datetime.fromisoformat(got["start"]) == start, name
            assert got["sport"] == want["sport"], name
            # Its row and its FIT file differ a little, and both are right.
            margin = 0.3 if name == "strava-export.zip" else 0.1
            assert got["minutes"] == pytest.approx(want["minutes"], abs=margin), name
            if want["load"] is None:
                assert stated[start.timestamp()] == 0, name
            else:
                assert got["load"] == pytest.approx(want["load"], abs=0.1), name


@pytest.mark.parametrize(
    ("names", "count"),
    [
        (["landal-run.fit", "strava-landal-run.fit.gz", "strava-export.zip"], 1),
        (["whoop-workouts.json", "intervals-activities.json", "garmin-indoor-ride.fit"], 7),
        (["garmin-mcp-list.json", "garmin-connect-list.json"], 4),
    ],
)
def test_one_workout_from_several_real_sources_counts_once(samples, tama, listed, names, count):
    for name in names:
        tama("fit", "import", samples / "fitness" / name)
    assert len(listed()) == count
