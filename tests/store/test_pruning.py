"""Keeping the save small must cost nothing that matters."""

import pytest

from tama.app import upkeep
from tama.app.folding import DAYS_KEPT
from tama.app.ledger import Ledger
from tama.sim.events import Call, Pat, Rename
from tama.sim.state import DAY
from tama.store import journal, save
from tama.store.database import Database


@pytest.fixture
def ledger(clock):
    """A pet that has seen a commit on each of ten days, and has never been pruned."""
    ledger = Ledger()
    ledger.record(*(Pat() for _ in range(5)), Rename("Pixel"))
    for _ in range(10):
        clock.shift(DAY)
        ledger.record(Call(["commit"]))
    return ledger


def test_old_events_go_and_the_pet_stays_as_it_was(ledger):
    before = ledger.world
    upkeep.prune(ledger)
    assert len(ledger.read(lambda saved: journal.folded(saved.db))) == DAYS_KEPT
    assert Ledger().world == before


def test_an_event_that_waits_to_be_folded_outlives_pruning_however_old(ledger):
    long_ago = ledger.world.at - 9 * DAY
    with ledger.change() as change:
        change.save.insert(("call", long_ago, 0, '{"marks": ["commit"]}'))
        change.folding.settle()
    assert ledger.world.keeper.totals["commits"] == 11


def test_an_event_that_was_set_aside_outlives_pruning(ledger, home):
    with Database(home, write=True) as hook:
        hook.insert(("teleport", ledger.clock() - 9 * DAY, 0, "{}"))
    upkeep.prune(ledger)
    assert ledger.read(lambda saved: journal.count_set_aside(saved.db)) == 1


def test_old_small_talk_goes_but_every_milestone_stays(ledger, monkeypatch):
    monkeypatch.setattr(save, "CHATTER_KEPT", 3)
    ledger.record(*(Pat() for _ in range(4)))
    upkeep.prune(ledger)
    left = [entry.occasion for entry in ledger.log()]
    assert {"laid", "hatched", "renamed", "first_work"} <= set(left)
    assert (left.count("pat"), left.count("commit")) == (3, 0)
