"""Surroundings that are not a developer's laptop: root, containers, and macOS."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from platformdirs.macos import MacOS

from tama.base.home import find_home
from tama.install import launch
from tests.hosts.agents import Claude

EDIT = json.dumps(Claude().edited("cart.py")).encode()
OWNER = 4321
ON_MACOS = (
    "import runpy, sys; sys.platform = 'darwin'; sys.argv.pop(0);"
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)
as_root = pytest.mark.skipif(os.geteuid(), reason="only root can act for another user")


@as_root
def test_what_root_writes_in_a_users_home_stays_the_users(tama, user, save, monkeypatch):
    monkeypatch.delenv("TAMA_HOME")
    save(".claude/settings.json", {"model": "opus"}, 0o600)
    for path in user, *user.rglob("*"):
        os.chown(path, OWNER, OWNER)
    for host in "claude", "codex", "cline", "shell":
        tama("install", host, "--yes")
    subprocess.run(launch.words("hook.py", find_home(), "claude"), input=EDIT, check=True)
    subprocess.run(launch.words("statusline.py", find_home()), input=EDIT, capture_output=True)
    tama("doctor")
    tama("export", "pet.toml")
    owners = {path: (path.lstat().st_uid, path.lstat().st_gid) for path in user.rglob("*")}
    assert [path for path, owner in owners.items() if owner != (OWNER, OWNER)] == []


def test_a_session_file_that_cannot_be_read_stops_nothing(tama, send, home):
    send("claude", EDIT)
    os.mkdir(os.path.join(home.sessions, "other.notes"))  # Unreadable even for root.
    for command in ["status"], ["feed"], ["band", "--once"], ["doctor"]:
        assert tama(*command)


def test_where_the_first_process_reaps_nothing_the_hook_leaves_no_zombie(work, home, tmp_path):
    container = ["unshare", "--map-root-user", "--pid", "--fork", "--mount-proc"]
    if not shutil.which("unshare") or subprocess.run([*container, "true"]).returncode:
        pytest.skip("no process namespaces here")
    work()
    (tmp_path / "payload").write_bytes(EDIT)
    hook = launch.call("sh", launch.words("hook.py", home, "claude"))
    agent = f"sleep 0.2; {hook} <payload; {hook} <payload; sleep 0.5; cat /proc/*/stat"
    # `cat` is the first process, and ends when the agent closes the pipe.
    start = 'mkfifo pipe; sh -c "$0" >pipe & exec cat pipe'
    states = subprocess.check_output([*container, "sh", "-c", start, agent], cwd=tmp_path)
    assert (b"(cat)" in states, b") Z " in states, work()["edits"]) == (True, False, 2)


def test_on_macos_the_hooks_child_becomes_a_new_python_before_it_opens_the_save(work, home):
    work()
    python, *_ = words = launch.words("hook.py", home, "claude")
    # This Python cannot open a save, so only a new one can have stored the events.
    command = [python, "-I", "-S", "-c", f"import sys; sys.modules['sqlite3'] = None; {ON_MACOS}"]
    for payload in EDIT, EDIT + b" " * 300_000:
        subprocess.run([*command, *words[3:]], input=payload, check=True)
    assert work()["edits"] == 2


def test_an_app_started_from_the_dock_finds_the_pet_of_a_terminal_with_xdg(tama, user, monkeypatch):
    monkeypatch.delenv("TAMA_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(user / "data"))
    tama("name", "Pixel")
    monkeypatch.setattr("platformdirs.PlatformDirs", MacOS)
    monkeypatch.setattr(sys, "platform", "darwin")
    in_terminal = find_home()
    monkeypatch.delenv("XDG_DATA_HOME")
    assert find_home().save == in_terminal.save == str(Path(user, "data/tama/tama.db"))
