"""Events, log entries and workouts' marks come out of the save as they went in."""

import pytest

from tama.sim.events import Call, Event, Rename
from tama.sim.log import Entry
from tama.store import journal, save, workouts
from tama.store.database import Database


@pytest.fixture
def saved(blank):
    with Database(blank, write=True) as saved:
        yield saved


def commit(number):
    return Call(["commit"], at=1000 + number, offset=-480, origin="laptop", number=number)


def test_an_event_from_another_machine_keeps_its_origin_number_and_zone(saved):
    journal.add(saved.db, [commit(7)], journal.NEW)
    assert list(journal.take_news(saved.db).values()) == [commit(7)]
    stored = saved.db.execute("SELECT data FROM events").fetchall()
    assert stored == [('{"kind":"call","marks":["commit"]}',)]


def test_a_hooks_event_has_no_origin_yet_and_is_stored_once_however_often_it_is_tried(saved):
    row = ("name", 1000, 60, '{"name":"Pixel"}')
    assert [saved.insert(row), saved.insert(row, once="key")] == [1, 2]
    saved.insert(row, once="key")
    assert list(journal.take_news(saved.db).values()) == [journal.to_event(row)] * 2
    assert journal.to_event(row) == Rename("Pixel", at=1000, offset=60)


def test_a_folded_event_that_was_damaged_since_does_not_take_the_later_ones_with_it(saved):
    journal.add(saved.db, map(commit, (1, 2, 3)), journal.FOLDED)
    saved.db.execute("UPDATE events SET data = '{' WHERE number = 2")
    assert journal.folded(saved.db) == [commit(1), commit(3)]


def test_an_imported_log_falls_into_place_and_a_replay_takes_back_only_our_part(saved):
    def entry(at):
        return Entry(at, "commit", "Pixel", "", "Shipped!")

    journal.add(saved.db, [commit(1)], journal.FOLDED)
    save.write_log(saved.db, [(entry(10), Event()), (entry(30), commit(1))])
    save.merge_log(saved.db, [entry(10), entry(20), entry(40)])
    assert [each.at for each in save.read_log(saved.db)] == [10, 20, 30, 40]
    save.unwrite_log(saved.db)
    assert [each.at for each in save.read_log(saved.db)] == [10, 20, 40]


def test_of_a_removal_and_its_undoing_the_later_wins_on_whichever_machine(saved):
    def removed():
        return workouts.read_records(saved.db, dict)[0][2]

    workouts.add_records(saved.db, {"run": {"start": 5}})
    workouts.set_marks(saved.db, "removed", ["run"], True, now=2)
    workouts.merge_marks(saved.db, "removed", {"run": -1999})
    assert removed() == 2000
    workouts.merge_marks(saved.db, "removed", {"run": -2001})
    assert removed() == -2001
