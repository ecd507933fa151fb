"""Formats cannot be crossed by accident, and one bad event stops nothing."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from tama.app import intake
from tama.app.ledger import Ledger
from tama.sim.events import Arrival
from tama.sim.state import World
from tama.store import backups, format1, journal

RELEASE = Path(__file__).parents[1] / "releases" / "1.0.0"
NOW = json.loads((RELEASE / "expected.json").read_text("utf-8"))["now"]
EDIT = b'{"session_id": "s", "hook_event_name": "PostToolUse", "tool_name": "Edit"}'


def sql(home, query, *values):
    with closing(sqlite3.connect(home.save, isolation_level=None)) as db:
        return db.execute(query, values).fetchall()


def store(home, kind, data):
    query = "INSERT INTO events (kind, at, utc_offset, data) VALUES (?, ?, 0, ?)"
    sql(home, query, kind, int(time.time()), data)


@pytest.fixture
def released(home, clock):
    clock.move_to(NOW)
    Path(home.data).mkdir()
    shutil.copy(RELEASE / "tama.db", home.save)
    return json.loads(sql(home, "SELECT world FROM snapshot")[0][0])


@pytest.mark.parametrize(
    ("kind", "data"),
    [("call", '{"mraks": ["edit"]}'), ("call", "{"), ("teleport", "{}"), ("name", '{"name": 7}')],
)
def test_an_event_that_cannot_be_read_is_set_aside_and_counted(tama, status, home, kind, data):
    tama("emit", "edit")
    store(home, kind, data)
    store(home, "call", '{"marks": ["edit"]}')
    assert status()["work"]["edits"] == 2
    assert "set aside: 1" in tama("doctor")
    assert not list(Path(home.data).glob("damaged-*"))


def test_a_field_that_a_newer_tama_added_is_never_erased(tama, home):
    tama("status")
    world = sql(home, "SELECT world FROM worlds WHERE name = 'snapshot'")[0][0]
    newer = world.replace(b'"weight"', b'"wings":2,"weight"')
    sql(home, "REPLACE INTO worlds VALUES ('snapshot', ?, ?)", newer, zlib.crc32(newer))
    assert "newer" in tama("pat", code=1)
    assert sql(home, "SELECT world FROM worlds WHERE name = 'snapshot'") == [(newer,)]


def test_settings_that_a_newer_tama_chose_are_kept_and_are_no_damage(tama, status, home):
    tama("emit", "commit")
    sql(home, "REPLACE INTO meta VALUES ('settings', ?)", '{"shell": "pearl", "wings": true}')
    tama("config", "speed", "fast")
    assert (status()["work"]["commits"], tama("shell")) == (1, "coral\n")
    kept = json.loads(sql(home, "SELECT value FROM meta WHERE key = 'settings'")[0][0])
    assert kept == {"shell": "pearl", "wings": True, "speed": "fast"}


def test_what_1_0_0_had_yet_to_fold_is_counted(released, home, status):
    store(home, "call", '{"marks":["edit"],"late":true}')
    Path(home.spool).mkdir()
    Path(home.spool, f"1-1-000 call {int(NOW)} 0 {{'marks'=['edit'],'late'=true}}").touch()
    assert status()["work"]["edits"] == released["pet"]["work"]["marks"]["edit"] + 2


def test_a_late_prompt_and_a_reading_that_1_0_0_had_yet_to_fold_are_understood(released, home):
    store(home, "prompt", '{"late":true}')
    store(home, "fitness", "{}")
    store(home, "fitness", json.dumps(released["reading"] | {"vitality": 77_000}))
    Path(home.spool).mkdir()
    Path(home.spool, f"1-1-000 prompt {int(NOW)} 0 {{'late'=true}}").touch()
    assert Ledger().world.reading.vitality == 77_000
    assert sql(home, f"SELECT kind FROM events WHERE state = {journal.SET_ASIDE}") == []


def test_a_changed_digit_in_a_save_of_1_0_0_is_damage_and_is_not_migrated(released, home):
    sql(home, "UPDATE snapshot SET checksum = checksum + 1")
    assert not backups.is_sound(home.save)


def test_a_keeper_who_never_chose_a_mode_stays_classic_and_is_told_of_gentle(released):
    world, _ = format1.upgrade(released, {})
    assert (world["choices"], world["paused"]) == ({"mode": "classic"}, False)
    assert world["tips"] == {"gentle": 0, "debt": 0}


def test_a_gentle_pet_that_was_switched_off_stays_both(released):
    world, local = format1.upgrade(released, {"mode": "gentle", "enabled": False})
    assert (world["choices"], world["paused"]) == ({"mode": "gentle"}, True)
    assert (world["tips"], local) == ({"debt": 0}, {"enabled": False})


def test_the_album_of_1_0_0_gets_the_best_dates_that_are_known(released):
    pet = released["pet"]
    looks = format1.upgrade(released, {})[0]["keeper"]["gifts"]["looks"]
    assert (looks["egg"], looks[pet["form"]]) == (pet["laid_at"], pet["hatched_at"])


def test_a_hook_alone_upgrades_the_save(released, home):
    intake.take(home, "claude", EDIT, NOW)
    assert sql(home, "PRAGMA user_version") == [(2,)]
    assert Ledger().world.pet.work.calls == released["pet"]["work"]["calls"] + 1


def test_the_same_pet_from_a_save_and_an_export_of_1_0_0_is_one_pet(released, tama, status):
    tama("emit", "commit")
    before = status()["work"], Ledger().world.keeper.totals
    tama("import", RELEASE / "export.toml")
    assert len(Ledger().world.everyone) == len(released["hall"]) + 1
    assert (status()["work"], Ledger().world.keeper.totals) == before


def test_clones_that_1_0_0_made_become_pets_of_their_own(released):
    clone = json.dumps(released["pet"] | {"departures": [{"at": 5, "reason": "import"}]})
    alone, _ = format1.upgrade(json.loads(json.dumps(released)), {})
    released["hall"] += [json.loads(clone), json.loads(clone)]
    world, _ = format1.upgrade(released, {})
    assert len({pet["uid"] for pet in [*world["hall"], world["pet"]]}) == len(world["hall"]) + 1
    assert world["pet"]["uid"] == alone["pet"]["uid"]


def test_of_two_clones_in_the_hall_the_one_that_has_seen_more_work_is_the_pet_itself(released):
    itself = format1.upgrade(json.loads(json.dumps(released)), {})[0]["pet"]["uid"]
    retired = released.pop("pet") | {"departures": [{"at": 5, "reason": "import"}]}
    released["hall"] += [retired | {"work": retired["work"] | {"calls": n}} for n in (1, 900)]
    world, _ = format1.upgrade(released, {})
    assert [pet["uid"] == itself for pet in world["hall"][-2:]] == [False, True]


def test_the_hall_of_fame_tells_clones_apart_and_each_can_be_recalled(tama, status, released):
    retired = released["pet"] | {"departures": [{"at": 5, "reason": "import"}]}
    released["hall"] = [retired | {"work": retired["work"] | {"calls": n}} for n in (0, 90_000)]
    world = msgspec.convert(format1.upgrade(released, {})[0], World)
    Ledger().record(Arrival(world))
    assert re.findall(r"\d of 3", tama("history")) == ["3 of 3", "1 of 3"]
    tama("recall", "2")
    assert status()["work"]["calls"] == 90_000


def test_two_zones_that_disagree_on_the_date_take_one_daily_backup(tama, home, monkeypatch):
    for zone in ["Pacific/Kiritimati", "Pacific/Pago_Pago"] * 3:
        monkeypatch.setenv("TZ", zone)
        time.tzset()
        tama("status")
        intake.take(home, "claude", EDIT, time.time())
    assert len(list(Path(home.backups).glob("*-daily.db"))) == 1


def test_a_folder_that_was_there_keeps_its_mode(tama, home):
    Path(home.data).mkdir(0o755)
    tama("status")
    assert Path(home.data).stat().st_mode & 0o777 == 0o755


AS_A_READER = """
import os, sys
from tama.cli import main
real = os.access
os.access = lambda path, mode: mode != os.W_OK and real(path, mode)
sys.exit(main.run(sys.argv[1:]))
"""


@pytest.mark.parametrize("words", [["status"], ["card"], ["export", "-"]])
def test_a_folder_that_cannot_be_written_can_be_looked_at_even_in_an_old_format(
    released, home, words
):
    before = Path(home.save).read_bytes()
    done = subprocess.run([sys.executable, "-c", AS_A_READER, *words], capture_output=True)
    assert done.returncode == 0, done.stderr
    assert "火火".encode() in done.stdout
    assert Path(home.save).read_bytes() == before
    assert not os.path.exists(home.backups)
