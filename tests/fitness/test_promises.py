"""What must hold whatever the keeper does, in whatever order."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tama.app import logbook, training
from tama.app.ledger import Ledger
from tama.base.home import Home
from tama.fitness.workout import Findings, Workout
from tama.sim.events import Call

NOW, HOUR, DAY = 1_799_053_200, 3600, 86_400

RECORDS = st.builds(
    Workout,
    start=st.integers(1, 20 * 24).map(lambda hours: NOW - hours * HOUR),
    seconds=st.sampled_from([1800, 3600, 3 * HOUR]),
    sport=st.sampled_from(["run", "cycle", "other"]),
    source=st.sampled_from(["fit", "gpx", "strava"]),
    heart_rate=st.sampled_from([0, 140]),
    load=st.sampled_from([0, 900]),
    zoneless=st.booleans(),
    stopped=st.sampled_from([0, 2 * HOUR]),
    timeless=st.booleans(),
)
DAYS = st.builds(range, st.integers(NOW // DAY - 25, NOW // DAY), st.just(NOW // DAY)).map(set)
IMPORTS = st.builds(
    lambda workouts, days, at: Findings(
        workouts, covered=days, written=dict.fromkeys(workouts, at)
    ),
    st.lists(RECORDS, min_size=1, max_size=6),
    DAYS,
    st.integers(1, 3),
)
DEEDS = st.tuples(st.sampled_from(["log", "wait", "code", "rest", "remove"]), st.integers(1, 200))


@pytest.fixture
def new_ledger(tmp_path_factory, clock):
    def start():
        clock.move_to(NOW)
        folder = str(tmp_path_factory.mktemp("home"))
        return Ledger(Home(folder, folder))

    return start


def counted(ledger):
    return ledger.read(lambda save: training.efforts(ledger, save))


@settings(max_examples=10)
@given(st.lists(IMPORTS, min_size=2, max_size=4), st.randoms())
def test_any_order_and_repetition_of_imports_gives_the_same(new_ledger, imports, random):
    results = []
    for order in (imports, random.sample(imports * 2, 2 * len(imports))):
        ledger = new_ledger()
        for found in order:
            training.take_in(ledger, found)
        results.append((counted(ledger), ledger.world.reading))
    assert results[0] == results[1]


@settings(max_examples=15)
@given(IMPORTS, st.lists(DEEDS, min_size=4, max_size=10))
def test_only_data_moves_vitality_a_log_never_lowers_it_and_growth_stays(
    new_ledger, clock, found, deeds
):
    ledger = new_ledger()
    ledger.configure("mode", "gentle")
    training.take_in(ledger, found)
    training.log(ledger, Workout(NOW - 30 * DAY, 12_000, "run", "manual"))
    for deed, amount in deeds:
        world = ledger.world
        vitality, growth = world.reading.vitality, (world.pet.size, len(world.pet.healthy_days))
        is_stale = ledger.clock() - world.reading.data_at > 14 * DAY
        if deed == "log":
            start = int(ledger.clock()) - amount * HOUR // 4
            training.log(ledger, Workout(start, amount * 60, "run", "manual"))
        elif deed == "wait":
            clock.shift(amount * HOUR)
        elif deed == "code":
            ledger.record(*(Call(["commit"]) for _ in range(amount)))
        elif deed == "rest":
            training.rest(ledger)
        elif len(efforts := counted(ledger)) > 1:
            training.remove(ledger, efforts[-1].id)
        training.refresh(ledger)

        world = ledger.world
        assert world.pet.size >= growth[0]
        assert len(world.pet.healthy_days) >= growth[1]
        assert deed != "log" or is_stale or world.reading.vitality >= vitality
        assert deed not in ("wait", "code") or world.reading.vitality == vitality


@settings(max_examples=15)
@given(
    st.lists(st.tuples(DEEDS, st.integers(0, 90) | st.integers(0, 900)), min_size=4, max_size=10)
)
def test_the_cached_tally_gives_what_all_the_workouts_give(new_ledger, clock, deeds):
    ledger = new_ledger()
    runs = [Workout(NOW - day * DAY, 900 + 9 * day, "run", "fit") for day in range(20, 1000, 3)]
    training.take_in(ledger, Findings(runs, covered=set(range(NOW // DAY - 300, NOW // DAY - 30))))
    for (deed, amount), days_ago in deeds:
        start = int(ledger.clock()) - days_ago * DAY - amount * HOUR // 4
        if deed == "wait":
            clock.shift(days_ago * DAY)
            continue
        if deed == "rest":
            training.rest(ledger)
        elif deed == "remove":
            training.remove(ledger, counted(ledger)[-1 - days_ago // 4].id)
        else:
            training.take_in(ledger, Findings([Workout(start, amount * 60, "swim", "strava")]))
        quick = ledger.world.reading, ledger.read(lambda save: training.newest(ledger, save, 5))
        with ledger.change() as change:
            logbook.forget_tally(change.save)
            training.refresh_in(ledger, change)
        assert quick == (ledger.world.reading, (counted(ledger)[-5:], len(counted(ledger))))


def test_a_change_reads_only_the_records_from_about_its_time_on(new_ledger, monkeypatch):
    ledger = new_ledger()
    runs = [Workout(NOW - day * DAY, 1800, "run", "fit") for day in range(1, 1000)]
    training.take_in(ledger, Findings(runs))
    sizes, merge = [], logbook.merge
    monkeypatch.setattr(
        logbook, "merge", lambda *given: sizes.append(len(given[0])) or merge(*given)
    )
    training.log(ledger, Workout(NOW - HOUR, 1800, "run", "manual"))
    training.remove(ledger, runs[0].id)
    assert (max(sizes) < 70, ledger.world.reading.workouts) == (True, 999)

    training.log(ledger, Workout(NOW - 100 * DAY - HOUR, 1800, "run", "manual"))
    assert (max(sizes) < 500, ledger.world.reading.workouts) == (True, 1000)


def test_saves_agree_on_the_last_word_in_any_order_of_merging(new_ledger, clock):
    run, first, second = Workout(NOW - HOUR, 1800, "run", "manual"), new_ledger(), new_ledger()
    histories = []
    for ledger in first, second:
        training.log(ledger, run)
    for deed in "remove", "log", "remove", "log":
        clock.shift(60)
        training.remove(first, run.id) if deed == "remove" else training.log(first, run)
        histories.append(first.read(training.read_history))
    for history in histories[::-1]:
        with second.change() as change:
            training.merge_history(change.save, history)
        assert [effort.id for effort in counted(second)] == [run.id]
