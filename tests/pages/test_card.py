import re
from xml.etree import ElementTree

import pytest

from tama.art.shell_colours import SHELLS
from tama.sim.state import DAY
from tama.text.spans import cells

AWKWARD = '<b>&"\x1b[31m火火'
SVG = "{http://www.w3.org/2000/svg}"
LOOKS = (
    ("card",),
    ("stats",),
    ("log",),
    ("history",),
    ("album",),
    ("recap", "week"),
    ("recap", "year"),
)


def texts(document):
    return [each.text or "" for each in ElementTree.fromstring(document).iter(f"{SVG}text")]


def test_the_card_agrees_with_the_status(keeper, prose, status):
    keeper.lives(1)
    keeper.works(20)
    text, now = prose("card", "--plain"), status()
    assert text.startswith(f"Pixel: {now['rarity']} fox, {now['form'].title()}.")
    for label in ("food", "fun"):
        assert f"{label.title()}: {now[label]}%." in text
    for stat, value in now["stats"].items():
        assert f"{stat.title()}: {value}." in text
    assert f"Lv.{now['level']}: " in text
    assert "Streak: day 2." in text
    assert "Today: calls 20, green runs 2, commits 0." in text


def test_vitality_shows_only_with_fitness_data(keeper, tama):
    assert "Vitality" not in tama("card") + tama("card", "--svg", "-")
    keeper.trains(vitality=80)
    assert "80 thriving" in tama("card")
    assert "Vitality 80 thriving" in texts(tama("card", "--svg", "-"))


def test_a_pet_that_may_leave_says_so_everywhere_and_then_how_to_recall_it(
    keeper, tama, prose, status, clock
):
    tama("mode", "classic")
    keeper.works(20)
    while not status()["warning"]:
        clock.shift(DAY)
    for text in (prose("card", "--plain"), prose("stats"), prose("card", "--svg", "-")):
        assert "tama mode gentle" in text
    tama("emit", "prompt")
    clock.shift(20 * DAY)
    assert "tama recall" in prose("card", "--plain")
    assert "in the cloud" in texts(tama("card", "--svg", "-"))


def test_an_adopted_pet_brings_its_story(keeper, tama):
    keeper.sets(story="A fox of few words.")
    assert "A fox of few words." in tama("card")


@pytest.mark.parametrize("name", [AWKWARD, "W" * 24, "火" * 12, "{name} {0}"])
@pytest.mark.parametrize("columns", [80, 40, 30])
def test_any_name_leaves_every_view_whole(keeper, tama, monkeypatch, name, columns):
    keeper.sets(name=name)
    keeper.works(20)
    tama("reset", "--yes")
    keeper.sets(name=name)
    keeper.trains()
    monkeypatch.setenv("COLUMNS", str(columns))
    assert {cells(line) for line in tama("card").splitlines()} == {min(columns, 74)}
    for words in LOOKS:
        text = tama(*words)
        assert "\x1b" not in text
        assert max(map(cells, text.splitlines())) <= columns


@pytest.mark.parametrize("command", ["card", "recap"])
def test_a_name_stays_text_in_an_svg(keeper, tama, command):
    keeper.sets(name=AWKWARD + "\uffff")
    assert any(text.endswith('<b>&"火火') for text in texts(tama(command, "--svg", "-")))


@pytest.mark.parametrize("command", ["card", "recap"])
def test_an_svg_moves_and_needs_nothing_from_outside(keeper, tama, tmp_path, command):
    keeper.works(20)
    tama("shell", "mint")
    tama(command, "--svg", tmp_path / "pet.svg")
    document = (tmp_path / "pet.svg").read_text(encoding="utf-8")
    tags = {each.tag.removeprefix(SVG) for each in ElementTree.fromstring(document).iter()}
    assert "animate" in tags
    assert not tags & {"script", "image", "style", "foreignObject"}
    assert not re.search(r"href|url\((?!#)", document)
    assert SHELLS["mint"].shade in document


@pytest.mark.parametrize("shell", SHELLS)
def test_each_shell_is_painted_with_its_own_gradient(keeper, tama, shell):
    tama("shell", shell)
    document = tama("card", "--svg", "-")
    assert sorted(re.findall(r' id="(.*?)"', document)) == sorted(
        set(re.findall(r"url\(#(.*?)\)", document))
    )


def test_an_svg_replaces_the_last_one_but_no_other_file(keeper, tama, tmp_path):
    for name in ("pet.svg", "README.md"):
        (tmp_path / name).write_text("mine")
    tama("card", "--svg", tmp_path / "pet.svg")
    assert (tmp_path / "pet.svg").read_text(encoding="utf-8").startswith("<svg")
    assert "README.md exists" in tama("card", "--svg", tmp_path / "README.md", code=1)
    assert (tmp_path / "README.md").read_text() == "mine"
    assert "nowhere" in tama("card", "--svg", tmp_path / "nowhere" / "pet.svg", code=1)


def test_a_screen_reader_gets_no_art_and_no_bars(keeper, tama):
    keeper.works(20)
    tama("reset", "--yes")
    keeper.works(20)
    keeper.trains()
    for words in LOOKS:
        assert not re.search("[\u2500-\u28ff\U0001f300-\U0001faff·]", tama(*words, "--plain"))


@pytest.mark.parametrize("story", ["", "A fox with a great deal to say for itself. " * 7])
def test_the_card_and_the_prompt_fit_a_terminal_of_24_rows(keeper, tama, monkeypatch, story):
    keeper.lives(2)
    keeper.trains()
    keeper.sets(story=story)
    assert len(tama("card").splitlines()) > 23

    monkeypatch.setenv("LINES", "24")
    card = tama("card")
    assert len(card.splitlines()) == 23
    assert all(words in card for words in ("Pixel", "Streak", "╯", story[:20] or "Today"))
