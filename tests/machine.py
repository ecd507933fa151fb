import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tama.app import intake
from tests.hands import Hands


@pytest.fixture
def user(monkeypatch):
    """The user's home folder, which is also the current one."""
    monkeypatch.chdir(os.environ["HOME"])
    return Path.home()


@pytest.fixture
def files(user):
    """Everything in the user's home: each link's target, each file's permissions and bytes."""

    def described(path):
        if path.is_symlink():
            return path.readlink()
        return path.is_file() and (path.stat().st_mode, path.read_bytes())

    return lambda: {path.relative_to(user): described(path) for path in user.rglob("*")}


@pytest.fixture
def save(user):
    """Write a file in the user's home."""

    def write(name, content, mode=0o644):
        path = user / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps(content, indent=4) if isinstance(content, dict) else content
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        path.chmod(mode)
        return path

    return write


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Leave only the named programs on PATH. One that this machine lacks is an empty script."""

    def only(*names):
        folder = tmp_path / "bin"
        folder.mkdir()
        for name in names:
            if found := shutil.which(name):
                (folder / name).symlink_to(found)
            else:
                (folder / name).touch(0o755)
        monkeypatch.setenv("PATH", str(folder))

    return only


@pytest.fixture
def send(home):
    """Hand payloads to a host's hook. Returns the coding sessions as the pet then sees them."""

    def take(host, *payloads):
        for payload in payloads:
            raw = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
            intake.take(home, host, raw, time.time())
        assert not os.path.exists(home.hook_log), Path(home.hook_log).read_text()
        return Hands(home).look().agents

    return take


@pytest.fixture
def work(status):
    """The totals that are not zero."""
    return lambda: {name: count for name, count in status()["work"].items() if count}


@pytest.fixture
def git(user, monkeypatch):
    """Run git in `~/shop`, the current folder, which has one commit, pushed to its origin."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")

    def run(*words, code=0):
        done = subprocess.run(["git", *map(str, words)], capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        return done.stdout + done.stderr

    run("config", "--global", "user.name", "Dev")
    run("config", "--global", "user.email", "dev@example.com")
    run("init", "-b", "main", "--bare", "origin.git")
    run("init", "-b", "main", "shop")
    monkeypatch.chdir("shop")
    run("remote", "add", "origin", user / "origin.git")
    run("commit", "--allow-empty", "-m", "Start")
    run("push", "-u", "origin", "main")
    return run
