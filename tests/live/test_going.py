import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tama.live.whereabouts import place_of


@pytest.fixture
def servers(monkeypatch):
    """Two tmux servers, each with the panes %0 and %1 in windows of their own."""
    if not shutil.which("tmux"):
        pytest.skip("needs tmux")
    monkeypatch.setenv("SHELL", "/bin/sh")
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        sockets = [f"{folder}/{name}" for name in "ab"]
        for socket in sockets:
            tmux(socket, "new-session", "-d", "cat", ";", "new-window", "-d", "cat")
        yield sockets
        for socket in sockets:
            tmux(socket, "kill-server")


def tmux(socket, *words):
    command = ["tmux", "-S", socket, "-f", os.devnull, *words]
    return subprocess.check_output(command, text=True).strip()


def in_front(socket):
    return tmux(socket, "display", "-p", "-t", "0:", "#{pane_id}")


def asks_from(desk, monkeypatch, **variables):
    with monkeypatch.context() as agents:
        for name, value in variables.items():
            agents.setenv(name, value)
        desk.send("PermissionRequest")


def test_a_pane_under_another_server_is_named_and_this_one_is_left_alone(
    live_desk, tama, servers, monkeypatch
):
    here, there = servers
    asks_from(live_desk, monkeypatch, TMUX=f"{there},1,0", TMUX_PANE="%1")
    monkeypatch.setenv("TMUX", f"{here},2,0")
    assert tama("go") == f"shop needs you. Find it here: tmux -S {there} attach -t %1\n"
    assert (in_front(here), in_front(there)) == ("%0", "%1")


def test_it_goes_to_whoever_has_waited_longest(live_desk, tama, servers, monkeypatch):
    here = f"{servers[0]},1,0"
    asks_from(live_desk, monkeypatch, TMUX=here, TMUX_PANE="%1")
    monkeypatch.setenv("TMUX", here)
    monkeypatch.setenv("TMUX_PANE", "%0")
    live_desk.send("PermissionRequest", "two", "api")
    assert (tama("go"), in_front(servers[0])) == ("", "%1")
    tmux(servers[0], "kill-pane", "-t", "%1")
    assert "shop needs you. Find it here" in tama("go")


def test_a_pane_that_nobody_is_attached_to_has_no_focus(live_desk, servers, monkeypatch):
    asks_from(live_desk, monkeypatch, TMUX=f"{servers[0]},1,0", TMUX_PANE="%0")
    assert not place_of(live_desk.view().focus).has_focus()


@pytest.mark.parametrize(
    ("program", "pane", "socket", "words"),
    [
        ("kitty", "KITTY_WINDOW_ID", "KITTY_LISTEN_ON", "@ focus-window --match=id:7"),
        ("wezterm", "WEZTERM_PANE", "WEZTERM_UNIX_SOCKET", "activate-pane --pane-id 7"),
    ],
)
def test_a_terminal_is_asked_through_the_agents_own_socket(
    desk, tama, tmp_path, monkeypatch, program, pane, socket, words
):
    (tmp_path / program).write_text(f'#!/bin/sh\necho "$* ${socket}" > {tmp_path}/asked\n')
    (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    asks_from(desk, monkeypatch, **{pane: "7", socket: "theirs"})
    monkeypatch.setenv(socket, "ours")
    tama("go")
    assert Path(tmp_path, "asked").read_text().endswith(f"{words} theirs\n")
