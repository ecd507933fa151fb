"""The shipped quips and languages are complete."""

import re
from pathlib import Path

import pytest

from scripts.texts import every_text
from tama.content.language import Language, languages, load_language, load_quips, placeholders
from tama.occasions import TALES, Occasion
from tama.root import ROOT
from tama.sim.identity import PERSONALITIES
from tests.story import library


def shipped_languages():
    return [path.stem for path in Path(ROOT, "data", "languages").glob("*.toml")]


def blanks(text):
    """Ours are in braces, and argparse's start with a percent sign."""
    return placeholders(text) | set(re.findall(r"%(?:\(\w+\))?[sr]", text))


def too_few(quips):
    return [
        (topic, who)
        for topic, pools in quips.items()
        for who in PERSONALITIES
        if len(set(pools[who])) < (1 if topic.startswith("keepsake ") else 5)
    ]


def test_every_occasion_has_five_lines_in_each_personality(home):
    quips = load_quips(home, Language())
    traits = {f"trait_{trait}" for trait in library().book.rules.identity.traits}
    assert set(Occasion) | traits <= {*quips, *TALES, "talk"}
    assert set(TALES) - {"home", "postscript"} <= set(library().atlas().tales)
    assert too_few(quips) == []


@pytest.mark.parametrize("code", shipped_languages())
def test_a_shipped_language_has_quips_of_its_own_for_every_occasion(home, code):
    own = load_language(home, code).quips
    assert set(own) == set(library().quips)
    assert too_few(own) == []


@pytest.mark.parametrize("code", shipped_languages())
def test_a_shipped_language_has_every_text_with_its_placeholders_and_no_other(home, code):
    english, texts = every_text(home), load_language(home, code).texts
    assert sorted(english.keys() - texts.keys()) == [], f"run: python -m scripts.texts {code}"
    assert sorted(texts.keys() - english.keys()) == []
    assert [key for key, text in texts.items() if blanks(text) != blanks(key)] == []


def test_a_language_is_one_file_and_what_it_lacks_stays_english(tama, home, monkeypatch):
    folder = Path(home.config, "languages")
    folder.mkdir(parents=True)
    (folder / "nl.toml").write_text('name = "Nederlands"\n[texts]\n"food" = "eten"\n')
    assert "nl" in languages(home)
    monkeypatch.setenv("LANG", "nl_BE.UTF-8")
    assert "eten ♥♥♥♥  fun" in tama("status")
    tama("config", "language", "en")
    assert "food" in tama("status")
