import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tama.app import transfer
from tama.app.ledger import Ledger
from tama.app.watcher import look
from tama.base.errors import TamaError
from tama.sim.state import HOUR

LOOKS = (("status", "--json"), ("album",), ("history",), ("config",), ("log",), ("fit", "list"))


@pytest.fixture
def exported(tama, clock, tmp_path):
    tama("new", "--name", "First")
    tama("reset", "--yes", "--name", "火火", "--species", "fox")
    clock.shift(2 * HOUR)
    tama("emit", "-", stdin='{"kind": "test_pass"}\n' * 120 + '{"kind": "commit"}')
    tama("mode", "gentle")
    tama("fit", "log", "40", "--sport", "run")
    tama("theme", "new", "mine")
    tama("theme", "use", "mine")
    clock.shift(3 * HOUR)
    tama("export", tmp_path / "pet.toml")
    return tmp_path / "pet.toml"


@pytest.fixture
def move(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv("TAMA_HOME", str(tmp_path / "new home"))


@pytest.mark.parametrize(
    "resave", [bytes, lambda raw: b"\xef\xbb\xbf" + raw.replace(b"\n", b"\r\n")]
)
def test_an_empty_home_becomes_the_same_as_the_old_one(tama, exported, move, resave):
    before = [tama(*words) for words in LOOKS]
    exported.write_bytes(resave(exported.read_bytes()))
    move()
    tama("import", exported)
    assert [tama(*words) for words in LOOKS] == before
    assert not look(Ledger()).notice


def test_a_home_with_a_pet_of_its_own_keeps_both_and_all_the_xp(tama, status, exported, move):
    move()
    tama("new", "--name", "Local", "--seed", "local")
    tama("emit", "-", stdin='{"kind": "commit"}\n' * 100)
    tama("shell", "mint")
    tama("fit", "log", "20", "--sport", "swim")
    xp = status()["xp"] + transfer.read(str(exported)).world.keeper.xp

    assert "Local is in the hall of fame" in tama("import", exported)
    assert (status()["name"], status()["xp"], status()["mode"]) == ("火火", xp, "gentle")
    assert [pet.identity.name for pet in Ledger().world.hall] == ["First", "Local"]
    assert tama("shell") == "mint\n"
    assert len(json.loads(tama("fit", "list", "--json"))) == 2
    assert any("import" in path.name for path in Path(Ledger().home.backups).iterdir())


def test_importing_an_older_self_rolls_nothing_back_and_makes_no_clone(tama, status, exported):
    tama("emit", "-", stdin='{"kind": "edit"}\n' * 500)
    before = status()
    assert "hall of fame" not in tama("import", exported)
    assert status() == before
    assert [pet.identity.name for pet in Ledger().world.hall] == ["First"]


def test_an_older_export_does_not_bring_back_a_pet_that_has_since_retired(tama, status, exported):
    tama("emit", "push")
    tama("reset", "--yes", "--name", "Third")
    assert "火火 is in the hall of fame" in tama("import", exported)
    assert status()["name"] == "Third"


def test_copies_that_have_lived_apart_add_up(tama, status, home, clock, monkeypatch, tmp_path):
    def commits(count):
        tama("emit", "-", stdin='{"kind": "commit"}\n' * count)

    tama("mode", "gentle")
    commits(38)
    tama("export", there := tmp_path / "there.toml")
    clock.shift(40 * 24 * HOUR)
    commits(30)
    monkeypatch.setenv("TAMA_HOME", str(tmp_path / "elsewhere"))
    tama("import", there)
    commits(20)
    tama("export", back := tmp_path / "back.toml")
    monkeypatch.setenv("TAMA_HOME", home.data)
    for file in back, back, there:
        tama("import", file)
        world = Ledger().world
        assert [pet.work.marks["commit"] for pet in world.everyone] == [88]
        assert world.keeper.totals["commits"] == 88
        assert [page.commits for page in world.keeper.diary] == [38, 50]


def test_an_import_names_its_overlays_and_never_shows_more(tama, home, move, tmp_path):
    tama("config", "labels", "full")
    Path(home.config, "rules.toml").write_text("[care]\nmeal_food = 50\n")
    tama("export", tmp_path / "pet.toml")
    move()
    assert "rules.toml" in tama("import", tmp_path / "pet.toml").splitlines()[0]
    assert tama("config", "labels") == "short\n"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text[: text.index("[end]")], "cut short"),
        (lambda text: text.replace("bugs = ", "bugs = 1_", 1), "edited"),
        (lambda text: text.replace("tama_export = 2", "tama_export = 3"), "newer"),
        (lambda text: "[package]", "not a tama export"),
    ],
)
def test_a_spoilt_export_is_refused_and_changes_nothing(tama, exported, move, spoil, cause):
    exported.write_text(spoil(exported.read_text("utf-8")), "utf-8")
    move()
    assert cause in tama("import", exported, code=1)
    assert not (exported.parent / "new home" / "tama.db").exists()


def test_export_replaces_its_own_earlier_file_but_no_other(tama, exported, move):
    tama("export", exported)
    move()
    assert "--yes" in tama("export", exported, code=1)


def test_export_asks_before_replacing_one_that_another_machine_has_added_to(
    tama, exported, move, home, monkeypatch
):
    move()
    tama("import", exported)
    tama("fit", "log", "25", "--sport", "swim")
    tama("export", exported)
    monkeypatch.setenv("TAMA_HOME", home.data)
    assert "--yes" in tama("export", exported, code=1)


def test_export_prints_on_request_and_replaces_only_ordinary_files(tama, exported):
    assert tama("export", "-") == exported.read_text("utf-8")
    assert "not an ordinary file" in tama("export", exported.parent, code=1)


def test_the_time_since_an_export_passes_by_its_own_rules(
    tama, status, home, clock, move, tmp_path
):
    tama("emit", "-", stdin='{"kind": "pat"}\n' * 5)
    Path(home.config, "rules.toml").write_text("[needs]\nwarn_hours = 900\nleave_hours = 1000\n")
    tama("export", tmp_path / "pet.toml")
    clock.shift(14 * 24 * HOUR)
    move()
    tama("import", tmp_path / "pet.toml")
    assert status()["state"] == "napping"


def test_an_overlay_that_does_not_fit_the_users_own_is_left_out(tama, home, move, tmp_path):
    tama("status")
    form = '[forms.newt]\nname = "Newt"\nstage = "adult"\ngrams = 20\nhint = "Wet."\n'
    form += 'grid = "GG"\npalette = { G = "#62c462" }\n'
    Path(home.config, "species.toml").write_text(form)
    Path(home.config, "rules.toml").write_text("[growth.adults]\nnewt = { web = 99 }\n")
    tama("export", tmp_path / "pet.toml")
    move()
    tama("config", "labels", "off")
    (tmp_path / "new home" / "species.toml").write_text("# mine\n")
    assert "rules.toml was left out" in tama("import", tmp_path / "pet.toml")
    assert tama("config", "labels") == "off\n"


def test_any_change_to_an_export_is_harmless_or_refused(exported):
    raw, whole = exported.read_bytes(), transfer.read(str(exported))

    @given(st.integers(0, len(raw)), st.integers(0, 200), st.binary(max_size=4))
    def spoil(start, size, insert):
        exported.write_bytes(raw[:start] + insert + raw[start + size :])
        try:
            assert transfer.read(str(exported)) == whole
        except TamaError:
            return

    spoil()


@pytest.mark.parametrize("name", ["'''''", '},{"at":1],"', "a},{", "b],", "\\u0027 火"])
def test_any_name_comes_through_the_log_of_an_export(tama, tmp_path, name):
    tama("name", name)
    tama("export", tmp_path / "pet.toml")
    assert transfer.read(str(tmp_path / "pet.toml")).log == Ledger().log()


RELEASES = sorted(Path(__file__).parents[1].glob("releases/*"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
@pytest.mark.parametrize("kind", ["save", "export"])
def test_what_a_release_wrote_opens_whole(tama, status, home, clock, release, kind):
    expected = json.loads((release / "expected.json").read_text("utf-8"))
    clock.move_to(expected["now"])
    if kind == "save":
        Path(home.data).mkdir()
        shutil.copy(release / "tama.db", home.save)
    else:
        tama("import", release / "export.toml")

    assert status() | expected["status"] == status()
    assert not tama.stderr
    app = Ledger()
    assert [pet.identity.name for pet in app.world.hall] == expected["hall"]
    assert list(app.world.keeper.album) == expected["album"]
    # The days together may earn furnishings that the release did not have.
    earned = set(app.library.book.almanac.furnishings) - set(expected["keepsakes"])
    assert sorted(app.world.keeper.keepsakes.keys() - earned) == expected["keepsakes"]
    assert {key: tama("config", key).strip() for key in expected["settings"]} == expected[
        "settings"
    ]
    assert json.loads(tama("fit", "list", "--json")) == expected["workouts"]
    assert len(app.log()) >= expected["log"]
