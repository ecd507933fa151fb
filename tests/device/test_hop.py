"""Bug Hop, as it is played in the device, the band and plain mode."""

import json
import re
import time

import msgspec
import pytest

from tama.app import intake
from tama.band.live import Band
from tama.band.strip import Setup
from tama.device.plain import Narrator
from tama.live.runner import Runner
from tama.sim.events import Hopped
from tama.text.ansi import Palette
from tama.text.spans import width


@pytest.fixture(params=["device", "band"])
def game(toy, request):
    if request.param == "band":
        toy.runner = Runner(toy.ledger, Band(Setup(keys=True)))
        toy.resize(100, 5)
    toy.wait(0.05)  # Between two ticks, clear of rounding.
    toy.press("h")
    return toy


def frames(toy, count):
    for _ in range(count):
        toy.wait(0.1)


def clear(toy, score):
    while (run := toy.runner.model.hop.run).score < score:
        assert toy.runner.model.hop.phase == "running"
        if run.ahead.bugs and run.tick == run.ahead.at:
            toy.press("space")
        frames(toy, 1)


def agent(toy, event):
    payload = {"session_id": "s", "cwd": "/api", "hook_event_name": event, "tool_name": "Bash"}
    intake.take(toy.home, "claude", json.dumps(payload).encode(), time.time())


def test_a_best_score_is_kept_and_a_worse_run_leaves_it(game):
    game.press("space")
    clear(game, 2)
    frames(game, 40)
    assert game.reads("2 new best! again")

    game.press("space")
    clear(game, 1)
    frames(game, 40)
    assert game.reads("1 best 2")
    assert game.ledger.look().best_hop == 2


@pytest.mark.parametrize("key", ["escape", "q"])
def test_leaving_in_the_middle_of_a_best_run_keeps_it(game, key):
    game.press("space")
    clear(game, 1)

    game.press(key)

    assert (game.view.best_hop, game.runner.model.hop) == (1, None)
    assert game.runner.finished == (key == "q")


@pytest.mark.parametrize(("event", "news"), [("PermissionRequest", "needs you"), ("Stop", "done")])
def test_it_pauses_in_the_very_next_frame_for_an_agent_and_counts_back_in(game, event, news):
    agent(game, "UserPromptSubmit")
    game.press("space")
    frames(game, 5)

    agent(game, event)
    frames(game, 1)
    game.press("space")  # The hand was already on its way.
    frames(game, 30)
    assert game.reads(f"api {news}")
    assert game.runner.model.hop.run.tick == 5

    game.press("space")
    assert game.reads("3…")
    frames(game, 20)
    assert game.runner.model.hop.run.tick == 10


def test_a_slow_frame_skips_nothing_and_a_suspended_game_is_paused(game):
    game.press("space")
    frames(game, 3)
    game.wait(1)
    assert game.runner.model.hop.run.tick == 4

    game.wait(30)
    assert game.reads("paused")

    game.wait(minutes=11)
    assert game.reads("Pixel")
    assert game.runner.model.hop is None


def test_care_keys_do_nothing_during_a_game(game):
    told = game.ledger.log()

    game.press("space", "f", "d", "s", "l", "o")

    assert game.ledger.log() == told


def test_a_pet_that_is_out_comes_home_to_play(game):
    game.press("escape")
    game.set(stage="adult", form="commitmunk")
    game.wait(days=1)
    assert game.status.trip

    game.press("h")
    game.wait(minutes=1)

    assert not game.status.trip
    assert game.view.best_hop == 0


def test_a_score_earns_nothing_and_the_highest_stays(toy):
    toy.ledger.record(Hopped(1))
    before = msgspec.to_builtins(toy.ledger.world)

    toy.ledger.record(Hopped(90), Hopped(40))

    after = msgspec.to_builtins(toy.ledger.world)
    before["keeper"]["totals"]["best_hop"] = 90
    assert (after["pet"], after["keeper"]) == (before["pet"], before["keeper"])


@pytest.mark.parametrize("palette", [Palette(), Palette(octants=True), Palette(cell=(9, 18))])
def test_it_fits_any_window(game, palette):
    game.palette = palette
    for size in (20, 1), (36, 4), (40, 12), (60, 9), (80, 24), (170, 50):
        game.resize(*size)
        assert max(map(width, game.frame.rows)) <= size[0]
        assert len(game.frame.rows) <= size[1]


def test_in_plain_mode_counting_the_seconds_that_are_called_clears_the_course(toy):
    heard, due = [], []
    toy.runner = Runner(toy.ledger, Narrator(), heard.append)
    toy.wait(0.1)
    toy.press("hop", "")

    while toy.runner.model.device.hop.run.score < 26:
        assert toy.runner.model.device.hop.phase == "running", heard
        told = len(heard)
        toy.wait(1 / 3)
        calls = re.findall(r"bugs? in (\d) seconds", " ".join(heard[told:]))
        due += [toy.view.now + int(seconds) for seconds in calls]
        if any(abs(moment - toy.view.now) < 0.1 for moment in due):
            toy.press("")
    toy.press("stop")

    assert heard[-1] == "Your best is 26."
    assert toy.view.best_hop == 26
