"""What is written for Windows. The commands are checked as text, since nothing here runs them."""

import json

import pytest

from tama.hosts.setup import launch

PYTHON = "C:/Users/Jo O'Neil/tama/python.exe"


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr(launch, "on_windows", lambda: True)
    monkeypatch.setattr(launch, "_python", lambda: PYTHON.replace("/", "\\"))
    monkeypatch.setattr(launch, "ROOT", "C:\\Program Files\\tama")


def test_claude_code_gets_a_line_for_git_bash_with_forward_slashes(tama, user):
    tama("install", "claude", "--yes")
    settings = json.loads((user / ".claude/settings.json").read_text())
    line = settings["hooks"]["Stop"][0]["hooks"][0]["command"]
    assert line.startswith("""'C:/Users/Jo O'"'"'Neil/tama/python.exe' -I -S 'C:/Program Files/""")
    assert "\\" not in line


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("codex", ".codex/hooks.json"),
        ("gemini", ".gemini/settings.json"),
        ("cursor", ".cursor/hooks.json"),
        ("copilot", ".copilot/hooks/tama.json"),
        ("cline", ".cline/hooks/PostToolUse.ps1"),
        ("cline-vscode", "Documents/Cline/Hooks/PostToolUse.ps1"),
    ],
)
def test_the_others_get_powershell_and_find_it_again(tama, user, files, host, name):
    tama("install", host, "--yes")
    call = "try { & 'C:/Users/Jo O''Neil/tama/python.exe' -I -S 'C:/Program Files/tama/hooks/"
    assert call in (user / name).read_text()
    assert "Already connected" in tama("install", host, "--yes")
    tama("uninstall", host)
    assert files() == {}
