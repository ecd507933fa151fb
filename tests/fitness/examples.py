"""The same half-hour run in every format."""

import gzip
import io
import json
import time
import zipfile

from scripts import workout_files as files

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


def at(minutes):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(AT + 60 * minutes))


def track(head, *minutes):
    points = "".join(f"<trkpt><time>{at(each)}</time><hr>150</hr></trkpt>" for each in minutes)
    return f"<gpx><trk>{head}<trkseg>{points}</trkseg></trk></gpx>"


def lap(start, seconds, *minutes):
    total = f"<TotalTimeSeconds>{seconds}</TotalTimeSeconds>" if seconds else ""
    pulse = "<HeartRateBpm><Value>150</Value></HeartRateBpm>"
    points = "".join(f"<Trackpoint><Time>{at(each)}</Time>{pulse}</Trackpoint>" for each in minutes)
    return f'<Lap StartTime="{at(start)}">{total}<Track>{points}</Track></Lap>'


def tcx(*laps):
    activities = "".join(f'<Activity Sport="Running">{each}</Activity>' for each in laps)
    return f"<TrainingCenterDatabase>{activities}</TrainingCenterDatabase>"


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
    "apple's zip": zipped(
        {"导出.xml": APPLE, "export_cda.xml": "<ClinicalDocument>", "workout-routes/r.gpx": GPX}
    ),
    "garmin csv": GARMIN,
    "csv with a title": "\ufeffMy runs\r\n\r\n" + GARMIN.replace("\n", "\r\n") + ",,,\r\nTotal,,,5",
    "csv with moved columns": "Time;Avg HR;DATE;activity type\n0:30:00,0;150;1.1.2026 10:00;Laufen",
    "csv in finnish": "Laji,Päivä,S,O,M,K,Aika,Syke\nJuoksu,2026-01-01 10:00:00,,,,,30:00,150",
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
    "intervals": '[{"start_date_local": "2026-01-01T11:00:00", "type": "VirtualRun", "start_date":'
    '"2026-01-01T10:00:00Z", "moving_time": null, "elapsed_time": 1800, "average_heartrate":150}]',
    "fit with the pulse only in its samples": files.fit_file(
        *(files.fit_message(20, [(3, "B", beats)], repeat=40) for beats in (140, 255, 160)),
        files.fit_session(AT, 1800),
    ),
    "fit with the start only in its samples": files.fit_file(
        files.fit_message(20, [(253, "I", AT - files.FIT_EPOCH), (3, "B", 150)]),
        files.fit_message(18, [(8, "I", 1_800_000), (5, "B", 1)], slot=1),
    ),
    "gpx with a long pause, named by runkeeper": track(
        "<name>Running 1/1/26 11:00 am</name>", *range(21), *range(140, 151)
    ),
    "gpx with few points": track("<type>run</type>", 0, 30),
    "tcx with only points": tcx(lap(0, None, *range(31))),
    "google fit's tcx": tcx(lap(-370, 22230, -370, 0, 0.5), lap(0, 1800, *range(31))),
    "garmin csv in hours and minutes": (
        "Aktivitetstype,Dato,Favorit,Titel,Distance,Kalorier,Tid,Gns. puls,Tid i bevægelse\n"
        "Løb,2026-01-01 10:00:00,false,A,5,300,0:30,150,00:29:41\n"
    ),
    "whoop csv": (
        "Cycle timezone,Workout start time,Workout end time,Activity name,Average HR (bpm)\n"
        "UTC-05:00,2026-01-01 05:00:00,2026-01-01 05:30:00,Running,150\n"
    ),
    "peloton": (
        "Workout Timestamp,Length (minutes),Fitness Discipline,Type,Avg. Heartrate\n"
        "2026-01-01 02:00 (PST),30,Running,Intervals,150.2\n"
    ),
    "runkeeper": (
        "Activity Id,Date,Type,Route Name,Duration,Average Heart Rate (bpm)\n"
        "ab-1,2026-01-01 10:00:00,Running,,30:00,150\n"
    ),
    "withings": (
        'from,to,"from (manual)","to (manual)","Activity type",Data\n'
        "2026-01-01T10:50:00+01:00,2026-01-01T11:35:00+01:00,2026-01-01T11:00:00+01:00,,Running,"
        '"{""hr_average"":150,""pause_duration"":300}"\n'
    ),
    "fitbit csv": (
        "exercise_start,exercise_end,activity_name,tracker_avg_heart_rate,deletion_reason\n"
        "2026-01-01 10:00:00+0000,2026-01-01 10:30:00+0000,Outdoor Run,150,UNSPECIFIED\n"
        "2026-01-02 10:00:00+0000,2026-01-02 10:30:00+0000,Walk,90,USER_DELETED\n"
    ),
    "fitbit json": '[{"logId": 1, "activityName": "Run", "startTime": "01/01/26 10:00:00",'
    '"duration": 1900000, "activeDuration": 1800000, "averageHeartRate": 150}]',
    "health auto export": '{"data": {"workouts": [{"name": "Outdoor Run", "start":'
    '"2026-01-01 12:00:00 +0200", "end": "2026-01-01 12:30:00 +0200",'
    '"heartRateData": [{"Avg": 140}, {"Avg": 160}]}]}}',
    "health auto export csv": (
        "Workout Type,Start,End,Duration,Avg. Heart Rate (count/min)\n"
        "Outdoor Run,2026-01-01 10:00,2026-01-01 10:33,00:30:00,150\n"
    ),
    "plain": "date, minutes, sport, heart rate\n2026-01-01 10:00, 30, run, 150\n",
    "plain from shortcuts": 'Date,Duration,Type,HR\n"Jan 1, 2026 at 10:00 AM",30 min,Run,150\n',
    "plain with times apart": "Day;Start;End;Sport;HR\n1.1.2026;10:00;10:30;Laufen;150\n",
    "whoop pages": '{"records": []}\n{"records": [{"start": "2026-01-01T10:00:00.3Z", "end":'
    '"2026-01-01T10:30:00.3Z", "sport_name": "running", "score": {"average_heart_rate": 150}}]}',
}
