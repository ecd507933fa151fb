"""The doctor finds what is broken, and the command that it gives mends it."""

import json
import os
import shlex

import pytest

from tama import hosts
from tama.cli.main import run
from tama.install import doctor, launch
from tests.hosts.agents import AGENTS, Claude


@pytest.fixture
def diagnose(capsys):
    """The report of a doctor who finds a problem."""

    def report():
        assert run(["doctor"]) == 1
        return capsys.readouterr().out

    return report


def remedy(report):
    return shlex.split(report.partition("To mend it: tama ")[2].partition("\n")[0])


def test_it_runs_every_hosts_command_and_feeds_the_pet_nothing(tama, git, work):
    for host in hosts.NAMES:
        tama("install", host, "--yes")
    assert tama("doctor").count("hooks work (no event yet)") == len(hosts.NAMES)
    assert work() == {}


def test_it_says_when_a_host_was_last_heard_and_what_is_not_connected(tama, send, save, clock):
    save(".codex/config.toml", "")
    tama("install", "claude", "--yes")
    send("claude", Claude().stop())
    report = tama("doctor")
    assert "Claude Code: hooks work (last event 2027-01-04 09:00)" in report
    assert "Codex is not connected: tama install codex" in report


@pytest.mark.parametrize("host", [*AGENTS, "git"])
def test_a_tama_that_has_moved_is_found_out_and_repaired(
    tama, git, user, diagnose, monkeypatch, host
):
    with monkeypatch.context() as earlier:
        earlier.setattr(launch, "ROOT", str(user / "old place"))
        earlier.setattr(doctor, "PATIENCE_SECONDS", 0.2)
        tama("install", host, "--yes")
        report = diagnose()
    assert "does not reach tama" in report
    tama(*remedy(report))
    assert "hooks work" in tama("doctor")


def test_a_missing_and_a_doubled_hook_are_repaired(tama, save, user, diagnose):
    tama("install", "codex", "--yes")
    whole = json.loads((user / ".codex/hooks.json").read_text())
    hooks = whole["hooks"] | {"Stop": whole["hooks"]["Stop"] * 2, "Interrupt": []}
    path = save(".codex/hooks.json", {"hooks": hooks})
    tama(*remedy(diagnose()))
    assert json.loads(path.read_text()) == whole


def test_a_script_that_lost_its_permission_gets_it_back(tama, user, diagnose):
    tama("install", "cline-vscode", "--yes")
    script = user / "Documents/Cline/Hooks/PostToolUse"
    script.chmod(0o644)
    tama(*remedy(diagnose()))
    assert os.access(script, os.X_OK)


@pytest.mark.parametrize(
    ("host", "switch", "key"),
    [
        ("claude", {"disableAllHooks": True}, "disableAllHooks"),
        ("gemini", {"hooksConfig": {"enabled": False}}, "hooksConfig.enabled"),
    ],
)
def test_hooks_that_the_user_turned_off_are_pointed_out(tama, save, diagnose, host, switch, key):
    path = save(f".{host}/settings.json", switch)
    tama("install", host, "--yes")
    assert f"take {key} out of {path}" in diagnose()


def test_settings_that_broke_after_the_install_are_named(tama, save, diagnose):
    tama("install", "cursor", "--yes")
    path = save(".cursor/hooks.json", "{")
    assert f"{path} is not valid JSON" in diagnose()


def test_a_payload_that_a_hook_could_not_take_is_listed(tama, user):
    tama("hook", "codex", stdin="{")
    assert "codex JSONDecodeError" in tama("doctor")


def test_a_start_up_file_for_a_shell_that_is_absent_is_no_problem(tama, save, programs):
    programs()
    save(".zshrc", "")
    tama("install", "shell", "--yes")
    assert "✗" not in tama("doctor")


def test_repair_alone_connects_nothing_new(tama, save, files):
    save(".claude/settings.json", {})
    before = files()
    assert "Nothing is connected yet" in tama("install", "--repair")
    assert files() == before
