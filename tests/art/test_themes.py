import json
import os
import re
import tomllib
from html.parser import HTMLParser
from pathlib import Path

import msgspec
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tama.art.scene import ACTS, Look, Mini, Monitor, Scene
from tama.art.stage import load_stage
from tama.content import theme as themes
from tama.content.loader import shipped
from tama.content.props import Landscape, Staging, load_props
from tama.content.theme import FACES, Theme
from tama.content.theme_check import problems
from tama.content.theme_files import load_theme
from tests.hands import Hands

CAT = Look("nibble", "cat")
MANUAL = (Path(__file__).parents[2] / "docs" / "themes.md").read_text(encoding="utf-8")
BARE, COFFEE, FROG, QUIPS, RULES, _, _ = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def write(tmp_path):
    def to_file(text, name="mine.toml"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return to_file


@pytest.fixture
def mistakes(capsys, write):
    """The lines that `tama theme check` prints for a file, each without the file's name."""
    from tama.cli.main import run

    def check(text):
        path = write(text)
        assert run(["theme", "check", str(path)]) == 1
        lines = capsys.readouterr().out.splitlines()
        assert all(line.startswith(f"{path}: ") for line in lines)
        return [line.removeprefix(f"{path}: ") for line in lines]

    return check


def test_a_bare_grid_from_the_manual_acts_out_everything(tama, home, write):
    tama("theme", "use", write(BARE))
    stage = load_stage(home, Hands().look().theme)

    assert len({frozenset(stage.kit.sprites.pet(CAT, face).items()) for face in FACES}) >= 9
    for act in set(ACTS) - {"gone"}:
        themed = stage.draw(Scene(CAT, act, pace=0), 64, 16, 0)
        assert themed != load_stage(home, Theme()).draw(Scene(CAT, act, pace=0), 64, 16, 0), act


def test_a_theme_changes_only_what_it_names(tama, home, write):
    tama("theme", "use", write(COFFEE))
    theme = Hands().look().theme
    ours, usual = (load_stage(home, each) for each in (theme, Theme()))

    changed = {
        a
        for a in ACTS
        if ours.draw(Scene(CAT, a), 64, 16, 1) != usual.draw(Scene(CAT, a), 64, 16, 1)
    }
    assert changed == {"think"}
    assert (theme.caption("think").text, theme.caption("think").fg) == (
        "having a coffee",
        "#a9713f",
    )
    assert theme.caption("read", "app.ts").text == "reading app.ts"
    assert (theme.hud.hp.name, theme.hud.hp.icon, theme.hud.st.hidden) == ("Focus", "♥", True)


@pytest.mark.parametrize("name", ["tool", "plan", "compact"])
def test_work_that_has_no_act_of_its_own_can_be_given_a_caption(tama, write, name):
    tama("theme", "use", write(f'captions.{name}.text = "pottering"'))

    assert Hands().look().theme.caption(name).text == "pottering"


def test_a_caption_without_its_label_still_reads(home):
    assert Theme().caption("shell").text == "running a command"
    assert load_theme(home, "grove").caption("shell").text == "brewing"
    assert load_theme(home, "grove").caption("shell", "{x}").text == "brewing {x}"


def test_a_theme_leaves_the_pet_as_it_was(tama):
    before = json.loads(tama("status", "--json"))
    for name in ("grove", "orbit", "reef"):
        assert "no mistakes" in tama("theme", "check", name)
        tama("theme", "use", name)
        assert re.search(rf"{name} +\(in use\)", tama("theme", "list"))
    tama("theme", "reset")

    assert json.loads(tama("status", "--json")) == before
    assert Hands().look().theme == Theme()


def test_orbit_uses_every_field_and_the_manual_names_each():
    table = tomllib.loads(Path(shipped("themes", "orbit.toml")).read_text(encoding="utf-8"))
    hud = table["hud"]
    used = {
        Theme: [table],
        themes.ThemedPet: [table["pet"]],
        Staging: table["actions"].values(),
        Landscape: [table["scene"]],
        themes.Caption: table["captions"].values(),
        themes.Hud: [hud],
        themes.Bar: [hud["hp"], hud["mp"], hud["st"]],
    }
    for schema, tables in used.items():
        assert set().union(*tables) == set(schema.__struct_fields__) - {"painted"}
        assert all(re.search(rf"[`.]{field}\b", MANUAL) for field in schema.__struct_fields__)
    assert all(f"`{name}`" in MANUAL for name in (*ACTS, *FACES, *themes.CAPTIONS))


def test_check_names_every_mistake_with_its_key_and_row(mistakes):
    found = mistakes("""
        descripton = "oops"
        [pet]
        sprite = '''
            BBBB
            BBB
            BBBB
            BZBB
            BBBBB
        '''
        [palette]
        A = "reddish"
        [eyes]
        hapy = "kk"
        [props]
        mug = ["BB", "B?"]
        [actions]
        raed = { prop = "book" }
        edit = { prop = "mugg", efect = "confetti" }
        [scene]
        obstacles = ["palm"]
        [captions]
        read = { text = "reading {file}", color = "good" }
        [hud]
        marks = "火火"
        hp = { hidden = "yes", colour = "#12" }
    """)
    assert sorted(found) == [
        "actions.edit.efect: unknown key; did you mean effect?",
        'actions.edit.prop: nothing is called "mugg"; did you mean mug?',
        'actions.raed: nothing is called "raed"; did you mean read?',
        "captions.read.color: unknown key; did you mean colour?",
        "captions.read.text: the only placeholder is {label}",
        "descripton: unknown key; did you mean description?",
        'eyes.hapy: nothing is called "hapy"; did you mean happy?',
        'hud.hp.colour: "#12" is not a colour like #ff8800',
        "hud.hp.hidden: Expected `bool`, got `str`",
        "hud.marks: give two narrow characters: full, then empty",
        'palette.A: "reddish" is not a colour like #ff8800',
        "pet.sprite: row 2 is 3 wide, not 4",
        'pet.sprite: row 4 has "Z", which the palette lacks',
        "pet.sprite: row 5 is 5 wide, not 4",
        'props.mug[2]: row 1 has "?", which the palette lacks',
        "props.palm: too large for obstacles; the largest is 10×5",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('pet.sprite = """' + ("B" * 300 + "\n") * 300 + '"""', "the grid is 300×300"),
        ('pet.sprite = "xxxx"', "pet.sprite: draw the body in upper-case"),
        ('pet.sprite = "@@@@"', "pet.sprite: draw the body in upper-case"),
        ("", "the theme changes nothing"),
        ("props.mug = []", "props.mug[1]: the grid has no pixels"),
        ("props.mug = " + str(["B"] * 9), "props.mug: too many; the most is 8"),
        ('props.heart = "' + "P" * 20 + '"', "props.heart: too large for effect"),
        ('scene.obstacles = ["rock", "log", "rock"]', "scene.obstacles: too many; the most is 2"),
        ('scene.plants = [""]', 'scene.plants: nothing is called ""'),
        ('captions.read.text = "a\\nb"', "captions.read.text: keep it to one line"),
        ('hud.mp.name = "火火火火火火火"', "hud.mp.name: keep it to one line of 12 columns"),
    ],
    ids=lambda value: value[:24],
)
def test_a_theme_past_a_limit_is_refused_and_never_worn(tama, mistakes, write, text, message):
    assert message in mistakes(text)[0]
    assert message in tama("theme", "use", write(text), code=1)
    assert Hands().settings.theme == ""


def test_a_theme_saved_on_windows_is_the_same_theme(tama, home, write):
    text = Path(shipped("themes", "orbit.toml")).read_text(encoding="utf-8")
    tama("theme", "use", write("\ufeff" + text.replace("\n", "\r\n"), "Moon.TOML"))
    assert Hands().look().theme == load_theme(home, "orbit")


def test_an_open_view_follows_each_save_and_keeps_the_last_good_theme(tama, home):
    tama("theme", "new", "blob")
    tama("theme", "use", "blob")
    path, ledger = Path(home.themes, "blob.toml"), Hands()

    path.write_text(COFFEE)
    assert ledger.look().theme.hud.hp.name == "Focus"

    path.write_text(COFFEE.replace("BnnnB.B", "BnnnB"))
    assert ledger.look().theme.hud.hp.name == "Focus"
    assert "props.mug: row 4 is 5 wide" in ledger.look().notice


def test_no_command_writes_over_the_users_work_unasked(tama, home, write):
    tama("theme", "new", "mine", "--from", "reef")
    own, other = Path(home.themes, "mine.toml"), write(BARE)

    assert "there already" in tama("theme", "new", "mine", code=1)
    assert "--yes" in tama("theme", "use", other, code=1)
    assert "not a web page" in tama("theme", "preview", "mine", "--out", own, code=1)
    assert "letters, digits" in tama("theme", "new", "../mine", code=1)
    assert load_theme(home, "mine") == load_theme(home, "reef")

    tama("theme", "use", other, "--yes")
    assert own.read_text() == BARE


def test_a_mistyped_name_gets_a_suggestion(tama):
    assert "did you mean orbit?" in tama("theme", "use", "orbt", code=1)
    assert "No theme is in use" in tama("theme", "check", code=1)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data + "\n"


def test_the_preview_shows_everything_and_keeps_hostile_text_as_text(tama, write, tmp_path):
    nasty = r"<img src=x>\u001b[31m&\u0007"
    path = write(f"""
        description = "<script>alert(1)</script>"
        captions.read.text = "{nasty} {{label}}"
        hud.hp.name = "</pre><b>"
        props."<i>" = "B"
    """)
    tama("theme", "preview", path, "--out", tmp_path / "page.html", "--no-open")
    html = (tmp_path / "page.html").read_text(encoding="utf-8")
    page = Page(html)

    assert "animate" in page.tags
    assert not page.tags & {"script", "img", "b", "i", "link"}
    assert all(link.startswith("#") for link in page.links)
    assert "\x1b" not in html
    lines = {line.strip() for line in page.text.splitlines()}
    assert lines >= {*ACTS, *FACES, "book", "<i>", "<img src=x>& app.ts", "</pre><b>", "/compact"}


def grids(width, height):
    row = st.integers(1, width).map(lambda n: st.text("Bb.", min_size=n, max_size=n))
    rows = row.flatmap(lambda each: st.lists(each, min_size=1, max_size=height))
    return rows.map(lambda drawn: "\n".join(["B" * len(drawn[0]), *drawn[1:]]))


@given(
    sprite=grids(24, 16), prop=st.lists(grids(10, 2), min_size=1, max_size=3), bare=st.booleans()
)
def test_any_theme_that_passes_the_check_can_be_drawn(home, sprite, prop, bare):
    props = load_props(home)
    actions = {act: {"prop": "", "effect": ""} for act in ACTS if bare}
    table = {
        "pet": {"sprite": sprite},
        "props": dict.fromkeys(props.props, prop),
        "actions": actions,
    }
    theme = msgspec.convert(table, Theme)
    assume(not list(problems(theme, props)))
    stage = load_stage(home, theme)
    for turn, act in enumerate(ACTS):
        monitor = Monitor("mono", "healthy", 60)
        shown = Scene(CAT, act, bugs=2, calling=True, minis=(Mini(0),), monitor=monitor)
        assert stage.draw(shown, 80, 16, turn % 25 / 10)


def test_the_overlays_in_the_manual_work(tama, home):
    os.makedirs(home.config)
    for name, text in (("species", FROG), ("quips", QUIPS), ("rules", RULES)):
        Path(home.config, f"{name}.toml").write_text(text, encoding="utf-8")

    tama("reset", "--species", "frog", "--personality", "earnest", "--yes")
    for _ in range(5):
        tama("pat")

    assert json.loads(tama("status", "--json"))["species"] == "frog"
    frog = load_stage(home, Theme()).draw(Scene(Look("nibble", "frog")), 40, 16, 0)
    assert "#62c462" in {ink for ink, _ in frog.values()}
    assert Hands().rules.body.food_minutes == 480
    assert Hands().library.quips["fed"]["earnest"] == ["Ribbit! That makes {weight} g of frog."]
