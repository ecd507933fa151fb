"""How fast, and in how much memory, `tama fit import` reads whole accounts."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from scripts import workout_files as files

DAY = 86_400
TEN_YEARS = 3650
MEGABYTE = 1_000_000

# A child's peak starts at its parent's, so a small process stands between us and tama.
_MEASURE = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - began, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Import(NamedTuple):
    workouts: int
    megabytes: float
    """Of input, unpacked."""
    seconds: float
    peak_mb: float

    @property
    def mb_per_second(self) -> float:
        return self.megabytes / self.seconds


def apple_health(tama: str | Path, scratch: str | Path, megabytes: int = 1000) -> Import:
    """A zipped export of that much XML, with ten years of workouts at its end."""
    starts = _starts(TEN_YEARS)
    records = "".join(files.apple_record(starts[0] + 7 * n) for n in range(10_000)).encode()
    with _folder(scratch) as folder:
        path, name = folder / "export.zip", "apple_health_export/export.xml"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            with archive.open(name, "w", force_zip64=True) as xml:
                xml.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<HealthData locale="en_US">\n')
                xml.writelines([records] * -(-megabytes * MEGABYTE // len(records)))
                xml.writelines(files.apple_workout(start, 45).encode() for start in starts)
                xml.write(b"</HealthData>\n")
            size = archive.getinfo(name).file_size
        return _time_import(tama, path, len(starts), size)


def strava(tama: str | Path, scratch: str | Path, activities: int = 2000) -> Import:
    """A bulk export in which each row has a gzipped FIT file with a sample every second."""
    starts, seconds = _starts(activities), 2700
    rows = "".join(files.strava_row(n, start, seconds) for n, start in enumerate(starts))
    samples, size = files.fit_samples(seconds), len(rows)
    with _folder(scratch) as folder:
        with zipfile.ZipFile(path := folder / "export.zip", "w") as archive:
            archive.writestr("activities.csv", files.STRAVA_HEADER + rows)
            for number, start in enumerate(starts):
                fit = files.fit_file(samples, files.fit_session(start, seconds))
                archive.writestr(f"activities/{number}.fit.gz", gzip.compress(fit, 1))
                size += len(fit)
        return _time_import(tama, path, activities, size)


def write_ten_years(path: str | Path) -> int:
    """A workout a day up to today, each from two sources, as one file. Returns how many."""
    starts = _starts(TEN_YEARS)
    rows = "".join(files.strava_row(n, start, 2700) for n, start in enumerate(starts))
    rides = [
        {
            "start_date": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(start)),
            "type": "Run",
            "moving_time": 2690,
            "icu_training_load": 40 + start % 30,
        }
        for start in starts
    ]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("activities.csv", files.STRAVA_HEADER + rows)
        archive.writestr("intervals.json", json.dumps(rides))
    return len(starts)


def _starts(count: int) -> list[int]:
    """Spread evenly over the last ten years."""
    last, step = int(time.time()) - DAY // 2, TEN_YEARS * DAY // count
    return [last - step * before for before in reversed(range(count))]


@contextmanager
def _folder(scratch: str | Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        yield Path(folder)


def _time_import(tama: str | Path, path: Path, workouts: int, size: int) -> Import:
    command = [shutil.which(tama) or str(tama), "fit", "import", str(path)]
    output = subprocess.run(
        [sys.executable, "-I", "-S", "-c", _MEASURE, *command],
        env=os.environ | {"TAMA_HOME": str(path.parent / "home"), "LC_ALL": "C.UTF-8"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    if not output.startswith(f"{workouts} new"):
        raise RuntimeError(f"expected {workouts} new workouts, but tama said: {output}")
    seconds, peak = map(float, output.splitlines()[-1].split())
    peak_bytes = peak if sys.platform == "darwin" else peak * 1024
    return Import(workouts, size / MEGABYTE, seconds, peak_bytes / MEGABYTE)
