"""The small files of coding sessions, which must not outlast them."""

import os
from pathlib import Path

from tama.agents.record import new_record
from tama.store import sessions

NOW, MINUTE = 1_799_053_200, 60


def leave(home, name, minutes_ago=0):
    Path(home.folder(home.sessions), name).touch()
    os.utime(Path(home.sessions, name), (NOW - minutes_ago * MINUTE,) * 2)


def session(home, tag, host="claude", minutes_ago=0):
    record = new_record(host, NOW - minutes_ago * MINUTE)
    record.heard = record.started
    leave(home, f"{tag}.line.txt", minutes_ago)
    sessions.write(home, tag, record)


def test_a_sweep_takes_silent_sessions_and_old_strays_and_leaves_the_rest(home):
    session(home, "lunch", minutes_ago=60)
    session(home, "killed", minutes_ago=7 * 60)
    session(home, "script", sessions.SCRIPT, minutes_ago=11)
    leave(home, "starting.txt")
    leave(home, "stray.txt", minutes_ago=11)
    sessions.sweep(home, NOW)
    assert sorted(os.listdir(home.sessions)) == ["lunch.json", "lunch.line.txt", "starting.txt"]


def test_forgetting_one_session_leaves_another_whose_tag_begins_the_same(home):
    session(home, "ab")
    session(home, "abc")
    sessions.forget(home, "ab")
    assert sorted(os.listdir(home.sessions)) == ["abc.json", "abc.line.txt"]
    sessions.forget(home)
    assert os.listdir(home.sessions) == []
