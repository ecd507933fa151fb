"""The rules of Bug Hop, on many courses."""

import random
from itertools import islice, pairwise

import pytest

from tama.live.hop.course import AIR_TICKS, Run, hurdles


def played(seed, presses, ticks):
    run = Run(seed)
    while run.tick < ticks and not run.hit:
        run = (run.pressed() if run.tick in presses else run).stepped()
    return run


@pytest.mark.parametrize("seed", range(6))
def test_any_way_over_one_hurdle_leaves_every_way_over_the_next(seed):
    dice, course = random.Random(seed), list(islice(hurdles(seed), 70))
    presses = {dice.choice((each.take_offs[0], each.at)) for each in course if each.bugs}

    run = played(seed, presses, course[-1].ticks.stop)

    assert (run.hit, run.score) == (None, 70)


def test_however_far_one_gets_the_latest_hop_lands_with_two_frames_to_spare():
    for seed in range(40):
        for one, next_one in pairwise(islice(hurdles(seed), 300)):
            assert next_one.at - (one.at + AIR_TICKS + 1) >= 2


def test_it_begins_easy_and_never_asks_for_less_than_two_frames():
    frames = [len(each.take_offs) for each in islice(hurdles(1), 200) if each.bugs]

    assert frames[:4] == [6] * 4
    assert min(frames) == 2


def test_a_hop_one_frame_too_soon_or_too_late_hits_the_bug():
    first = next(hurdles(3))

    for press in (first.take_offs[0] - 1, first.at + 1):
        run = played(3, {press}, 99)
        assert (run.hit, run.score) == (first, 0)


def test_a_hop_into_a_moth_ends_the_run():
    course = list(islice(hurdles(3), 10))

    run = played(3, {each.at - 1 for each in course}, 999)

    assert (run.hit.bugs, run.score) == (0, 9)


def test_holding_the_key_down_never_gets_past_the_first_moth():
    assert max(played(seed, range(999), 999).score for seed in range(50)) < 10


def test_a_press_just_before_landing_hops_again_and_one_in_mid_air_does_nothing():
    assert played(1, {0, 3}, 20).hops == (0,)
    assert played(1, {0, AIR_TICKS - 1, AIR_TICKS}, 20).hops == (0, AIR_TICKS + 1)
