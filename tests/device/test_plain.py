"""The device as a conversation, for a screen reader."""

import json

import pytest

from tama.device.plain import Narrator
from tama.live.runner import Runner
from tama.live.surface import Opened


@pytest.fixture
def talk(toy, tama):
    return lambda *lines: tama("--plain", stdin="".join(f"{line}\n" for line in lines))


def test_it_opens_with_how_the_pet_is_and_never_draws(talk):
    said = talk("help", "stats", *["next"] * 6, "menu", "setup", "y", "c", "close")

    assert said.startswith("Pixel, Bit")
    assert "feed: feed it a meal." in said
    assert not [char for char in said if char == "\x1b" or "\u2190" <= char <= "\u28ff"]


def test_every_kind_of_care_is_a_word(toy, talk, status):
    toy.set(food=20, fun=20, bugs=2, doses=1)

    talk("medicine", "FEED ", "snack", "clean", "pat", "scold", "lights")

    told = [entry.occasion for entry in toy.ledger.log()]
    assert {"cured", "fed", "snack", "cleaned", "pat", "scolded_unfairly"} <= set(told)
    assert status()["state"] == "tucked"


def test_a_whole_game_is_told_round_by_round(talk):
    said = talk("play", "left", "r", "l", "right", "left")

    assert "Which way will it look?" in said
    assert said.count("It looks ") == 5
    assert f"You won {said.count('You guessed it.')} of 5." in said


def test_the_menu_reads_only_what_changed(talk, status):
    said = talk("menu", "m", "z", "1")

    assert said.count("Type v: Vacation") == 1
    assert "Type m: Mode, gentle." in said
    assert status()["screen"]["snoozed_until"]


def test_a_word_means_the_same_while_the_menu_is_open(toy, talk, status):
    toy.set(bugs=2)

    talk("menu", "clean")

    assert status()["bugs"] == 0


@pytest.mark.parametrize(
    ("word", "heard"), [("room", "In the room"), ("postcard", "No postcards"), ("album", "Forms")]
)
def test_a_collection_opens_by_the_name_of_its_command(talk, word, heard):
    assert heard in talk(word)


def test_only_quit_ends_the_conversation(toy, tama):
    toy.set(food=50)

    said = tama("--plain", stdin=b"close\nno\ndance\n\xff\xfe\nfeed\nquit\nfeed\n")

    assert said.count("That does nothing here. Type help.") == 2
    assert json.loads(tama("status", "--json"))["food"] == 75


def test_a_call_and_other_processes_work_are_announced_once(toy):
    said = []
    runner = Runner(toy.ledger, Narrator(), said.append)
    runner.send(Opened())
    said.clear()

    toy.set(food=0)
    toy.elsewhere("call", marks=["test_fail"])
    for _ in range(3):
        runner.look()
        toy.wait(5)

    assert said.count("It is hungry. Type feed.") == 1
    assert len(said) == len(set(said)) > 1


def test_a_departed_pet_can_be_brought_home(toy, talk, tama, status):
    tama("mode", "classic")
    toy.wait(days=8)
    tama("emit", "prompt")
    toy.wait(days=4)

    assert "Type r: bring it home." in talk("r")
    assert status()["state"] == "awake"


def test_it_answers_at_once_while_the_hatching_plays_out(egg, tama):
    said = tama("--plain", stdin="pat\n" * 5 + "feed\nclean\nclean\n")

    answers = [entry.said for entry in egg.ledger.log()][-3:]
    assert said.splitlines()[-3:] == [f"“{answer}”" for answer in answers]
