"""Each format, as devices write it and as people save it again."""

import json

import pytest

from scripts import workout_files as files
from tama.fitness import formats
from tests.fitness.examples import (
    APPLE,
    AT,
    DAY,
    FIRST_DAY,
    GARMIN,
    GARMIN_HEADER,
    GPX,
    MCP,
    MCP_RUN,
    ONE_RUN,
    RUN,
    STRAVA,
    track,
    zipped,
)


@pytest.mark.parametrize("name", ONE_RUN)
def test_the_same_run_in_every_format(read, name):
    found = read(ONE_RUN[name])
    figures = [(run.start, run.seconds, run.sport, run.heart_rate) for run in found.workouts]
    assert (figures, found.skipped) == ([(AT, 1800, "run", 150)], [])


def test_each_leg_of_a_race_gets_its_own_share_of_the_load(read):
    legs = [(5, 20), (3, 21), (2, 121), (3, 122), (1, 202)]
    sessions = [
        files.fit_session(AT + 600 * index, 600, sport, (168, "i", total * 65536))
        for index, (sport, total) in enumerate(legs)
    ]
    found = read(files.fit_file(*sessions))
    loads = [(leg.sport, leg.load) for leg in found.workouts]
    assert loads == [("swim", 200), ("cycle", 1000), ("run", 800)]


def test_a_missing_fit_value_is_not_a_huge_one(read):
    missing = [(16, "B", 0xFF), (168, "i", 0x7FFFFFFF), (35, "H", 491)]
    (run,) = read(files.fit_file(files.fit_session(AT, 60, 1, *missing))).workouts
    assert (run.heart_rate, run.load) == (0, 491)


def test_a_loggers_archive_is_several_outings(read):
    assert [
        run.seconds
        for run in read(
            GPX.replace("01T10:40", "03T10:40").replace("01T11:00:00Z", "03T11:00:00Z")
        ).workouts
    ] == [600, 1200]


def test_apple_workouts_are_found_wherever_the_chunks_end():
    data = APPLE.encode()
    for cut in range(1, len(data)):
        found = formats.apple.read(iter([data[:cut], data[cut:]]))
        assert ([run.heart_rate for run in found.workouts], found.skipped) == ([150], []), cut


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (RUN[:60], "incomplete"),
        (files.fit_file(files.fit_samples(9)), "before its summary"),
        (files.fit_file(kind=2), "settings"),
        (files.fit_file(kind=6), "course"),
        (files.fit_file(files.fit_session(files.FIT_EPOCH + 99, 60)), "no date"),
        (GPX[:-30], "incomplete"),
        (GPX.replace("2026", "1901"), "before 1990"),
        (GPX.replace("2026", "2099"), "future"),
        ("<gpx><rte><rtept/></rte></gpx>", "without times"),
        ('<!DOCTYPE gpx [<!ENTITY a "aaaa">]><gpx>&a;</gpx>', "entities"),
        ('<!DOCTYPE HealthData [<!ENTITY a "aaaa">]><HealthData/>', "entities"),
        ("<gpx>" + "<a>" * 99, "nested"),
        ("<TrainingCenterDatabase><Courses/></TrainingCenterDatabase>", "course"),
        ("<HealthData></HealthData>", "no workouts"),
        ("[" * 99_999, "damaged JSON"),
        ('{"name": "x"}', "no known workouts"),
        ('{"data": {"metrics": []}}', "choose Workouts"),
        ('{"exportVersion": "1.6"}', "Polar"),
        (b"\x89PNG", "a picture"),
        ("Day,Steps\n2026-01-01,9000\n", "CSV of date, minutes, sport"),
        ("date,minutes,app\n2026-01-01,90,mail\n", "columns are not known"),
        ("date,duration,sport\n2026-01-01,1800,run\n", "minutes or seconds"),
        ("date,duration,sport\n2026-01-01,7:30,run\n", "hours or minutes"),
        ("date,minutes,sport\n03/04/2026,30,run\n", "day or its month"),
        ("No activities found for 2026-01-01", "Garmin MCP"),
        ("<!DOCTYPE html><html>", "web page"),
        (GARMIN.encode("utf-16"), "UTF-8"),
        (GARMIN.replace("A, b", "Löpning").encode("cp1252"), "UTF-8"),
        (GARMIN.replace("2026-01-01", "03/04/2026"), "day or its month"),
        (GARMIN.replace("00:30:00", "--"), "duration"),
        (GARMIN.replace("00:30:00", "0.0208"), "duration"),
        (GARMIN_HEADER, "no rows"),
        (zipped({"a.fit": RUN})[:-30], "damaged archive"),
        (zipped({"xl/workbook.xml": "<x/>"}), "spreadsheet"),
        (zipped({"a": zipped({"b": zipped({"c": zipped({"d": zipped({"e": RUN})})})})}), "nested"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_file_without_a_workout_is_refused_with_the_cause(read, content, words):
    found = read(content)
    assert not found.workouts
    assert words in found.skipped[0].reason


def test_the_other_dates_of_a_file_say_whether_its_days_come_first(read):
    def days(*dates):
        rows = "".join(f"Run,{date} 10:00,,,,,00:30:00,\n" for date in dates)
        return [run.start // DAY - FIRST_DAY for run in read(GARMIN_HEADER + rows).workouts]

    assert days("02/01/2026", "13/01/2026") == days("1/2/26", "1/13/26") == [1, 12]


def test_what_each_kind_of_file_covers(read):
    def covered(content):
        return sorted(day - FIRST_DAY for day in read(content).covered)

    account = STRAVA + files.strava_row(2, AT + 3 * DAY, 60)
    assert covered(account) == [0, 1, 2, 3]
    assert covered(account + files.strava_row(3, AT + DAY, 0).replace(",9,", ",,")) == [0, 2, 3]
    assert covered(account + files.strava_row(3, AT + DAY, 60)[:50]) == []
    assert covered(APPLE) == [0]
    assert covered(APPLE[:-14]) == covered(GARMIN) == covered(RUN) == []
    whole = MCP | {"activities": [MCP_RUN, MCP_RUN | {"id": 8, "type": "road_biking"}]}
    assert covered(json.dumps(whole)) == [0, 1, 2, 3, 4]
    for part in ({"has_more": True}, {"page": 1}, {"count": 3}):
        assert covered(json.dumps(whole | part)) == []


@pytest.mark.parametrize(
    "kinds",
    [
        [],
        ["running", "trail_running", "treadmill_running"],
        ["strength_training", "indoor_rowing", "yoga", "elliptical"],
        ["cycling", "a_new_kind_of_ride_v3"],
    ],
)
def test_an_mcp_list_that_one_filter_could_have_made_covers_no_day(read, kinds):
    found = read(json.dumps(MCP | {"activities": [MCP_RUN | {"type": kind} for kind in kinds]}))
    assert (len(found.workouts), found.covered, found.skipped) == (len(kinds), set(), [])


def test_an_apple_export_covers_the_idle_days_before_it_was_made(read):
    dated = APPLE.replace("<Record", '<ExportDate value="2026-01-13 09:00:00 +0000"/><Record')
    assert sorted(read(dated).covered) == list(range(FIRST_DAY, FIRST_DAY + 12))


@pytest.mark.parametrize(
    ("content", "sport"),
    [
        (
            "Date,Workout Name,Duration,Exercise Name\n" + "2026-01-01 10:00,Run,1h 5m,Dip\n" * 3,
            "strength",
        ),
        (
            "Date;Workout Name;Duration (sec);Exercise Name\n2026-01-01 10:00:00;A;3900;Dip\n",
            "strength",
        ),
        (
            'start_time,end_time,exercise_title\n"1 Jan 2026, 10:00","1 Jan 2026, 11:05",Dip\n',
            "strength",
        ),
        ("Date,Work Time (Seconds),Type\n2026-01-01 10:00:00,3900,Slides\n", "row"),
        ("Date,Work Time (Seconds),Type\n2026-01-01 10:00:00,3900,BikeErg\n", "cycle"),
        ("2026-01-01 10:00,65,yoga\n", "yoga"),
        ("My workouts,,,\n\n2026-01-01 10:00,65,yoga,\n", "yoga"),
        ("date,minutes\n2026-01-01 10:00,65\n", "other"),
        ("date,duration,sport\n2026-01-01 10:00,1:05,swim\n", "swim"),
        (GARMIN_HEADER + "Run,2026-01-01 10:00,,,,,65:00,--,--\n", "run"),
        ("T,D,F,N,K,C,Czas,Kadencja\nBieganie,2026-01-01 10:00,,,,,01:05:00,174\n", "run"),
        (GARMIN.replace("Avg HR", "Avg Run Cadence").replace("00:30", "01:05"), "run"),
        (
            '{"fitnessActivity": "walking", "startTime": "2026-01-01T10:00Z", "duration": "3900s"}',
            "walk",
        ),
    ],
)
def test_a_list_without_a_heart_rate_gives_one_workout(read, content, sport):
    found = [
        (each.start, each.seconds, each.sport, each.heart_rate) for each in read(content).workouts
    ]
    assert found == [(AT, 3900, sport, 0)]


def test_two_like_walks_on_one_date_are_two(read):
    walks = read("date,minutes,sport\n" + "2026-01-01,20,walk\n" * 2).workouts
    assert len({walk.id for walk in walks if walk.timeless}) == 2


def test_whoops_sleep_days_and_pastimes_are_not_training(read):
    hour = {"start": "2026-01-01T10:00Z", "end": "2026-01-01T11:00Z", "score_state": "SCORED"}
    names = ("gaming", "sauna", "commuting", "cooking", "dog-walking", "yard-work")
    dump = {
        "sleep": [hour],
        "cycles": [hour],
        "workouts": [hour | {"sport_name": n} for n in names],
    }
    found = read(json.dumps(dump))
    assert ([each.sport for each in found.workouts], found.gaps) == (["walk", "other"], set())


@pytest.mark.parametrize(
    "content",
    [
        files.fit_file(files.fit_session(AT, 1800, 67)),
        files.fit_file(files.fit_session(AT, 1800, 10, (6, "B", 62))),
        GARMIN.replace("Running", "Breathwork"),
        *(
            json.dumps([MCP_RUN | {"type": kind}])
            for kind in ("meditation", "driving_general", "motorcycling_v2", "e_sport")
        ),
        track("<type>driving</type>", 0, 30),
    ],
    ids=lambda content: "",
)
def test_a_watchs_pastimes_are_not_training_either(read, content):
    found = read(content)
    assert (found.workouts, found.gaps) == ([], set())
    assert "not training" in found.skipped[0].reason


@pytest.mark.parametrize(
    "content",
    [
        track("<name>Morning Commute</name>", 0, 30),
        *(
            f"date,minutes,sport\n2026-01-01,30,{name}\n"
            for name in ("FitnessGaming", "Treading water", "Physical therapy", "Driving range")
        ),
    ],
)
def test_training_whose_name_sounds_like_a_pastime_counts(read, content):
    assert [each.seconds for each in read(content).workouts] == [1800]


def test_each_leg_of_a_race_gets_the_pulse_of_its_own_samples(read):
    def leg(start, sport, beats):
        fields = [(253, "I", start - files.FIT_EPOCH), (3, "B", beats)]
        return files.fit_message(20, fields, repeat=50) + files.fit_session(start, 600, sport)

    found = read(files.fit_file(leg(AT, 5, 120), leg(AT + 600, 1, 170)))
    assert [each.heart_rate for each in found.workouts] == [120, 170]


def test_the_other_dates_settle_the_first_also_in_an_unknown_language(read):
    rows = "".join(f"Bieg,{date}/2026 10:00,,,,,00:30:00,\n" for date in ("02/01", "13/01"))
    found = read("Typ,Dzień,U,T,D,K,Czas,Tętno\n" + rows)
    assert [run.start // DAY - FIRST_DAY for run in found.workouts] == [1, 12]
