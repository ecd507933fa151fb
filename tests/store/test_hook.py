"""The launcher, run as a host runs it."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest

from tama.root import ROOT

EDIT = json.dumps(
    {"session_id": "s", "hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": {}}
).encode()
WITHOUT_FORK = (
    "import runpy, sys; sys.modules['fcntl'] = None; sys.argv.pop(0);"
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)


@pytest.fixture(autouse=True)
def connected(save):
    """As on a new machine, which has Claude Code's settings and no pet yet."""
    save(
        ".claude/settings.json", {"hooks": {"Stop": [{"command": "python hooks/hook.py claude "}]}}
    )


def hook(home, payload, *, fork=True):
    libraries = str(Path(msgspec.__file__).parents[1])
    python = [sys.executable, "-I", "-S", *([] if fork else ["-c", WITHOUT_FORK])]
    words = [os.path.join(ROOT, "hooks", "hook.py"), "claude", home.data, home.config]
    done = subprocess.run([*python, *words, ROOT, libraries], input=payload, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize("fork", [True, False])
def test_a_command_right_after_a_hook_sees_its_event(home, status, fork):
    for count in (1, 2, 3):
        hook(home, EDIT, fork=fork)
        assert status()["work"]["edits"] == count


def test_sixteen_writers_with_fifty_events_each_lose_none(home, status):
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda _: hook(home, EDIT), range(800)))
    assert status()["work"]["edits"] == 800


@pytest.mark.parametrize(
    "payload",
    [b"", EDIT[:40], b"\xff\x00SECRET", b'["SECRET"]', b"[" * 5_000_000],
    ids=["empty", "cut", "binary", "not an object", "huge"],
)
def test_bad_input_disturbs_nobody_and_is_not_quoted(home, status, payload):
    status()
    hook(home, payload)
    assert status()["work"]["calls"] == 0
    log = Path(home.hook_log).read_text()
    assert "claude" in log
    assert "SECRET" not in log
