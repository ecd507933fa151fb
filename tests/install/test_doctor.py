"""The doctor finds what is broken, and the command that it gives mends it."""

import json
import os
import shlex
import sqlite3
from contextlib import closing

import pytest

from tama import hosts
from tama.cli.main import run
from tama.install import caveats, doctor, launch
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
    report = tama("doctor")
    assert ("! Codex" in report, "! Gemini CLI" in report) == (True, True)  # Nothing is trusted.
    assert report.count("✓") == 1 + len(hosts.NAMES) - 2  # The first is the save.
    assert work() == {}


def test_it_says_when_a_host_was_last_heard_and_what_is_not_connected(tama, send, save, clock):
    save(".codex/config.toml", "")
    tama("install", "claude", "--yes")
    send("claude", Claude().stop())
    report = tama("doctor")
    assert "Claude Code: hooks work (last event 2027-01-04 09:00)" in report
    assert "Codex is not connected: tama install codex" in report


@pytest.mark.parametrize("host", AGENTS)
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
    assert "✗" not in tama("doctor")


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
        ("gemini", {"hooksConfig": {"disabled": ["lint", "tama"]}}, "hooksConfig.disabled"),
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
    assert "codex ValueError" in tama("doctor")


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


def test_codex_with_its_hooks_feature_off_is_a_problem(tama, save, diagnose):
    tama("install", "codex", "--yes")
    path = save(".codex/config.toml", "\ufeff[features]\r\nhooks = false\r\n")
    assert f"take features.hooks out of {path}" in diagnose()


def test_codex_is_green_only_while_it_trusts_the_hook_as_it_stands(tama, save, user, diagnose):
    tama("install", "codex", "--yes")
    path = user / ".codex/hooks.json"
    entry = json.loads(path.read_text())["hooks"]["PostToolUse"][0]["hooks"][0]
    state = f'[hooks.state."{path}:post_tool_use:0:0"]\n'
    save(".codex/config.toml", f'{state}trusted_hash = "sha256:of an earlier hook"')
    assert "! Codex" in tama("doctor")
    save(".codex/config.toml", f'{state}trusted_hash = "{caveats._as_codex_hashes(entry)}"')
    assert "✓ Codex" in tama("doctor")
    save(".codex/config.toml", f"{state}enabled = false")
    assert "turned off in Codex's /hooks" in diagnose()


def test_gemini_is_green_only_in_a_trusted_folder_and_outside_its_sandbox(
    tama, save, user, diagnose, monkeypatch
):
    tama("install", "gemini", "--yes")
    rules = {str(user / "code/shop"): "TRUST_PARENT", str(user / "code/strange"): "DO_NOT_TRUST"}
    save(".gemini/trustedFolders.json", rules)
    for folder, mark in ("code/strange", "!"), ("code-old", "!"), ("code/blog", "✓"):
        monkeypatch.chdir(save(f"{folder}/file", "").parent)
        assert f"{mark} Gemini CLI" in tama("doctor")
    monkeypatch.setenv("GEMINI_SANDBOX", "sandbox-exec")
    assert "sandbox is on" in diagnose()


def test_a_projects_own_status_line_is_said_to_hide_the_pet(tama, save, diagnose, monkeypatch):
    tama("install", "claude", "--yes")
    path = save("shop/.claude/settings.json", {"statusLine": {"command": "date"}})
    assert "✗" not in tama("doctor")
    monkeypatch.chdir("shop")
    assert f"{path} hides the pet" in diagnose()


def test_a_save_that_takes_no_event_is_not_green(tama, user, home, diagnose):
    tama("install", "cursor", "--yes")
    with closing(sqlite3.connect(home.save, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "The hook cannot write to the save: database is locked" in diagnose()
    tama("config", "enabled", "false")
    assert "switched off" in diagnose()


def test_settings_that_cannot_be_read_are_not_called_unconnected(save, diagnose):
    path = save(".claude/settings.json", '{"model": "opus",}')
    report = diagnose()
    assert (f"{path} is not valid JSON" in report, "Code is not connected" in report) == (
        True,
        False,
    )


def test_two_profiles_can_be_told_apart(tama, user, monkeypatch):
    tama("install", "claude", "--yes")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(user / "work"))
    tama("install", "claude", "--yes")
    report = tama("doctor")
    assert "✓ Claude Code: hooks work" in report
    assert "✓ Claude Code (~/work/settings.json): hooks work" in report
