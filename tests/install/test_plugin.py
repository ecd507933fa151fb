"""`tama install claude` brings the plugin along, and `uninstall` takes only that away."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tama.install import disturbance, plugin
from tama.root import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in client is a shell script")

THEIRS = {"enabledPlugins": {"tama@tama": True, "lint@work": True}}


@pytest.fixture
def client(tmp_path, monkeypatch):
    def of_version(version):
        path = tmp_path / version / "claude"
        path.parent.mkdir()
        path.write_text(f"#!/bin/sh\necho '{version} (Claude Code)'\n")
        path.chmod(0o755)
        monkeypatch.setenv("PATH", f"{path.parent}{os.pathsep}{os.environ['PATH']}")

    of_version("2.1.358")
    return of_version


@pytest.fixture
def copy(user, client):
    return user / ".claude" / "skills" / "tama"


@pytest.fixture
def from_marketplace(save):
    save(".claude/plugins/installed_plugins.json", {"plugins": {"tama@tama": [{}]}})
    return save(".claude/settings.json", THEIRS)


def test_it_comes_and_goes_without_a_trace(tama, copy, files, save, home):
    before = files()
    assert "above the prompt" in tama("install", "claude", "--yes")
    mod = Path("hooks", "register.js")
    assert (copy / mod).read_bytes() == Path(ROOT, "hooks", "plugin", mod).read_bytes()
    assert json.loads((copy / "installed.json").read_text())["variables"] == {
        "TAMA_HOME": home.data
    }
    assert "nothing to change" in tama("install", "claude", "--yes")
    assert "the plugin is enabled" in tama("doctor")

    save(copy / ".claude-plugin/types/claude-code/index.d.ts", "// Written by Claude Code.")
    tama("uninstall")
    assert files() == before


def test_a_file_that_the_user_added_stays(tama, copy, save):
    tama("install", "claude", "--yes")
    notes = save(copy / "notes.md", "mine")
    tama("uninstall", "claude")
    assert list(copy.rglob("*")) == [notes]


def test_a_skill_of_the_same_name_is_left_alone(tama, copy, save, from_marketplace):
    skill = save(copy / "SKILL.md", "mine")
    assert "left alone" in tama("install", "claude", "--yes")
    assert list(copy.iterdir()) == [skill]
    assert json.loads(from_marketplace.read_text())["enabledPlugins"] == THEIRS["enabledPlugins"]


def test_a_client_without_mods_gets_the_hooks_alone_until_it_is_updated(tama, copy, client):
    client("2.1.99")
    assert "update Claude Code" in tama("install", "claude", "--yes")
    assert not copy.exists()
    client("3.0.0")
    assert "prompt: tama install claude" in tama("doctor")


def test_an_old_client_gets_no_event_that_it_would_warn_of(tama, user, client):
    for version, knows in ("2.1.333", False), ("2.1.359", True):
        client(version)
        tama("install", "claude", "--yes")
        assert ("Interrupt" in (user / ".claude/settings.json").read_text()) == knows


def test_the_users_own_plugin_is_taken_over_and_given_back(tama, copy, from_marketplace):
    tama("install", "claude", "--yes")
    settings = json.loads(from_marketplace.read_text())
    assert settings["enabledPlugins"] == {"tama@skills-dir": True, "lint@work": True}

    from_marketplace.write_text(json.dumps(settings | {"model": "opus"}))
    assert "claude plugin uninstall tama@tama" in tama("uninstall", "claude")
    assert json.loads(from_marketplace.read_text()) == THEIRS | {"model": "opus"}


def test_a_plugin_that_the_user_turned_off_stays_off(tama, copy, save):
    save(".claude/settings.json", {"enabledPlugins": {"tama@tama": False}})
    tama("install", "claude", "--yes")
    assert "turned off" in tama("doctor")


def test_the_status_lines_switch_leaves_it_be(tama, copy):
    tama("statusline", "on")
    assert not copy.exists()
    tama("install", "claude", "--yes")
    tama("statusline", "off")
    assert (copy / "installed.json").exists()


def test_the_first_command_after_an_upgrade_renews_it(tama, copy, tmp_path, monkeypatch):
    tama("install", "claude", "--yes")
    newer = Path(shutil.copytree(plugin._SOURCE, tmp_path / "newer"))
    (newer / "hooks" / "register.js").write_text("// newer")
    (newer / "hooks" / "sheet.js").unlink()
    monkeypatch.setattr(plugin, "_SOURCE", newer)
    monkeypatch.setattr(disturbance, "_this_copy", lambda: "newer")
    tama("status")
    assert (copy / "hooks" / "register.js").read_text() == "// newer"
    assert not (copy / "hooks" / "sheet.js").exists()


def test_doctor_finds_a_missing_file_and_repair_brings_it_back(tama, copy):
    tama("install", "claude", "--yes")
    (copy / "hooks" / "draw.js").unlink()
    tama("doctor", code=1)
    tama("install", "claude", "--repair")
    assert (copy / "hooks" / "draw.js").exists()
