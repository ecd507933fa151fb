"""What must hold whatever the keeper does, in whatever order."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tama.app import training
from tama.app.app import App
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
)
DAYS = st.builds(range, st.integers(NOW // DAY - 25, NOW // DAY), st.just(NOW // DAY)).map(set)
IMPORTS = st.builds(Findings, workouts=st.lists(RECORDS, min_size=1, max_size=6), covered=DAYS)
DEEDS = st.tuples(st.sampled_from(["log", "wait", "code", "rest", "remove"]), st.integers(1, 200))


@pytest.fixture
def new_app(tmp_path_factory, clock):
    def start():
        clock.move_to(NOW)
        folder = str(tmp_path_factory.mktemp("home"))
        return App(Home(folder, folder))

    return start


def counted(app):
    return app.read(lambda save: training.efforts(app, save))


@settings(max_examples=10)
@given(st.lists(IMPORTS, min_size=2, max_size=4), st.randoms())
def test_any_order_and_repetition_of_imports_gives_the_same(new_app, imports, random):
    results = []
    for order in (imports, random.sample(imports * 2, 2 * len(imports))):
        app = new_app()
        for found in order:
            training.take_in(app, found)
            app.fold()
        results.append((counted(app), app.world.reading))
    assert results[0] == results[1]


@settings(max_examples=15)
@given(IMPORTS, st.lists(DEEDS, min_size=4, max_size=10))
def test_only_data_moves_vitality_a_log_never_lowers_it_and_growth_stays(
    new_app, clock, found, deeds
):
    app = new_app()
    app.configure("mode", "gentle")
    training.take_in(app, found)
    training.log(app, 200, "run", None)
    app.fold()
    for deed, amount in deeds:
        world = app.world
        vitality, growth = world.reading.vitality, (world.pet.size, len(world.pet.healthy_days))
        if deed == "log":
            training.log(app, amount, "run", int(app.clock()) - amount * HOUR // 4)
        elif deed == "wait":
            clock.shift(amount * HOUR)
        elif deed == "code":
            app.record(*(Call(["commit"]) for _ in range(amount)))
        elif deed == "rest":
            training.rest(app)
        elif len(efforts := counted(app)) > 1:
            training.remove(app, efforts[-1].id)
        training.refresh(app)

        world = app.world
        assert world.pet.size >= growth[0]
        assert len(world.pet.healthy_days) >= growth[1]
        assert deed != "log" or world.reading.vitality >= vitality
        assert deed not in ("wait", "code") or world.reading.vitality == vitality
