"""What is written for Windows. Where PowerShell is installed, its lines are run too."""

import json
import shutil
import subprocess
import sys

import pytest

from tama.install import launch
from tama.root import ROOT
from tests.hosts.agents import Claude, Cursor

PYTHON = "C:/Users/Jo O'Neil/tama/python.exe"


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr(launch, "on_windows", lambda: True)
    monkeypatch.setattr(launch, "python", lambda: PYTHON.replace("/", "\\"))
    monkeypatch.setattr(launch, "ROOT", "C:\\Program Files\\tama")


def test_claude_code_gets_a_line_for_either_shell_with_forward_slashes(tama, user):
    tama("install", "claude", "--yes")
    settings = json.loads((user / ".claude/settings.json").read_text())
    line = settings["hooks"]["Stop"][0]["hooks"][0]["command"]
    assert """; 'C:/Users/Jo O'"'"'Neil/tama/python.exe' -I -S 'C:/Program Files/""" in line
    assert "; & 'C:/Users/Jo O''Neil/tama/python.exe' -I -S 'C:/Program Files/" in line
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
    call = "& 'C:/Users/Jo O''Neil/tama/python.exe' -I -S 'C:/Program Files/tama/hooks/"
    assert call in (user / name).read_text()
    assert "Already connected" in tama("install", host, "--yes")
    tama("uninstall", host)
    assert files() == {}


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
@pytest.mark.parametrize("wrapper", ["LINE", "Get-Content payload -Raw | & { $input | LINE }"])
@pytest.mark.parametrize(("python", "edits"), [(sys.executable, 1), ("/deleted/python", None)])
def test_powershell_runs_the_line_alone_and_in_cursors_pipe(
    tama, work, user, save, monkeypatch, wrapper, python, edits
):
    monkeypatch.setattr(launch, "python", lambda: python)
    monkeypatch.setattr(launch, "ROOT", ROOT)
    monkeypatch.setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
    tama("install", "cursor", "--yes")
    line = json.loads((user / ".cursor/hooks.json").read_text())["hooks"]["stop"][0]["command"]
    payload = save("payload", Cursor().edited("cart.py")).read_text()
    command = ["pwsh", "-NoProfile", "-Command", wrapper.replace("LINE", line)]
    done = subprocess.run(command, input=payload, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, '{"continue":true}\n', "")
    assert work().get("edits") == edits


@pytest.mark.parametrize("shell", [["bash", "-c"], ["pwsh", "-NoProfile", "-Command"]], ids=max)
@pytest.mark.parametrize("python", [sys.executable, "/deleted/python"], ids=["there", "deleted"])
@pytest.mark.parametrize("own", ["", 'cat # it\'s <# mine #> "é"'], ids=["alone", "below"])
def test_claude_codes_lines_run_in_git_bash_and_in_powershell(
    tama, work, save, monkeypatch, shell, python, own
):
    if not shutil.which(shell[0]):
        pytest.skip(f"{shell[0]} is not installed")
    monkeypatch.setattr(launch, "python", lambda: python)
    monkeypatch.setattr(launch, "ROOT", ROOT)
    monkeypatch.setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
    before = {"statusLine": {"type": "command", "command": own}} if own else {}
    path, there = save(".claude/settings.json", before), python == sys.executable
    tama("name", "小Pixel")
    tama("install", "claude", "--yes")
    settings, payload = json.loads(path.read_text()), json.dumps(Claude().edited("cart.py"))

    def run(entry):
        line = [*shell, entry["command"]]
        done = subprocess.run(line, input=payload + "\n", capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.splitlines()

    assert run(settings["hooks"]["Stop"][0]["hooks"][0]) == []
    shown = ["pet" if "小Pixel" in line else line for line in run(settings["statusLine"])]
    assert shown == [payload] * bool(own) + ["pet"] * there
    assert work().get("edits", 0) == there
    assert "Already connected" in tama("install", "claude")
    tama("uninstall")
    assert json.loads(path.read_text()) == before
