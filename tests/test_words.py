"""The shipped quips and languages are complete."""

import re
from pathlib import Path

import pytest

from tama.content.language import Language, languages, load_quips, use_language
from tama.root import ROOT
from tama.sim.identity import PERSONALITIES
from tama.view.director import ACT_OF, NUDGES
from tests.story import library


def shipped_languages():
    return [path.stem for path in Path(ROOT, "data", "languages").glob("*.toml")]


def occasions_in_the_rules():
    source = "".join(path.read_text("utf-8") for path in Path(ROOT, "tama", "sim").glob("*.py"))
    told = (re.findall(r'(?<![=\w] )"(\w+)"', args) for args in re.findall(r"tell\((.*)\)", source))
    return {name for names in told for name in names} | {*ACT_OF, *NUDGES}


def test_every_occasion_has_five_lines_in_each_personality(home):
    quips = load_quips(home, Language())
    traits = {f"trait_{trait}" for trait in library().book.rules.identity.traits}
    assert occasions_in_the_rules() | traits <= set(quips)
    for occasion, pools in quips.items():
        assert min(len(set(pools[who])) for who in PERSONALITIES) >= 5, occasion


@pytest.mark.parametrize("code", shipped_languages())
def test_a_shipped_language_has_quips_of_its_own_for_every_occasion(home, code):
    own = use_language(home, code).quips
    assert set(own) == set(library().quips)
    assert all(len(set(pools[who])) >= 5 for pools in own.values() for who in PERSONALITIES)


def test_a_language_is_one_file_and_what_it_lacks_stays_english(tama, home, monkeypatch):
    folder = Path(home.config, "languages")
    folder.mkdir(parents=True)
    (folder / "nl.toml").write_text('name = "Nederlands"\n[texts]\n"food" = "eten"\n')
    assert "nl" in languages(home)
    monkeypatch.setenv("LANG", "nl_BE.UTF-8")
    assert "eten ♥♥♥♥  fun" in tama("status")
    tama("config", "language", "en")
    assert "food" in tama("status")
