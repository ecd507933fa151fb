"""What a keeper hears over the weeks."""

import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from scripts import rhythms
from tama.content.library import load_library
from tama.occasions import TALES
from tama.root import ROOT
from tama.settings import Choices
from tama.sim import speech
from tama.sim.identity import PERSONALITIES
from tama.sim.state import DAY
from tama.view.voice import Voice
from tests.story import Story, library

LANGUAGES = ("en", "zh")


def voices(home, language, world=None):
    world, words = world or Story().world, load_library(home, language)
    return [Voice(replace(world, choices=Choices(personality=who)), words) for who in PERSONALITIES]


def repeats(voice, turns):
    """Every line is filled in with the same facts, so a new number does not make it new."""
    heard, twice = {}, []
    for at, topic, count in turns:
        line = voice.say(topic, count)
        assert line, topic
        if line in heard and at - heard[line] < 7 * DAY:
            twice.append((topic, line))
        heard[line] = at
    return twice


@pytest.fixture
def turns(monkeypatch):
    """The time, topic and count of all that is said, musings and memories too."""
    taken, take_turn = [], speech.take_turn

    def listen(world, topic):
        taken.append((world.at, topic, count := take_turn(world, topic)))
        return count

    monkeypatch.setattr(speech, "take_turn", listen)
    return taken


@pytest.mark.parametrize("number", range(1, 7))
def test_on_a_real_rhythm_it_speaks_seldom_and_no_line_twice_in_a_week(
    samples, home, turns, number
):
    rhythm = rhythms.read(samples / "rhythms" / f"{number}.jsonl.gz")
    world = rhythms.replay(library(), rhythm, None, number, "gentle").world
    assert 4 < len(turns) / len({at // DAY for at, _ in rhythm}) < 25
    assert "idle" in {topic for _, topic, _ in turns}
    for language in LANGUAGES:
        assert [repeats(voice, turns) for voice in voices(home, language, world)] == [[]] * 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_topic_that_uses_up_its_allowance_every_week_still_repeats_in_none(home, language):
    words = load_library(home, language)
    rules, atlas = words.book.rules.voice, words.atlas()
    topics = [topic for topic in words.quips if not topic.startswith(("keepsake ", "touch_grass"))]
    topics += [f"home {place}" for place in atlas.stories]
    topics += [name if name in TALES else f"postscript {name}" for name in atlas.tales]
    for voice in voices(home, language):
        for topic in topics:
            gap = -(-7 * DAY // rules.weekly(topic))
            assert repeats(voice, [(n * gap, topic, n) for n in range(40)]) == []


def test_the_order_changes_from_round_to_round(home):
    voice = voices(home, "en")[0]
    size = len(voice.lines("idle"))
    first, second = ([voice.say("idle", n + start) for n in range(size)] for start in (0, size))
    assert first != second
    assert sorted(first) == sorted(second)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_keepsake_has_a_line_of_its_own(home, language):
    for voice in voices(home, language):
        topics = [f"keepsake {thing}" for thing in library().book.almanac.keepsakes]
        assert set(topics) <= set(voice.library.quips)
        assert len({voice.say(topic, 0) for topic in topics}) == len(topics)


def test_a_users_own_lines_for_an_occasion_cover_its_special_cases(home):
    Path(home.config, "languages").mkdir(parents=True)
    Path(home.config, "quips.toml").write_text('[keepsake]\nearnest = ["Ribbit!"]')
    dutch = 'name = "Nederlands"\n[quips.fixed]\nearnest = ["Groen!"]'
    Path(home.config, "languages", "nl.toml").write_text(dutch)
    earnest, sarcastic, _ = voices(home, "nl")
    assert earnest.say("keepsake acorn", 0) == "Ribbit!"
    assert earnest.say("fixed at_last", 0) == "Groen!"
    assert sarcastic.say("keepsake acorn", 0) == "An acorn. A tree, minified."


def test_talk_and_a_greeting_each_get_a_new_answer(desk, tama):
    answers = [tama(*words).splitlines()[0] for words in (["talk"], ["hello"], ["Hi!", "Pixel"])]
    assert all(answer.startswith("Pixel: ") for answer in answers)
    assert len(set(answers)) == 3


def test_a_greeting_finds_its_command_in_a_fresh_process():
    command = [sys.executable, "-m", "tama", "hello"]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
