"""The same half-hour run in every format."""

import gzip
import io
import json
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
    "whoop pages": '{"records": []}\n{"records": [{"start": "2026-01-01T10:00:00.3Z", "end":'
    '"2026-01-01T10:30:00.3Z", "sport_name": "running", "score": {"average_heart_rate": 150}}]}',
}
