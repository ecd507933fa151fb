"""Connecting the hosts that load JavaScript, and the pet's line in them and in Qwen Code."""

import json

import pytest

from tama.install import launch

SCREEN = ".config/opencode/tui.json"
OWN_SCREEN = '{\r\n\t// Mine\r\n\t"theme": "nord",\r\n\t"plugin": [["./mine.js", {}]]\r\n}\r\n'


@pytest.mark.parametrize("host", ["pi", "opencode"])
def test_coming_and_going_leaves_the_users_files_as_they_were(tama, save, files, host):
    save(SCREEN, OWN_SCREEN)
    save(".pi/agent/extensions/mine.js", "export default () => {}\n")
    before = files()
    tama("install", host, "--yes")
    once = files()
    tama("install", host, "--yes")
    assert before != once == files()
    tama("uninstall", host, "--yes")
    assert files() == before


def test_a_plugin_that_was_listed_meanwhile_stays(tama, user):
    tama("install", "opencode", "--yes")
    screen = json.loads((user / SCREEN).read_text())
    (user / SCREEN).write_text(json.dumps({"plugin": [*screen["plugin"], "theirs"]}))
    tama("uninstall", "--yes")
    assert json.loads((user / SCREEN).read_text()) == {"plugin": ["theirs"]}


def test_a_file_of_the_users_with_the_same_name_is_left_alone(tama, save, user):
    save(".pi/agent/extensions/tama.js", "// Mine\n")
    assert "a file of your own" in tama("install", "pi", "--yes") + tama.stderr
    assert (user / ".pi/agent/extensions/tama.js").read_text() == "// Mine\n"


@pytest.mark.parametrize("host", ["pi", "opencode"])
def test_after_a_move_the_connection_is_mended(tama, user, files, monkeypatch, host):
    with monkeypatch.context() as earlier:
        earlier.setattr(launch, "ROOT", str(user / "old place"))
        tama("install", host, "--yes")
    tama("install", "--repair", "--yes")
    assert "old" not in str(files().values()).replace("folder", "")
    assert "hooks work" in tama("doctor")


@pytest.mark.parametrize("host", ["pi", "opencode", "qwen"])
def test_the_line_is_switched_off_and_on_and_the_hooks_stay(tama, files, host):
    tama("install", host, "--yes")
    whole = files()
    tama("statusline", "off")
    assert "statusline.py" not in str(files())
    assert "hooks work" in tama("doctor")
    tama("statusline", "on")
    assert {name: files()[name] for name in whole} == whole


def test_a_status_line_that_the_user_picked_in_qwen_stays(tama, save, user):
    picked = {"statusLine": {"type": "preset", "items": ["model"]}}
    save(".qwen/settings.json", {"ui": picked})
    tama("install", "qwen", "--yes")
    settings = json.loads((user / ".qwen/settings.json").read_text())
    assert settings["ui"] == picked
    assert "PostToolUse" in settings["hooks"]
