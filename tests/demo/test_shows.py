"""The demo, a reaction, and the band docked in a multiplexer."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tama.demo.script import SCRIPT, Stagehand
from tama.settings import Settings


def test_the_demo_lives_a_whole_life_and_a_coding_session_in_about_a_minute(home, clock):
    hand, stages, acts = Stagehand(home, Settings()), [], set()
    for beat in SCRIPT:
        beat.step(hand)
        view = hand.look()
        assert view.need is None
        stages.append(view.status.stage)
        acts.add(view.scene.act)
        hand.skip(beat.seconds)
    assert list(dict.fromkeys(stages)) == ["egg", "baby", "child", "teen", "adult"]
    assert acts >= {
        "hatch",
        "eat",
        "grow",
        "read",
        "edit",
        "test_fail",
        "test_pass",
        "wave",
        "commit",
    }
    assert 50 <= sum(beat.seconds for beat in SCRIPT) <= 70


def test_without_a_terminal_the_demo_is_a_story_that_leaves_nothing(
    tama, home, tmp_path, monkeypatch
):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    story = tama("demo")
    assert "reading app.ts" in story
    assert "\x1b" not in story
    assert not os.path.exists(home.save)
    assert list(scratch.iterdir()) == []


def test_a_reaction_is_a_quip_and_changes_nothing(desk, tama, status):
    before = status(), desk.ledger.log()
    for occasion in ("commit", "keepsake", "touch-grass"):
        assert tama("react", occasion).startswith("Pixel: ")
    assert (status(), desk.ledger.log()) == before
    assert "did you mean commit?" in tama("react", "comit", code=1)


def test_a_reaction_never_celebrates_commit_number_0(desk, tama, clock):
    for _ in range(12):
        clock.shift(1)
        assert "0" not in tama("react", "commit")


def stand_in(folder, monkeypatch, program):
    """Makes it the only program there is, and returns the file that lists its calls."""
    heard = folder / "heard"
    (folder / program).write_text(f'#!/bin/sh\necho "$@" >> {heard}\n')
    (folder / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    return heard


def test_docking_elsewhere_says_what_to_do(tama):
    assert "tama band" in tama("dock", code=1)


@pytest.mark.parametrize(
    ("variable", "program", "opening"),
    [
        ("ZELLIJ", "zellij", "run --close-on-exit --direction down"),
        ("WEZTERM_PANE", "wezterm", "cli split-pane --bottom --cells 9 --"),
        ("KITTY_WINDOW_ID", "kitty", "@ launch --location=hsplit --keep-focus"),
    ],
)
def test_each_terminal_is_asked_in_its_own_words(
    tama, tmp_path, monkeypatch, variable, program, opening
):
    heard = stand_in(tmp_path, monkeypatch, program)
    monkeypatch.setenv(variable, "0")
    tama("dock", "big")
    first = heard.read_text().splitlines()[0]
    assert first.startswith(opening)
    assert first.endswith("-m tama band big")
    (tmp_path / program).write_text("#!/bin/sh\necho remote control is off >&2; exit 1\n")
    assert "remote control is off" in tama("dock", code=1)


@pytest.mark.parametrize(
    ("lines", "mode", "shrinks"), [(38, "on", 6), (38, "big", 4), (18, "big", 0)]
)
def test_zellijs_half_is_shrunk_only_as_far_as_the_mode_allows(
    tama, tmp_path, monkeypatch, lines, mode, shrinks
):
    heard = stand_in(tmp_path, monkeypatch, "zellij")
    monkeypatch.setenv("ZELLIJ", "0")
    monkeypatch.setenv("LINES", str(lines))
    tama("dock", mode)
    assert heard.read_text().count("resize decrease") == shrinks


@pytest.fixture
def tmux(monkeypatch):
    if not shutil.which("tmux"):
        pytest.skip("needs tmux")
    monkeypatch.setenv("SHELL", "/bin/sh")  # A build account may have no login shell.
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        socket = Path(folder, "socket")

        def ask(*words):
            command = ["tmux", "-u", "-S", socket, "-f", os.devnull, *words]
            return subprocess.check_output(command, text=True).strip()

        ask("new-session", "-d", "-x", "100", "-y", "30", "sh")
        monkeypatch.setenv("TMUX", f"{socket},0,0")
        monkeypatch.setenv("TMUX_PANE", "%0")
        yield ask
        ask("kill-server")


def eventually(check):
    deadline = time.monotonic() + 10
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_docked_band_follows_the_agent_and_g_goes_to_it(live_desk, tama, tmux, monkeypatch):
    def shows(text):
        eventually(lambda: text in tmux("capture-pane", "-p", "-t", "%1"))

    tama("dock")
    shows("Pixel")
    assert tmux("list-panes", "-F", "#{pane_height} #{pane_active}") == "24 1\n5 0"
    monkeypatch.setenv("TMUX_PANE", tmux("new-window", "-d", "-P", "-F", "#{pane_id}", "sh"))
    live_desk.send("PermissionRequest", project="api")
    shows("api needs you")
    tmux("send-keys", "-t", "%1", "g")
    eventually(lambda: tmux("display", "-p", "-t", "0:", "#{pane_id}") == "%2")
    tmux("resize-window", "-t", "%1", "-x", "40")
    shows("♥♥♥♥  api needs you")
    tmux("send-keys", "-t", "%1", "q")
    eventually(lambda: "%1" not in tmux("list-panes", "-a", "-F", "#{pane_id}"))
