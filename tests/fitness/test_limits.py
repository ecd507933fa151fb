"""Each limit, made small, at its edge and past it."""

import gzip
import json

import pytest

from scripts import workout_files as files
from tama.base.errors import TamaError
from tama.fitness import formats, limits
from tests.fitness.examples import (
    AT,
    GPX,
    MCP_RUN,
    RUN,
    STRAVA,
    zipped,
)

MEGABYTE = GPX.encode().ljust(1 << 20)
ROW = files.strava_row(1, AT, 60)
OUTINGS = "".join(f"<trkpt><time>2026-01-0{day}T10:00Z</time></trkpt>" for day in "1234")


def nested(depth):
    return zipped({"inner": nested(depth - 1)}) if depth else RUN


def copies(count, content):
    return zipped(dict.fromkeys(map(str, range(count)), content))


def one_day(count):
    return files.fit_file(*(files.fit_session(AT + 60 * number, 60) for number in range(count)))


def numbers(count):
    """A run, which counts as six values, and that many more."""
    return json.dumps([MCP_RUN | {"splits": [0] * (count - 1)}])


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    small = [formats.Format(each.recognises, each.read, 1) for each in formats.FORMATS]
    monkeypatch.setattr(formats, "FORMATS", small)
    edges = {"UNPACKED_MB": 2, "FILES": 5, "WORKOUTS": 3, "WORKOUTS_A_DAY": 2, "VALUES": 100}
    for name, value in edges.items():
        monkeypatch.setattr(limits, name, value)


EDGES = {
    "a file": (MEGABYTE, MEGABYTE + b" ", "1 MB for its format"),
    "a gzip": (gzip.compress(MEGABYTE), gzip.compress(MEGABYTE + b" "), "1 MB for its format"),
    "unpacked": (copies(2, MEGABYTE), copies(3, MEGABYTE), "2 MB when unpacked"),
    "files": (copies(5, zipped({})), copies(6, zipped({})), "5 files"),
    "nesting": (nested(4), nested(5), "more than 4 deep"),
    "sessions": (RUN * 3, RUN * 4, "3 workouts"),
    "one day": (one_day(2), one_day(3), "2 workouts on one day"),
    "rows": (files.STRAVA_HEADER + ROW * 3, files.STRAVA_HEADER + ROW * 4, "3 workouts"),
    "outings": (GPX, f"<gpx>{OUTINGS}</gpx>", "3 workouts"),
    "json values": (numbers(94), numbers(95), "100 values"),
    "csv values": (STRAVA + "," * 70, STRAVA + "," * 71, "100 values"),
}


@pytest.mark.parametrize("name", EDGES)
def test_a_limit_holds_at_its_edge(read, name):
    at_limit, past_it, words = EDGES[name]
    assert read(at_limit).skipped == []
    refused = read(past_it)
    assert not refused.workouts
    assert words in refused.skipped[0].reason


def test_a_huge_zip_within_a_zip_is_not_copied_to_the_disk(read, monkeypatch):
    monkeypatch.setattr(limits, "INNER_ZIP_MB", 1)
    found = read(zipped({"bomb.zip": zipped({}).ljust(3 << 19), "run.fit": RUN}))
    assert len(found.workouts) == 1
    assert "1 MB" in found.skipped[0].reason


def test_an_endless_tag_is_refused_long_before_its_end():
    chunks = iter([b'<gpx name="', *[b"x" * (1 << 20)] * 20])
    with pytest.raises(TamaError, match="too long"):
        formats.gpx.read(chunks)
    assert len(list(chunks)) > 10
