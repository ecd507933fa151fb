"""Each format, as devices write it and as people save it again."""

import gzip
import io
import json
import zipfile
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts import workout_files as files
from tama.fitness import formats, unpack, workout
from tama.fitness.sports import sport_named
from tama.fitness.values import moment, number

AT = 1_767_261_600  # 2026-01-01 10:00 UTC
DAY = 86_400
FIRST_DAY = AT // DAY

RUN = files.fit_file(files.fit_samples(9), files.fit_session(AT, 1800, 1, (16, "B", 150)))
GPX = """<?xml version="1.0"?><gpx xmlns:x="hr"><metadata><time>2020-01-01T00:00:00Z</time>
</metadata><trk><type>9</type>
<trkseg><trkpt><time>2026-01-01T11:00:00.5+01:00</time><x:hr>140</x:hr></trkpt>
<trkpt><time>2026-01-01T10:10:00.5Z</time><x:hr>160</x:hr></trkpt></trkseg>
<trkseg><trkpt><time>2026-01-01T10:40:00Z</time></trkpt>
<trkpt><time>2026-01-01T11:00:00Z</time></trkpt></trkseg></trk></gpx>"""
TCX = """          <?xml version="1.0"?><TrainingCenterDatabase><Activity Sport="Running">
<Lap StartTime="2026-01-01T10:00:00Z"><TotalTimeSeconds>600</TotalTimeSeconds>
<AverageHeartRateBpm><Value>130</Value></AverageHeartRateBpm>
<MaximumHeartRateBpm><Value>190</Value></MaximumHeartRateBpm></Lap>
<Lap StartTime="2026-01-01T10:15:00Z"><TotalTimeSeconds>1200.0</TotalTimeSeconds>
<AverageHeartRateBpm><Value>160</Value></AverageHeartRateBpm></Lap>
</Activity></TrainingCenterDatabase>"""
APPLE = (
    '<!DOCTYPE HealthData [<!ATTLIST Broken ]><HealthData><Record value="\v"/>'
    + files.apple_workout(AT, 30).replace("147.9", "150")
    + "</HealthData>\n"
)
GARMIN_HEADER = "Activity Type,Date,Favorite,Title,Distance,Calories,Time,Avg HR,Max HR\n"
GARMIN = (
    GARMIN_HEADER + 'Running,2026-01-01 10:00:00,false,"A, b","5.0","1,204","00:30:00",150,--\n'
)
STRAVA = files.STRAVA_HEADER + files.strava_row(1, AT, 1800).replace("141", "150")
MCP_RUN = {
    "id": 7,
    "type": "trail_running",
    "start_time": "2026-01-01 10:00:00",
    "duration_seconds": 1800.2,
    "avg_hr_bpm": 150,
}
MCP = {"date_range": {"start": "2026-01-01", "end": "2026-01-05"}, "activities": [MCP_RUN]}
EXPORTED = {"startTimeGmt": AT * 1e3, "duration": 1.8e6, "activityType": "running", "avgHr": 150}


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


ONE_RUN = {
    "fit": RUN,
    "big-endian fit": files.fit_file(files.fit_session(AT, 1800, 1, (16, "B", 150), order=">")),
    "fit cut after its summary": files.fit_file(
        files.fit_session(AT, 1800, 4, (6, "B", 1), (16, "B", 150)), files.fit_samples(9)
    )[:-30],
    "fit with compressed times": files.fit_file(
        files.fit_message(20, [(3, "B", 1)], slot=1) + b"\xa5\x01" * 3,
        files.fit_session(AT, 1800, 1, (16, "B", 150)),
    ),
    "fit after a settings file": files.fit_file(kind=2) + RUN,
    "fit without its length": RUN[:4] + bytes(4) + RUN[8:],
    "gzip": gzip.compress(RUN, mtime=0),
    "garmin's account": zipped(
        {"DI/Uploaded.zip": zipped({"1.fit.gz": gzip.compress(RUN, mtime=0)}), "._1.fit": RUN}
    ),
    "gpx": GPX,
    "gpx with a BOM": "\ufeff" + GPX.replace("\n", "\r\n"),
    "tcx": TCX,
    "apple": APPLE,
    "apple's zip": zipped({"health/导出.xml": APPLE, "health/workout-routes/r.gpx": GPX}),
    "garmin csv": GARMIN,
    "csv with a title": "\ufeffMy runs\r\n\r\n" + GARMIN.replace("\n", "\r\n") + ",,,\r\nTotal,,,5",
    "csv with moved columns": "Time;Avg HR;DATE;activity type\n0:30:00,0;150;1.1.2026 10:00;Laufen",
    "csv in another language": "Laji,Päivä,S,O,M,K,Aika,Syke\nJuoksu,2026-01-01 10:00:00,,,,,30:00,150",
    "strava": STRAVA,
    "strava in another language": (
        "Nr,Fecha,Nombre,Tipo,Nota,Tiempo,a,b,c,d,e,Tiempo,Mov" + ",x" * 14 + ",Pulso\n"
        '1,"1 ene 2026, 10:00:00",,Carrera,,1900,,,,,,,"1.800,0"' + "," * 14 + ",150\n"
    ),
    "garmin list": json.dumps(
        [
            {
                "startTimeGMT": "2026-01-01 10:00:00",
                "activityType": {"typeKey": "treadmill_running"},
                "duration": 1800,
                "averageHR": 150,
            }
        ]
    ),
    "garmin activity": json.dumps(
        {
            "activityTypeDTO": {"typeKey": "running"},
            "summaryDTO": {
                "startTimeGMT": "2026-01-01T10:00:00.0",
                "duration": 1800,
                "averageHR": 150,
            },
        }
    ),
    "garmin summaries": json.dumps([{"summarizedActivitiesExport": [EXPORTED]}]),
    "mcp": json.dumps(MCP),
    "mcp in a fence": f"```json\n{json.dumps(MCP)}\n```\n",
    "mcp as a client gets it": json.dumps([{"type": "text", "text": json.dumps(MCP)}]),
    "intervals": '[{"start_date_local": "2026-01-01T11:00:00", "start_date": "2026-01-01T10:00:00Z",'
    '"type": "VirtualRun", "moving_time": null, "elapsed_time": 1800, "average_heartrate": 150}]',
    "whoop pages": '{"records": []}\n{"records": [{"start": "2026-01-01T10:00:00.3Z", "end":'
    '"2026-01-01T10:30:00.3Z", "sport_name": "running", "score": {"average_heart_rate": 150}}]}',
}


@pytest.fixture
def read(saved):
    return lambda content: unpack.read_paths([saved(content)])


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
        ('{"name": "x"}', "no activities"),
        ("No activities found for 2026-01-01", "Garmin MCP"),
        ("<!DOCTYPE html><html>", "web page"),
        (GARMIN.encode("utf-16"), "UTF-8"),
        (GARMIN.replace("A, b", "Löpning").encode("cp1252"), "UTF-8"),
        (GARMIN.replace("2026-01-01", "03/04/2026"), "day or its month"),
        (GARMIN.replace("00:30:00", "--"), "duration"),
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
    assert covered(json.dumps(MCP)) == [0, 1, 2, 3, 4]
    for part in ({"has_more": True}, {"page": 1}, {"count": 2}):
        assert covered(json.dumps(MCP | part)) == []


def test_limits_hold_at_their_edge(read, monkeypatch):
    small = [formats.Format(each.recognises, each.read, 1) for each in formats.FORMATS]
    monkeypatch.setattr(formats, "FORMATS", small)
    monkeypatch.setattr(unpack, "UNPACKED_LIMIT_MB", 2)
    monkeypatch.setattr(unpack, "MOST_FILES", 3)
    monkeypatch.setattr(workout, "MOST_ENTRIES", 3)
    full = GPX.encode().ljust(1 << 20)
    for at_limit, past_it, words in [
        (full, full + b" ", "1 MB for its format"),
        (gzip.compress(full), gzip.compress(full + b" "), "1 MB for its format"),
        (zipped(dict.fromkeys("ab", full)), zipped(dict.fromkeys("abc", full)), "2 MB when"),
        (zipped(dict.fromkeys("abc", RUN)), zipped(dict.fromkeys("abcd", RUN)), "3 files"),
        (RUN * 3, RUN * 4, "3 workouts"),
    ]:
        assert read(at_limit).skipped == []
        refused = read(past_it)
        assert not refused.workouts
        assert words in refused.skipped[0].reason


@settings(max_examples=600)
@given(st.sampled_from(list(ONE_RUN)), st.data())
def test_a_cut_or_scrambled_file_gives_workouts_or_a_reason(read, name, data):
    content = ONE_RUN[name]
    content = bytearray(content.encode() if isinstance(content, str) else content)
    places = st.integers(0, len(content) - 1)
    for place, byte in data.draw(st.lists(st.tuples(places, st.integers(0, 255)), max_size=4)):
        content[place] = byte
    found = read(bytes(content[: data.draw(st.none() | places)]))
    assert found.workouts or found.skipped or found.covered


JSON_KEYS = st.sampled_from(
    [
        "start",
        "end",
        "sport_name",
        "score",
        "type",
        "id",
        "start_time",
        "duration_seconds",
        "avg_hr_bpm",
        "start_date_local",
        "moving_time",
        "_note",
        "startTimeGMT",
        "activityType",
        "summaryDTO",
        "duration",
        "activities",
        "date_range",
        "text",
        "summarizedActivitiesExport",
        "startTimeGmt",
    ]
)
JSON_VALUES = st.recursive(
    st.sampled_from(
        [None, True, -1, 1e308, 10**400, "", "[", "0001-01-01T00:00", "2026-01-01T10:00Z"]
    ),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(JSON_KEYS, inner, max_size=6),
)


@given(st.dictionaries(JSON_KEYS, JSON_VALUES, min_size=3, max_size=12))
def test_json_of_any_shape_gives_workouts_or_a_reason(saved, value):
    found = formats.listing.read(iter([json.dumps([value, MCP_RUN]).encode()]))
    assert len(found.workouts) + len(found.skipped) == 2


@pytest.mark.parametrize(
    "text",
    [
        "May 29, 2022, 3:53:35\u202fPM",
        "29.05.2022, 15:53:35",
        "29 mai 2022 à 15:53:35",
        "mar., 29 de may. de 2022 3:53:35 p. m.",
        "29 мая 2022 г., 15:53:35",
        "2022年5月29日 下午3:53:35",
        "2022/05/29 15:53:35",
        "5/29/22 15:53:35",
        "2022-05-29 8:53:35 AM -0700",
    ],
)
def test_a_date_in_many_spellings(text):
    assert moment(text).timestamp() == datetime(2022, 5, 29, 15, 53, 35, tzinfo=UTC).timestamp()


def test_numbers_in_many_spellings():
    assert {number(text) for text in ("1,234.5", "1.234,5", "1 234,5", "1'234.5")} == {1234.5}
    assert (number("4.889", grouped=True), number("142.125")) == (4889, 142.125)
    assert {number(text) for text in ("--", "NaN", "", "inf", None)} == {None}


@pytest.mark.parametrize(
    ("sport", "names"),
    [
        ("run", "Laufbandtraining|Löpband|Corrida|Course à pied|TrailRun|跑步|Løb"),
        ("cycle", "Wegwielrennen|E-Bike Ride|Inomhuscykling|Vélo d'intérieur|Radfahren|spin"),
        ("swim", "Schwimmbadschwimmen|Simbassäng|Natação|lap_swimming"),
        ("walk", "Gång|Wandelen|Caminhada|Marche à pied"),
        ("hike", "Vandring|Wandern|hiking-rucking|Randonnée"),
        ("row", "indoor_rowing|Indoor-Rudern"),
        ("strength", "WeightTraining|Treino de força|Styrketräning|FunctionalStrengthTraining"),
        ("other", "Skilanglauf|Ski de randonnée|motorcycling|Ice Skate|throwing|multi_sport"),
    ],
)
def test_sports_in_many_languages(sport, names):
    assert [name for name in names.split("|") if sport_named(name) != sport] == []
