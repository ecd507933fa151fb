"""A date that was once wrong costs nothing."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tama.app import upkeep
from tama.app.ledger import Ledger
from tama.base.home import Home
from tama.sim.events import Call, Pat, Vacation
from tama.sim.state import DAY, HOUR, MINUTE

YEAR = 365 * DAY


class Machine:
    def __init__(self, home, now=1_799_053_200):
        self.now, self.ledger = now, Ledger(home, clock=lambda: self.now)
        self.ledger.configure("mode", "classic")
        self.ledger.record(*(Pat() for _ in range(5)))

    def works_after(self, seconds):
        self.now += seconds
        self.ledger.record(Call(["edit"]))
        upkeep.tend(self.ledger)
        return self.ledger.present()


def test_a_leap_ahead_leaves_no_trace_once_it_is_corrected(home, tmp_path):
    wrong, right = Machine(home), Machine(Home(*[str(tmp_path / "right")] * 2))
    for machine in wrong, right:
        machine.works_after(DAY)
    wrong.works_after(10 * YEAR + HOUR)
    right.works_after(HOUR)
    mended, unharmed = wrong.works_after(-10 * YEAR), right.works_after(0)

    mended.pet.uid = unharmed.pet.uid
    assert (mended.pet, mended.keeper.gifts) == (unharmed.pet, unharmed.keeper.gifts)
    assert mended.keeper.streak == 2
    assert wrong.ledger.log() == right.ledger.log()


def test_nor_does_it_end_a_vacation(home):
    machine = Machine(home)
    machine.ledger.record(Vacation(True, machine.ledger.world.day + 28))
    assert not machine.works_after(YEAR).vacation
    assert machine.works_after(-YEAR).vacation
    assert machine.works_after(27 * DAY).vacation
    assert not machine.works_after(DAY).vacation


def test_a_date_that_is_years_behind_neither_freezes_the_pet_nor_counts_as_an_absence(home):
    machine = Machine(home)
    before = machine.works_after(DAY)
    machine.works_after(-10 * YEAR)
    assert machine.works_after(10 * MINUTE).pet.age == before.pet.age + 10

    after = machine.works_after(10 * YEAR)
    assert (after.pet.age, after.pet.laid_at) == (before.pet.age + 10, before.pet.laid_at)
    assert (after.keeper.streak, after.keeper.diary[0].care) == (2, 5)


def test_a_first_egg_that_was_laid_in_the_future_lives_on_today(home):
    machine = Machine(home, now=2_100_000_000)
    world = machine.works_after(-10 * YEAR)
    assert world.pet.laid_at == machine.now
    assert machine.works_after(DAY).keeper.streak == 2


@settings(max_examples=15)
@given(st.lists(st.integers(-400 * DAY, 400 * DAY) | st.integers(-2 * DAY, DAY), max_size=6))
def test_no_change_of_the_clock_loses_an_event(tmp_path_factory, jumps):
    machine = Machine(Home(*[str(tmp_path_factory.mktemp("jumps"))] * 2))
    for jump in jumps:
        world = machine.works_after(jump)
        assert world.at - machine.now <= DAY
    assert machine.ledger.world.keeper.totals.get("edits", 0) == len(jumps)
