"""Cut, scrambled and misshapen files give workouts or a reason, never a traceback."""

import csv
import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tama.fitness import formats
from tama.fitness.formats.columns import layouts
from tests.fitness.examples import MCP_RUN, ONE_RUN


@settings(max_examples=800)
@given(st.sampled_from(list(ONE_RUN)), st.data())
def test_a_cut_or_scrambled_file_gives_workouts_or_a_reason(read, name, data):
    content = ONE_RUN[name]
    content = bytearray(content.encode() if isinstance(content, str) else content)
    places = st.integers(0, len(content) - 1)
    for place, byte in data.draw(st.lists(st.tuples(places, st.integers(0, 255)), max_size=4)):
        content[place] = byte
    found = read(bytes(content[: data.draw(st.none() | places)]))
    assert found.workouts or found.skipped or found.covered


KEYS = (
    "start end sport_name score type id start_time duration_seconds avg_hr_bpm start_date_local "
    "moving_time _note startTimeGMT activityType summaryDTO duration activities date_range text "
    "summarizedActivitiesExport startTimeGmt logId activityName startTime endTime name sport_id "
    "heartRateData Avg avgHeartRate qty fitnessActivity"
)
JSON_KEYS = st.sampled_from(KEYS.split())
JSON_VALUES = st.recursive(
    st.sampled_from(
        [None, True, -1, 1e308, 10**400, "", "[", "0001-01-01T00:00", "2026-01-01T10:00Z"]
    ),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(JSON_KEYS, inner, max_size=6),
)


@given(st.dictionaries(JSON_KEYS, JSON_VALUES, min_size=3, max_size=12))
def test_json_of_any_shape_gives_workouts_or_a_reason(value):
    found = formats.listing.read(iter([json.dumps([value, MCP_RUN]).encode()]))
    assert len(found.workouts) + len(found.skipped) == 2


CELLS = st.sampled_from(
    [
        *("", "--", "30", "-5", "1e308", "0:42", "7:30", "99:99:99", "1h 5m", "10:00", "UTC+99"),
        *("2026-01-01", "2026-01-01 10:00", "03/04/26 10:00", "9999-12-31T23:59:59-23:00"),
        *("0001-01-01T00:00+23:00", "Run", '{"hr_average": [1e308, 1e308]}', "[" * 2000),
    ]
)


@settings(max_examples=300)
@given(st.data())
def test_any_cells_under_any_apps_header_give_workouts_or_a_reason(read, data):
    layout = data.draw(st.sampled_from(list(layouts().csv.values())))
    figures = "start time zone end seconds minutes length elapsed stopped sport heart_rate load"
    spellings = [*layout.marks, *(getattr(layout, figure) for figure in figures.split())]
    names = sorted({each.split("|")[0].split(".")[0] for each in spellings if each})
    row = st.lists(CELLS, min_size=len(names), max_size=len(names))
    csv.writer(text := io.StringIO()).writerows([names, *data.draw(st.lists(row, max_size=3))])
    found = read(text.getvalue())
    assert found.workouts or found.skipped
    assert not any("damaged archive" in skip.reason for skip in found.skipped)
