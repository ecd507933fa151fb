"""Made-up workout files, for tests and benchmarks."""

import struct
import time

FIT_EPOCH = 631_065_600
STRAVA_HEADER = (
    "Activity ID,Activity Date,Activity Name,Activity Type,Activity Description,Elapsed Time,"
    "Distance,Relative Effort,Commute,Activity Gear,Filename,Elapsed Time,Moving Time,"
    "Average Heart Rate\n"
)

Field = tuple[int, str, int]
"""A FIT field's number, its `struct` code and its value."""
_FIT_TYPES = {"B": 0x02, "H": 0x84, "I": 0x86, "i": 0x85}


def fit_message(
    number: int, fields: list[Field], *, slot: int = 0, order: str = "<", repeat: int = 1
) -> bytes:
    """A definition, and its data message so many times."""
    definition = struct.pack(f"{order}BBBHB", 0x40 | slot, 0, order == ">", number, len(fields))
    for field, code, _ in fields:
        definition += bytes((field, struct.calcsize(code), _FIT_TYPES[code]))
    codes, values = "".join(field[1] for field in fields), (field[2] for field in fields)
    return definition + struct.pack(f"{order}B{codes}", slot, *values) * repeat


def fit_session(start: int, seconds: int, sport: int = 1, *more: Field, order: str = "<") -> bytes:
    fields = [(2, "I", start - FIT_EPOCH), (8, "I", seconds * 1000), (5, "B", sport), *more]
    return fit_message(18, fields, slot=2, order=order)


def fit_samples(count: int) -> bytes:
    fields = [(253, "I", 1 << 30), (0, "i", 1), (1, "i", 2), (5, "I", 3), (3, "B", 140)]
    return fit_message(20, fields, slot=1, repeat=count)


def fit_file(*messages: bytes, kind: int = 4) -> bytes:
    """The checksum is left at zero, since tama does not read it."""
    body = fit_message(0, [(0, "B", kind)]) + b"".join(messages)
    return struct.pack("<BBHI4s", 12, 0x10, 2100, len(body), b".FIT") + body + b"\0\0"


def strava_row(number: int, start: int, seconds: int, sport: str = "Run") -> str:
    date = time.strftime("%b %d, %Y, %I:%M:%S %p", time.gmtime(start))
    file = f"activities/{number}.fit.gz"
    return f'{number},"{date}",Out,{sport},,{seconds + 9},8.5,,false,,{file},,{seconds}.0,141.0\n'


def apple_workout(start: int, minutes: float, sport: str = "Running") -> str:
    date = time.strftime("%Y-%m-%d %H:%M:%S +0000", time.gmtime(start))
    return (
        f' <Workout workoutActivityType="HKWorkoutActivityType{sport}" duration="{minutes}"'
        f' durationUnit="min" sourceName="Watch" startDate="{date}">\n'
        '  <WorkoutEvent type="HKWorkoutEventTypeSegment" duration="6" durationUnit="min"/>\n'
        '  <WorkoutStatistics type="HKQuantityTypeIdentifierHeartRate" average="147.9"/>\n'
        " </Workout>\n"
    )


def apple_record(at: int) -> str:
    date = time.strftime("%Y-%m-%d %H:%M:%S +0000", time.gmtime(at))
    return (
        ' <Record type="HKQuantityTypeIdentifierHeartRate" sourceName="Watch" unit="count/min"'
        f' creationDate="{date}" startDate="{date}" endDate="{date}" value="{55 + at % 97}">\n'
        '  <MetadataEntry key="HKMetadataKeyHeartRateMotionContext" value="0"/>\n'
        " </Record>\n"
    )
