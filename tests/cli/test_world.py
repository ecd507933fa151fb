"""Trips, the room and the album, as a script sees them."""

import json
import os
import re
import sys
import time
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from scripts import year
from tama.app import hemisphere
from tests.story import library

PARTS = ["forms", "species", "keepsakes", "postcards", "finds", "visitors"]


def mornings(days, end):
    """An hour's work on each of the days before the end."""
    for back in range(days, 0, -1):
        start = end - timedelta(days=back)
        for minute, kind in enumerate(["prompt", *["edit"] * (300 if back > days - 4 else 5)]):
            at = start + timedelta(seconds=10 * minute)
            yield json.dumps({"kind": kind, "at": at.isoformat()})


@pytest.fixture
def traveller(tama, clock):
    """Forty days old, and out since yesterday."""
    tama("emit", "-", stdin="\n".join(mornings(40, datetime.now(UTC))))


@pytest.fixture
def album(tama):
    def read():
        parts = json.loads(tama("album", "--json"))
        return {part: [entry["id"] for entry in entries] for part, entries in parts.items()}

    return read


def test_a_new_album_has_all_its_parts_with_dates(tama, clock):
    parts = json.loads(tama("album", "--json"))
    assert list(parts) == PARTS
    assert parts["forms"] == [{"id": "egg", "at": "2027-01-04T09:00:00Z"}]
    assert "No postcards yet" in tama("postcard") + tama("postcard", "--svg", "-", code=1)


def test_it_is_out_until_you_care_and_then_tells_where_it_was(traveller, tama, status, album):
    out = status()
    assert (out["state"], out["need"], out["season"]) == ("napping", None, "winter")
    assert all("Gone to " in tama(command) for command in ("status", "room"))
    assert "Gone to " in tama("statusline", stdin="{}")
    assert "is back from a trip" in tama("pat")
    assert status()["trip"] is None
    assert f"{out['trip']}-winter" in album()["postcards"]
    assert all(album().values())


def test_the_room_is_rearranged_by_name(traveller, tama):
    assert "In the room: Glued eggshell, " in tama("room", "Glued", "eggshell", "--plain")
    stored = tama("room", "eggshell", "--away", "--plain")
    assert "In the cupboard: Glued eggshell." in stored
    assert stored.count("eggshell") == 1
    assert "cupboard" not in tama("room", "--reset", "--plain")
    assert "is not in the album" in tama("room", "telescope", code=1)


def test_the_picture_of_the_room_comes_with_the_names_to_type(traveller, tama):
    assert re.search("In the room +Glued eggshell, ", tama("room", "eggshell"))


def test_a_postcard_is_read_out_or_saved(traveller, tama, album):
    first = album()["postcards"][0]
    title = tama("postcard", *first.split("-"), "--plain").splitlines()[1].partition(" · ")[0]
    assert title.endswith(f" in {first.split('-')[1]}")
    assert title in "".join(
        ElementTree.fromstring(tama("postcard", first, "--svg", "-")).itertext()
    )


def test_a_find_is_worn_once_it_is_owned(traveller, tama, status, album):
    assert "is not in the album" in tama("wear", "mortarboard", code=1)
    hat = next(name for name in album()["finds"] if name in ("straw_hat", "frog_hat", "cap"))
    tama("pat")
    bare = tama("card")
    tama("wear", hat)
    assert (status()["hat"], status()["wearing"]) == (hat, None)
    assert tama("card").splitlines()[:8] != bare.splitlines()[:8]
    tama("wear", "off")
    assert status()["hat"] is None


def test_it_all_speaks_chinese(traveller, tama):
    tama("config", "language", "zh")
    for command in ["postcard"], ["room"], ["pat"], ["album"]:
        text = tama(*command, "--plain")
        assert not any(word in text for word in (" the ", " is ", "winter", "visits")), text


@pytest.mark.skipif(not os.path.exists("/usr/share/zoneinfo/zone.tab"), reason="no table of zones")
@pytest.mark.parametrize(
    ("zone", "south"),
    [
        *[(zone, True) for zone in ("Australia/Perth", ":America/Sao_Paulo", "Africa/Nairobi")],
        *[(zone, False) for zone in ("Asia/Tokyo", "Europe/Dublin", "EST5EDT")],
        ("NZST-12NZDT,M9.5.0,M4.1.0/3", True),
        ("UTC", None),
    ],
)
def test_the_time_zone_gives_the_hemisphere(zone, south, monkeypatch, status, clock):
    monkeypatch.setenv("TZ", zone)
    time.tzset()
    assert hemisphere.is_south() is south
    assert status()["season"] == ("summer" if south else "winter")


@pytest.mark.parametrize(
    ("zone", "country", "south"),
    [
        ("E. South America", "US", True),
        ("W. Australia", "", True),
        ("SA Pacific", "PE", True),
        ("SA Pacific", "CO", False),
        ("China", "AU", False),
    ],
)
def test_windows_tells_by_its_zones_name_or_else_the_country(zone, country, south, monkeypatch):
    values = {"TimeZoneKeyName": f"{zone} Standard Time", "Name": country}
    registry = SimpleNamespace(
        HKEY_LOCAL_MACHINE=1,
        HKEY_CURRENT_USER=2,
        OpenKey=lambda root, path: nullcontext(),
        QueryValueEx=lambda key, name: (values[name], 1),
    )
    monkeypatch.setenv("TZ", "ANY3")
    time.tzset()
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(sys, "platform", "win32")
    assert hemisphere.is_south() is south


def test_the_seasons_follow_a_keeper_who_moves(tama, status, clock, monkeypatch):
    tama("pat")
    monkeypatch.setenv("TZ", "AEST-10AEDT,M10.1.0,M4.1.0/3")
    time.tzset()
    clock.shift(86_400)
    tama("pat")
    assert status()["season"] == "summer"


def a_year_of(habit, start):
    """Sparse, for speed: a prompt and a commit each hour, and many calls only while it grows."""
    for day in range(year.YEAR):
        for hour in range(habit.hours * (day % 7 < 5)):
            at = (start + timedelta(days=day, hours=9 + hour)).isoformat()
            work = ["prompt", "commit", *["edit"] * (50 if day < 14 else 0)]
            care = ["feed", "clean", "pat"] if habit.looks_every and hour % 4 == 0 else []
            yield from (json.dumps({"kind": kind, "at": at}) for kind in work + care)


def test_a_year_brings_something_each_week_and_favours_the_short_day(
    tama, clock, monkeypatch, tmp_path
):
    start, hauls = datetime(2025, 12, 29, tzinfo=UTC), {}
    for name, habit in year.HABITS.items():
        monkeypatch.setenv("TAMA_HOME", str(tmp_path / name))
        tama("emit", "-", stdin="\n".join(a_year_of(habit, start)))
        dated = {
            part: {e["id"]: int(datetime.fromisoformat(e["at"]).timestamp()) for e in entries}
            for part, entries in json.loads(tama("album", "--json")).items()
        }
        hauls[name] = [year.haul_of(dated, int(start.timestamp()))]
    assert year.broken_promises(hauls, library()) == []
