"""Connecting and disconnecting, and what that does to the user's own files."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tama import hosts
from tama.app.ledger import Ledger
from tama.install import launch
from tests.hosts.agents import AGENTS, MENDED, mending_a_test

THEIRS = {"type": "command", "command": "notify-send 'Fertig, Jürgen'"}
GROUP = {"matcher": "Bash", "hooks": [THEIRS]}
SCRIPT = "#!/bin/sh\necho mine\n"
OWN_FILES = {
    "claude": (".claude/settings.json", {"model": "opus", "hooks": {"Stop": [GROUP]}}),
    "codex": (".codex/hooks.json", {"hooks": {"Stop": [GROUP], "Unhooked": []}}),
    "gemini": (".gemini/settings.json", {"hooks": {"AfterTool": [GROUP]}, "ui": {}}),
    "qwen": (".qwen/settings.json", {"hooks": {"Stop": [GROUP]}, "ui": {"theme": "Ayu"}}),
    "cursor": (".cursor/hooks.json", {"version": 1, "hooks": {"stop": [THEIRS]}}),
    "copilot": (".copilot/hooks/tama.json", {"version": 1, "hooks": {"agentStop": [THEIRS]}}),
    "cline": (".cline/hooks/PostToolUse", SCRIPT),
    "cline-vscode": ("Documents/Cline/Hooks/PreCompact", SCRIPT),
}
WITH_SETTINGS = [host for host, (name, _) in OWN_FILES.items() if name.endswith(".json")]


def installed(host):
    """The command that the host would run for each of tama's entries."""
    place = Path(hosts.module(host).HOST.hooks_path())
    if place.is_dir():
        return [[path] for path in place.iterdir() if "hook.py" in path.read_text()]
    groups = [each for event in json.loads(place.read_text())["hooks"].values() for each in event]
    entries = [entry for group in groups for entry in group.get("hooks", [group])]
    lines = [entry.get("command") or entry["bash"] for entry in entries]
    return [["sh", "-c", line] for line in lines if "hook.py" in line]


def fire(command, payload):
    """Run a hook as its host does, and return its answer."""
    done = subprocess.run(command, input=json.dumps(payload), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.mark.parametrize("host", AGENTS)
def test_the_installed_hook_feeds_the_pet_from_folders_with_any_name(
    tama, work, user, monkeypatch, host
):
    awkward = user / """Jo's "own" $HOME `id` 家 & co"""
    awkward.mkdir()
    monkeypatch.setenv("HOME", str(awkward))
    monkeypatch.delenv("TAMA_HOME")
    tama("install", host, "--yes")
    for payload in mending_a_test(AGENTS[host]()):
        assert fire(installed(host)[0], payload) == hosts.module(host).HOST.answer
    assert work() == MENDED
    tama("uninstall", "--purge", "--yes")
    assert not [path for path in awkward.rglob("*") if path.is_file()]


@pytest.mark.parametrize("host", AGENTS)
def test_with_tama_deleted_the_host_is_still_answered_and_sees_no_error(
    tama, user, monkeypatch, host
):
    monkeypatch.setattr(launch, "ROOT", str(user / "deleted"))
    tama("install", host, "--yes")
    assert {fire(command, {}) for command in installed(host)} == {hosts.module(host).HOST.answer}


@pytest.mark.parametrize("host", AGENTS)
def test_three_installs_leave_one_entry_for_each_event(tama, save, files, host):
    save(*OWN_FILES[host])
    tama("install", host, "--yes")
    once = files()
    for _ in range(2):
        assert "Already connected" in tama("install", host, "--yes")
    assert files() == once
    assert len(installed(host)) == len(hosts.module(host).HOST.events)


@pytest.mark.parametrize("own_hooks", [False, True])
@pytest.mark.parametrize("host", AGENTS)
def test_uninstall_leaves_no_trace(tama, save, files, host, own_hooks):
    if own_hooks:
        save(*OWN_FILES[host])
    before = files()
    tama("install", host, "--yes")
    assert files() != before
    tama("uninstall", host)
    assert files() == before
    assert "Not connected" in tama("uninstall", host)


@pytest.mark.parametrize("host", WITH_SETTINGS)
def test_the_users_hooks_and_later_changes_are_kept(tama, save, host):
    name, own = OWN_FILES[host]
    path = save(name, own)
    tama("install", host, "--yes")
    settings = json.loads(path.read_text())
    assert all(settings["hooks"][event][:1] == each for event, each in own["hooks"].items())
    save(name, settings | {"theme": "dark"})
    tama("uninstall")
    assert json.loads(path.read_text()) == own | {"theme": "dark"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{}",
        '{"a":1,"hooks":{}}',
        '\ufeff{\r\n\t"a": "é\\u00e9",\r\n\t"b": 1.50\r\n}\r\n',
        '{"hooks": {"Stop": []}, "statusLine": null}',
        '{"hooks": null}',
    ],
)
def test_settings_come_back_byte_for_byte_however_they_were_saved(tama, save, text):
    path = save(".claude/settings.json", text)
    tama("install", "claude", "--yes")
    assert "hook.py" in json.dumps(json.loads(path.read_bytes())["hooks"]["Stop"])
    assert path.read_bytes().count(b"\r\n") in (0, path.read_bytes().count(b"\n"))
    tama("uninstall", "claude")
    assert path.read_bytes() == text.encode()


def test_comments_in_geminis_settings_stay(tama, save):
    text = '// mine\n{\n  "url": "https://example.com" /* , } */ // why\n}\n'
    path = save(".gemini/settings.json", text)
    tama("install", "gemini", "--yes")
    assert '"https://example.com", /* , } */ // why\n  "hooks"' in path.read_text()
    tama("uninstall", "gemini")
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"model": "opus",}', "not valid JSON"),
        ('{"model": "op', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "not a JSON object"),
        ('{"hooks": []}', "'hooks'"),
        ('{"hooks": {"Stop": {}}}', "'hooks.Stop'"),
        ('{"statusLine": "date"}', "'statusLine'"),
        ('{"a": "é"}'.encode("utf-16"), "not UTF-8"),
        ('{"a": "é"}'.encode("cp1252"), "not UTF-8"),
        (" " * 2_000_000, "over the limit"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_understood_is_left_alone(tama, save, files, content, cause):
    path = save(".claude/settings.json", content)
    before = files()
    message = tama("install", "claude", "--yes", code=1)
    assert (str(path) in message, cause in message, files()) == (True, True, before)


def test_a_linked_file_stays_a_link_and_keeps_its_permissions(tama, save, user, files):
    real = save("dotfiles/claude.json", {"model": "opus"}, 0o640)
    link = user / ".claude/settings.json"
    link.parent.mkdir()
    link.symlink_to(real)
    before = files()
    tama("install", "claude", "--yes")
    assert (link.readlink(), real.stat().st_mode & 0o777) == (real, 0o640)
    assert "hook.py" in real.read_text()
    tama("uninstall")
    assert files() == before


def test_the_settings_are_backed_up_where_only_the_user_can_read_them(tama, save, home):
    original = save(".claude/settings.json", {"env": {"KEY": "private"}}).read_bytes()
    assert "Backups are in" in tama("install", "claude", "--yes")
    (backup,) = Path(home.data).rglob("*.bak")
    assert (backup.read_bytes(), backup.stat().st_mode & 0o777) == (original, 0o600)


@pytest.mark.parametrize(
    ("host", "variable", "name"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", "settings.json"),
        ("codex", "CODEX_HOME", "hooks.json"),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
        ("cline", "CLINE_DIR", "hooks/PostToolUse"),
        ("qwen", "QWEN_HOME", "settings.json"),
        ("pi", "PI_CODING_AGENT_DIR", "extensions/tama.js"),
        ("opencode", "XDG_CONFIG_HOME", "opencode/plugins/tama.js"),
        ("copilot", "COPILOT_HOME", "hooks/tama.json"),
    ],
)
def test_a_hosts_folder_variable_is_honoured_and_remembered(
    tama, user, files, monkeypatch, host, variable, name
):
    monkeypatch.setenv(variable, str(user / "elsewhere"))
    tama("install", host, "--yes")
    assert os.listdir(user) == ["elsewhere"]
    assert "hook.py" in (user / "elsewhere" / name).read_text()
    monkeypatch.delenv(variable)
    tama("uninstall")
    assert files() == {}


def test_without_a_host_it_finds_what_is_installed_and_asks_once(
    tama, save, files, programs, monkeypatch
):
    programs("codex")
    save(".gemini/settings.json", {})
    before, questions, answers = files(), [], ["y", "n"]
    assert "Add --yes" in tama("install", code=1)
    monkeypatch.setattr("tama.cli.console.interactive", lambda: True)
    monkeypatch.setattr("builtins.input", lambda text: questions.append(text) or answers.pop())
    assert "Add tama's hooks to ~/.codex/hooks.json" in tama("install")
    assert files() == before
    assert "trust" in tama("install")
    assert len(questions) == 2
    assert {path.parts[0] for path in files()} == {".codex", ".gemini"}


def test_one_broken_host_does_not_hold_up_the_others(tama, save, programs):
    programs("codex")
    save(".claude/settings.json", "{")
    assert "not valid JSON" in tama("install", "--yes", code=1)
    assert installed("codex")


def test_with_no_agent_it_points_to_the_shell(tama, files, programs):
    programs()
    assert "tama install shell" in tama("install")
    assert files() == {}


def test_print_shows_the_changes_but_no_key_and_makes_none(tama, save, files, home):
    save(".claude/settings.json", {"env": {"KEY": "private"}})
    before = files()
    shown = tama("install", "claude", "--print", "--yes")
    assert ("hook.py" in shown, "private" in shown) == (True, False)
    assert (files(), os.path.exists(home.data)) == (before, False)
    tama("install", "claude", "--yes")
    before = files()
    assert "hook.py" in tama("uninstall", "--print", "--purge", "--yes")
    assert (files(), os.path.exists(home.save)) == (before, True)


def test_a_hook_script_of_the_users_is_never_written_over(tama, save):
    theirs = save("Documents/Cline/Hooks/PostToolUse", SCRIPT)
    assert "PostToolUse is a hook of your own" in tama("install", "cline-vscode", "--yes")
    tama("uninstall")
    assert theirs.read_text() == SCRIPT


@pytest.mark.parametrize(
    ("host", "script"),
    [("cline", ".cline/hooks/PostToolUse.sh"), ("cline-vscode", ".clinerules/hooks/PostToolUse")],
)
def test_a_workspaces_hook_stands_back_for_the_user_wide_one(tama, work, user, files, host, script):
    (user / "shop").mkdir()
    before, edit = files(), AGENTS[host]().edited("cart.py")
    tama("install", host, "--workspace", "shop", "--yes")
    assert "Already connected" in tama("install", host, "--workspace", "shop")
    fire([user / "shop" / script], edit)
    assert work()["edits"] == 1
    tama("install", host, "--yes")
    for command in [user / "shop" / script], installed(host)[0]:
        assert fire(command, edit) == hosts.module(host).HOST.answer
    assert work()["edits"] == 2
    tama("uninstall", host)
    assert files() == before


def test_purge_asks_and_then_leaves_only_what_the_user_wrote(tama, home, files):
    tama("install", "claude", "--yes")
    for name in "quips.toml", "tama.sources/whoop.json":
        Path(home.folder(home.sources)).parent.joinpath(name).touch()
    assert "Add --yes" in tama("uninstall", "--purge", code=1)
    assert installed("claude")
    tama("uninstall", "--purge", "--yes")
    assert (files(), os.listdir(home.data)) == ({}, ["quips.toml"])


@pytest.mark.parametrize("theme", [False, True], ids=["folder gone", "folder kept"])
def test_what_is_still_open_after_a_purge_brings_nothing_back(tama, home, theme):
    tama("install", "claude", "--yes")
    line = launch.words("statusline.py", home)
    hooks = [installed("claude")[0], *(launch.words("hook.py", home, h) for h in hosts.NAMES)]
    view = Ledger(home)
    view.refresh()
    if theme:
        os.mkdir(home.themes)
    tama("uninstall", "--purge", "--yes")

    edit = {"session_id": "s", "hook_event_name": "PostToolUse", "tool_name": "Edit"}
    assert {fire(command, edit) for command in [line, *hooks]} == {""}
    with pytest.raises(FileNotFoundError, match="has been deleted"):
        view.refresh()
    assert (os.listdir(home.data) == ["themes"]) if theme else not os.path.exists(home.data)


def test_no_hook_is_put_where_claude_code_would_show_it_to_the_model(tama, user):
    tama("install", "claude", "--yes")
    assert "PreCompact" not in (user / ".claude/settings.json").read_text()


def test_purge_keeps_the_pet_while_a_host_cannot_be_disconnected(tama, user, home):
    tama("install", "claude", "--yes")
    with (user / ".claude/settings.json").open("a") as file:
        file.write("oops")
    assert "Your pet was kept" in tama("uninstall", "--purge", "--yes", code=1)
    assert os.path.exists(home.save)


def test_after_uninstall_no_label_and_no_copy_of_a_key_is_left(tama, save, send, home):
    save(".claude/settings.json", {"env": {"KEY": "sk-private"}})
    save(".bashrc", "export KEY=sk-private\n")
    for _ in range(2):
        for host in "claude", "shell":
            tama("install", host, "--yes")
        tama("statusline", "off")
        assert len([*Path(home.data).rglob("*.bak")]) == 2
        send("claude", AGENTS["claude"]().edited("salaries.py"))
        tama("uninstall")
    kept = b"".join(path.read_bytes() for path in Path(home.data).rglob("*") if path.is_file())
    assert (b"sk-private" in kept, b"salaries" in kept) == (False, False)


def test_a_tama_that_is_not_on_the_path_is_named_by_its_place(tama, save, user, monkeypatch):
    program = save("tama/.venv/bin/tama", "", 0o755)
    monkeypatch.setattr("sys.argv", [str(program)])
    monkeypatch.chdir("tama")
    said = tama("install", "codex", "--yes")
    assert "run .venv/bin/tama dock" in said
    assert " tama " not in said
    monkeypatch.setenv("PATH", str(program.parent))
    assert "run tama dock" in tama("install", "gemini", "--yes")


def test_uninstalling_says_that_the_pet_is_kept(tama):
    tama("install", "codex", "--yes")
    assert "Your pet is kept" in tama("uninstall")


def test_antigravitys_folder_is_not_taken_for_gemini_cli(tama, save, programs):
    programs()
    save(".gemini/antigravity-cli/settings.json", {})
    assert "No coding agent was found" in tama("install")


def test_cline_in_vs_code_is_connected_in_the_systems_documents_folder(
    tama, save, user, monkeypatch
):
    tama("install", "cline-vscode", "--yes")
    asker = save("bin/xdg-user-dir", '#!/bin/sh\necho "$HOME/Dokumente"', 0o755)
    monkeypatch.setenv("PATH", f"{asker.parent}:{os.environ['PATH']}")
    tama("doctor", code=1)
    tama("uninstall", "cline-vscode")
    tama("install", "cline-vscode", "--yes")
    assert (user / "Dokumente/Cline/Hooks/PostToolUse").exists()
    assert not (user / "Documents").exists()
