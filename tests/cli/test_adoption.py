import json
import time
from pathlib import Path

import pytest

from tama.cli import console


def leave_buddy(**companion):
    secrets = {"oauthAccount": {"token": "SECRET"}, "companion": companion}
    Path.home().joinpath(".claude.json").write_text(json.dumps(secrets))


def test_an_old_buddy_is_adopted_once_with_nothing_else_from_its_file(tama, status, home, clock):
    leave_buddy(name="Quill\x1b[2Jmop", personality="A drowsy OWL.", hatchedAt=1775131200000)
    tama("adopt")
    assert [status()[key] for key in ("name", "species", "stage")] == ["Quillmop", "owl", "adult"]
    assert status()["age_minutes"] == (time.time() - 1775131200) // 60
    assert "already" in tama("adopt", "--yes", code=1)
    assert not any(b"SECRET" in path.read_bytes() for path in Path(home.data).rglob("*.db"))


def test_a_buddys_species_is_asked_for_when_its_words_do_not_settle_it(tama, status):
    leave_buddy(name="Strings", personality="It concatenates.", hatchedAt="yesterday")
    assert "--species" in tama("adopt", code=1)
    leave_buddy(name="Dustblob", personality=7)
    tama("adopt")
    assert (status()["species"], status()["age_minutes"]) == ("slime", 0)


def test_a_broken_claude_file_is_not_quoted(tama):
    Path.home().joinpath(".claude.json").write_text('{"token": SECRET')
    assert "SECRET" not in tama("adopt", code=1)


@pytest.mark.parametrize(
    ("story", "species", "personality", "form"),
    [
        ("A smug goose who honks at failing tests.", "goose", "sarcastic", "assertoise"),
        ("A DROWSY mushroom, napping between commits", "mushroom", "chill", "commitmunk"),
        ("An eager rabbit that is never calm.", "rabbit", "earnest", "grepossum"),
        ("A cheerful turtle with a wry, snarky tongue.", "turtle", "sarcastic", "grepossum"),
        ("一只很毒舌的 cactus", "cactus", "sarcastic", "grepossum"),
    ],
)
def test_it_arrives_grown_as_its_story_suggests(tama, status, story, species, personality, form):
    leave_buddy(name="Honk", personality=story, hatchedAt=1775131200000)
    tama("adopt")
    keys = ("stage", "species", "body", "personality", "form")
    assert [status()[key] for key in keys] == ["adult", species, species, personality, form]
    assert "hatched" not in tama("log")


def test_the_guesses_can_be_corrected(tama, status):
    leave_buddy(name="Honk", personality="A smug goose.")
    tama("adopt", "--species", "chonk", "--personality", "chill")
    assert (status()["body"], status()["personality"]) == ("chonk", "chill")


@pytest.mark.parametrize(("answer", "stage"), [("y", "adult"), ("n", "egg")])
def test_the_first_run_offers_to_bring_it_home(tama, status, monkeypatch, answer, stage):
    leave_buddy(name="Honk", personality="A smug goose.")
    asked, answers = [], iter([answer, ""])
    monkeypatch.setattr(console, "interactive", lambda: True)
    monkeypatch.setattr("builtins.input", lambda text: asked.append(text) or next(answers))
    tama("status")
    assert "Honk" in asked[0]
    assert status()["stage"] == stage
    assert sum("Honk" in question for question in asked) == 1


@pytest.mark.parametrize(("answers", "stage"), [(["y", "", "y"], "adult"), (["n"], "egg")])
def test_it_is_offered_once_when_a_hook_has_laid_an_egg_first(
    tama, status, monkeypatch, answers, stage
):
    leave_buddy(name="Honk", personality="A smug goose.")
    tama("emit", "prompt")
    status()
    asked = []
    monkeypatch.setattr(console, "interactive", lambda: True)
    monkeypatch.setattr(
        "builtins.input", lambda text: asked.append(text) or answers[len(asked) - 1]
    )
    tama("status")
    assert "Honk" in asked[0]
    assert (status()["stage"], len(asked)) == (stage, len(answers))


def test_one_that_was_adopted_is_not_offered(tama, monkeypatch):
    leave_buddy(name="Honk", personality="A smug goose.")
    tama("adopt")
    monkeypatch.setattr(console, "interactive", lambda: True)
    assert "/buddy" not in tama("status") + tama.stderr


def test_a_script_is_told_once_and_adopts_nothing(tama, status):
    leave_buddy(name="Honk", personality="A smug goose.")
    assert json.loads(tama("status", "--json", "--yes"))["stage"] == "egg"
    assert "Honk" in tama.stderr
    assert "tama adopt" in tama.stderr
    status()
    assert tama.stderr == ""


def test_a_broken_claude_file_does_not_disturb_the_first_run(tama):
    Path.home().joinpath(".claude.json").write_text('{"token": SECRET')
    tama("status")
    assert tama.stderr == ""
