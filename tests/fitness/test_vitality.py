"""Merging and vitality, as pure functions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tama.app.ledger import Ledger
from tama.fitness.load import Scale
from tama.fitness.merge import merge
from tama.fitness.versions import Standing
from tama.fitness.workout import Workout
from tama.sim import vitality
from tama.sim.vitality import Exercise

AT, HOUR, DAY = 1_767_261_600, 3600, 86_400


@pytest.fixture
def rules():
    return Ledger().rules.fitness


@pytest.fixture
def read(rules):
    def reading(loads, covered=()):
        workouts = [Exercise(day * DAY, day, 1800, "run", 10 * n, 10 * n) for day, n in loads]
        until = 1 + max((*covered, *(day for day, _ in loads)))
        start = vitality.begin(workouts, rules)
        tally = vitality.replay(start, until, workouts, set(covered), 300, rules)
        return vitality.reading_of(tally, workouts, 0)

    return reading


@pytest.fixture
def merged(rules):
    def efforts(*records, removed=()):
        by_id = {record.id: record for record in (*records, *removed)}
        standings = {key: Standing(removed=record in removed) for key, record in by_id.items()}
        return merge(by_id, standings, Scale(rules, 60, 190))

    return efforts


def test_each_day_closes_a_third_of_the_gap(read):
    assert read([(0, 300)]).vitality == 67_000
    assert read([(0, 300)], covered=[1]).vitality == 78_220


def test_it_falls_only_once_a_whole_week_is_covered(read):
    assert read([(0, 30)], covered=range(6)).vitality == 50_000
    assert read([(0, 30)], covered=range(7)).vitality == 36_400
    assert read([(0, 30)], covered=set(range(13)) - {6}).vitality == 50_000


def test_the_smallest_workout_reboots_a_dormant_pet(read):
    assert read([(0, 30)], covered=range(30)).vitality < 1000
    assert read([(0, 30), (29, 1)], covered=range(30)).vitality == 15_000


def test_steady_training_reaches_a_hundred(read):
    reading = read([(day, 50) for day in range(60)])
    assert (reading.vitality, reading.loads, reading.workouts) == (100_000, [50] * 28, 60)
    assert reading.healthy_days == list(range(2, 60))
    assert [outing.end // DAY for outing in reading.recent] == list(range(52, 60))


def test_months_without_data_are_not_a_thriving_streak(read):
    assert read([(0, 300), (1, 1), (2, 1)]).thriving_days == 2
    assert read([(0, 300), (1, 1), (200, 300)]).thriving_days == 0


def test_old_news_lapses_whether_good_or_bad(read):
    season = [(day, 60) for day in range(30)]
    assert read([*season, (43, 5)]).vitality == 100_000
    assert read([*season, (44, 5)]).vitality == read([*season, (730, 5)]).vitality == 50_000
    assert read([(0, 30), (50, 5)], covered=range(30)).vitality == 15_000
    assert read([(0, 30), (730, 5)], covered=range(30)).vitality == 50_000


def test_idle_days_before_the_first_workout_do_not_count(read):
    assert read([(90, 40)], covered=range(90)).vitality == 50_000


LOADS = st.tuples(st.integers(0, 40), st.integers(0, 250))
COVERED = st.builds(range, st.integers(0, 10), st.integers(10, 45))


@given(st.lists(LOADS, min_size=1, max_size=12), COVERED, LOADS)
def test_one_more_workout_never_lowers_it(read, loads, covered, extra):
    loads = [(0, 1), *loads]
    before, after = read(loads, covered), read([*loads, extra], covered)
    is_stale = after.day - before.day > 14  # Then no vitality was shown.
    assert 0 <= before.vitality <= after.vitality <= 100_000 or is_stale
    assert set(before.healthy_days) <= set(after.healthy_days)


def test_a_stated_load_beats_heart_rate_which_beats_an_estimate(merged):
    estimate = Workout(AT, HOUR, "run", "strava")
    measured = Workout(AT + 60, HOUR, "run", "tcx", heart_rate=125)
    stated = Workout(AT - 60, HOUR, "other", "fit", load=305)
    assert [effort.load for effort in merged(estimate)] == [840]
    assert [effort.load for effort in merged(estimate, measured)] == [652]
    assert [(each.load, each.sport) for each in merged(estimate, measured, stated)] == [
        (305, "run")
    ]


def test_two_are_one_only_past_half_of_the_shorter(merged):
    ride = Workout(AT, HOUR, "cycle", "fit")
    assert len(merged(ride, Workout(AT + HOUR - 300, 600, "run", "fit"))) == 2
    assert len(merged(ride, Workout(AT + HOUR - 301, 600, "run", "fit"))) == 1


def test_the_legs_of_a_race_beat_the_entry_for_all_of_it(merged):
    sports = ["swim", "cycle", "run"]
    legs = [Workout(AT + 900 * n, 900, sport, "strava") for n, sport in enumerate(sports)]
    race = Workout(AT, 2700, "other", "garmin", load=4000)
    assert [effort.sport for effort in merged(race, *legs)] == sports


def test_a_zoneless_record_from_a_journey_finds_its_twin(merged):
    ride = Workout(AT, 4111, "cycle", "fit", garmin_id=7)
    abroad = Workout(AT + 9 * HOUR, 4111, "cycle", "garmin", zoneless=True)
    edited = Workout(AT + 9 * HOUR, 900, "other", "garmin", zoneless=True, garmin_id=7)
    ride_home = Workout(AT + 5 * HOUR + 1237, 4110, "cycle", "garmin", zoneless=True)
    assert [effort.start for effort in merged(ride, abroad, edited)] == [AT]
    assert len(merged(ride, ride_home)) == 2


def test_a_removed_workout_hides_its_twins_but_not_what_it_swallowed(merged):
    forgotten = Workout(AT, 9 * HOUR, "cycle", "fit")
    twin, run = Workout(AT + 5, 9 * HOUR, "other", "tcx"), Workout(AT + HOUR, HOUR, "run", "whoop")
    assert [effort.record for effort in merged(twin, run, removed=[forgotten])] == [run]


def test_an_outing_with_a_long_stop_counts_once_but_what_was_done_in_the_stop_too(merged):
    whole = Workout(AT, 2 * HOUR, "cycle", "strava", stopped=4 * HOUR)
    swim = Workout(AT + 3 * HOUR, 1800, "swim", "apple")
    for pulse in 0, 140:
        halves = [Workout(AT + n * HOUR, HOUR, "cycle", "apple", pulse) for n in (0, 5)]
        assert sum(effort.seconds for effort in merged(whole, swim, *halves)) == 2 * HOUR + 1800


def test_a_record_of_the_first_release_keeps_its_id():
    assert Workout(AT, 1800, "run", "fit", 150, 580).id == "bbcef34261f5"


RECORDS = st.builds(
    Workout,
    start=st.integers(0, 40).map(lambda n: AT + 900 * n),
    seconds=st.sampled_from([600, 900, 1800, 7200]),
    sport=st.sampled_from(["run", "cycle", "other"]),
    source=st.sampled_from(["fit", "gpx", "manual"]),
    heart_rate=st.sampled_from([0, 140]),
    load=st.sampled_from([0, 500]),
    zoneless=st.booleans(),
    garmin_id=st.integers(0, 2),
    stopped=st.sampled_from([0, 3600]),
    timeless=st.booleans(),
)


@given(st.lists(RECORDS, max_size=12), st.randoms())
def test_the_merged_list_has_no_duplicates_and_ignores_order(merged, records, random):
    efforts = merged(*records)
    assert merged(*random.sample(records * 2, 2 * len(records))) == efforts
    assert {key for effort in efforts for key in effort.ids} == {record.id for record in records}
    timed = [effort for effort in efforts if not effort.record.timeless]
    assert not any(a.overlaps(b.start, b.end) for a in timed for b in timed if a is not b)
