"""Putting the pet into Claude Code's status line, and taking it out."""

import json
import subprocess

import pytest

from tama.install import launch

OWN_LINE = {
    "type": "command",
    "command": """echo "it's $(wc -c | tr -d ' ')" # mine""",
    "padding": 2,
}


def shown(path):
    command = json.loads(path.read_text())["statusLine"]["command"]
    done = subprocess.run(["sh", "-c", command], input="{}\n", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


@pytest.mark.parametrize("more", [{}, {"refreshInterval": 3}, {"refreshInterval": 60}])
def test_the_users_own_line_runs_above_the_pet_and_comes_back_exactly(tama, save, more):
    path = save(".claude/settings.json", {"statusLine": OWN_LINE | more})
    before = path.read_bytes()
    tama("name", "Pixel")
    tama("statusline", "on")
    assert "Nothing to change" in tama("statusline", "on")
    own, pet = shown(path)
    assert (own, "Pixel" in pet) == ("it's 3", True)
    tama("statusline", "off")
    assert path.read_bytes() == before


def test_the_users_own_line_outlives_tama_and_its_data(tama, save, user, monkeypatch):
    path = save(".claude/settings.json", {"statusLine": OWN_LINE})
    monkeypatch.setattr(launch, "ROOT", str(user / "deleted"))
    tama("statusline", "on")
    assert shown(path) == ["it's 3"]
    monkeypatch.setenv("TAMA_HOME", str(user / "another"))
    tama("statusline", "off")
    assert json.loads(path.read_text()) == {"statusLine": OWN_LINE}


def test_install_turns_it_on_and_off_lasts_through_a_repair(tama, user):
    path = user / ".claude/settings.json"
    tama("install", "claude", "--yes")
    assert set(json.loads(path.read_text())) == {"hooks", "statusLine"}
    tama("statusline", "off")
    tama("install", "claude", "--repair")
    assert set(json.loads(path.read_text())) == {"hooks"}


def test_a_line_that_the_user_set_afterwards_is_not_removed(tama, save, user):
    tama("install", "claude", "--yes")
    settings = json.loads((user / ".claude/settings.json").read_text())
    path = save(".claude/settings.json", settings | {"statusLine": OWN_LINE})
    tama("uninstall")
    assert json.loads(path.read_text()) == {"statusLine": OWN_LINE}


def test_the_users_command_gets_no_timer_that_it_did_not_have(tama, save):
    path = save(".claude/settings.json", {"statusLine": OWN_LINE})
    tama("statusline", "on")
    assert "refreshInterval" not in path.read_text()


def test_the_line_ends_though_its_input_is_never_closed(tama, save):
    path = save(".claude/settings.json", {"statusLine": OWN_LINE})
    tama("name", "Pixel")
    tama("statusline", "on")
    command = ["sh", "-c", json.loads(path.read_text())["statusLine"]["command"]]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as line:
        line.stdin.write(b"{}")
        assert line.wait(timeout=20) == 0
        own, pet = line.stdout.read().decode().splitlines()
    assert (own, "Pixel" in pet) == ("it's 3", True)
