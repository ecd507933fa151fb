"""Connections that have grown old or broken are renewed by the next command, or pointed out."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tama import hosts
from tama.install import calls, launch
from tama.root import ROOT
from tests.hosts.agents import AGENTS

FILES = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}


@pytest.fixture
def connected_by_1_0_0(tama, save, home):
    """The files as the first release wrote them, with this machine's paths put in."""
    tama("name", "Pixel")
    packages = f"{ROOT} {Path(msgspec.__file__).parents[1]}"
    places = {"PYTHON": launch.python(), "ROOT": ROOT, "HOME": home.data, "PACKAGES": packages}
    paths = {}
    for host, name in FILES.items():
        text = Path(ROOT, "tests/releases/1.0.0", f"{host}.json").read_text()
        for mark, place in places.items():
            text = text.replace(f"@{mark}@", place)
        paths[host] = save(name, text)
    records = [
        {"site": {"host": host, "path": str(path)}, "originals": {str(path): ""}}
        for host, path in paths.items()
    ]
    Path(home.folder(home.hosts), "installed.json").write_text(json.dumps(records))
    return paths


def edit_through(host, path):
    line = json.loads(path.read_text())["hooks"]["PostToolUse"][0]["hooks"][0]["command"]
    subprocess.run(line, shell=True, input=json.dumps(AGENTS[host]().edited("cart.py")), text=True)


def status_line(path):
    line = json.loads(path.read_text())["statusLine"]["command"]
    return subprocess.check_output(line, shell=True, input="{}", text=True).splitlines()


def test_the_first_releases_hooks_run_on_and_all_but_codexs_are_renewed(
    tama, work, connected_by_1_0_0
):
    claude, codex = connected_by_1_0_0.values()
    trusted = codex.read_bytes()
    for turn in 1, 2:
        for host, path in connected_by_1_0_0.items():
            edit_through(host, path)
        own, pet = status_line(claude)
        assert (own, "Pixel" in pet, work()["edits"]) == ("it's mine", True, 2 * turn)
        assert ("Claude Code: tama's hooks were brought up to date" in tama.stderr) == (turn == 1)
    assert "refreshInterval" not in claude.read_text()
    assert codex.read_bytes() == trusted
    assert "Not fed" not in tama("status")
    assert "✗" not in tama("doctor")
    tama("install", "codex", "--repair")
    assert json.loads(codex.read_text())["hooks"]["SessionEnd"][0]["hooks"][0]["timeout"] == 3


def test_an_installed_hook_names_no_version_of_python(tama, user, work, monkeypatch):
    minor = f"python3.{sys.version_info.minor}"
    shutil.copytree(Path(ROOT, "hooks"), user / "env/libexec/tama/hooks")
    monkeypatch.setattr(launch, "ROOT", str(user / f"env/lib/{minor}/site-packages/tama"))
    for host in set(hosts.NAMES) - {"git"}:
        assert f"{minor}/site-packages" not in tama("install", host, "--print"), host
    tama("install", "claude", "--yes")
    path = user / FILES["claude"]
    edit_through("claude", path)
    assert ("hatching" in status_line(path)[0], work()["edits"]) == (True, 1)


def test_after_a_move_hooks_are_mended_and_every_view_says_that_codex_has_yet_to_trust_them(
    tama, user, work, monkeypatch
):
    with monkeypatch.context() as earlier:
        earlier.setattr(
            launch, "ROOT", str(shutil.copytree(f"{ROOT}/hooks", user / "old/hooks").parent)
        )
        for host, name in FILES.items():
            tama("install", host, "--yes")
            edit_through(host, user / name)
        assert work()["edits"] == 2
    shutil.rmtree(user / "old")
    assert "Not fed by Codex: tama doctor" in tama("status")
    assert "review them in /hooks" in tama.stderr
    assert "Not fed by Codex: tama doctor" in tama("band", "--once")
    for host, name in FILES.items():
        edit_through(host, user / name)
    assert work()["edits"] == 4
    assert "Not fed" not in tama("status")


@pytest.mark.parametrize("settings", ["{", "{}"], ids=["damaged", "written afresh"])
def test_settings_that_lose_the_hooks_are_pointed_out_and_left_alone(tama, save, settings):
    tama("install", "claude", "--yes")
    path = save(FILES["claude"], settings)
    assert "Not fed by Claude Code" in tama("status")
    assert path.read_text() == settings
    save(FILES["claude"], "{}")
    tama("uninstall", "claude")
    assert "Not fed" not in tama("status")


def test_a_hook_that_the_user_took_out_stays_out(tama, save, user):
    tama("install", "claude", "--yes")
    settings = json.loads((user / FILES["claude"]).read_text())
    del settings["hooks"]["PreToolUse"]
    path = save(FILES["claude"], settings)
    tama("status")
    assert json.loads(path.read_text()) == settings


def test_hooks_that_were_given_to_another_pet_are_not_taken_back(tama, user, home, monkeypatch):
    tama("install", "claude", "--yes")
    with monkeypatch.context() as other:
        other.setenv("TAMA_HOME", str(user / "other"))
        tama("install", "claude", "--yes")
    Path(home.hosts, "looked.json").unlink()  # As after an upgrade.
    tama("status")
    assert home.data + " " not in (user / FILES["claude"]).read_text()


@pytest.mark.parametrize("host", FILES)
@pytest.mark.parametrize("on_path", [False, True])
def test_of_two_copies_the_one_on_the_path_takes_the_hooks(
    tama, user, home, monkeypatch, on_path, host
):
    (checkout := user / "python").symlink_to(sys.executable)
    with monkeypatch.context() as other:
        other.setattr(launch, "python", lambda: str(checkout))
        tama("install", host, "--yes")
    Path(home.hosts, "looked.json").unlink()  # Each copy takes its own look.
    monkeypatch.setattr(launch, "is_on_path", lambda: on_path)
    assert "Not fed" not in tama("status")
    assert (str(checkout) in (user / FILES[host]).read_text()) != on_path


@given(
    st.sampled_from(["sh", "powershell", "either"]),
    st.lists(st.text("ab '\"‘$;#>&(é\\\n", max_size=8).map("/{}".format), min_size=4, max_size=4),
)
def test_a_command_is_read_back_as_it_was_written(shell, paths):
    words = [paths[0], "-I", "-S", *paths[1:]]
    assert calls.words_in(launch.quiet(shell, words)) == words


def test_hooks_that_another_tool_wrote_over_are_missed_though_the_status_line_stays(
    tama, save, send, user
):
    tama("install", "claude", "--yes")
    send("claude", AGENTS["claude"]().edited("cart.py"))
    save(FILES["claude"], json.loads((user / FILES["claude"]).read_text()) | {"hooks": {}})
    assert "Not fed by Claude Code" in tama("status")
    tama("install", "claude", "--repair")
    assert "Not fed" not in tama("status")
