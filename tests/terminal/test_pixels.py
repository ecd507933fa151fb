"""The real programs, on a terminal that says that it has pixels."""

import os
import re
import select
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

KITTY = "\x1bP>|kitty(0.41.1)\x1b\\\x1b[6;18;9t"
FOOT = "\x1bP>|foot(1.21.0)\x1b\\\x1b[?62;4c\x1b[6;18;9t"
SIXEL, PLACEHOLDER = b"\x1bP0;1q", "\U0010eeee".encode()


def images_held(terminal):
    held = set()
    for action, number in re.findall(rb"\x1b_Ga=(.),[^;]*\bi=(\d+)", terminal.written):
        held = held | {number} if action == b"T" else held - {number}
    return held


@pytest.fixture
def kitty(terminal, ledger):
    terminal.about_itself = KITTY
    return terminal


def test_the_device_holds_three_images_however_long_it_runs_and_none_once_closed(kitty):
    kitty.start()
    kitty.wait_until(lambda: kitty.written.count(b"a=T") > 10)
    kitty.resize(100, 30)
    kitty.wait_until(lambda: kitty.written.count(b"a=T") > 20)
    assert len(images_held(kitty)) == 3  # The screen, and the shell in two parts.

    kitty.type("q")

    assert kitty.exit_code() == 0
    assert images_held(kitty) == set()


def test_ctrl_z_and_being_told_to_end_leave_no_image(kitty):
    kitty.start("band", "on")
    kitty.type("\x1a")
    kitty.wait_until(lambda: kitty.foreground == kitty.shell.pid and kitty.restored)
    assert images_held(kitty) == set()

    kitty.type("fg\n")
    kitty.wait_until(lambda: kitty.listening and images_held(kitty))
    os.kill(kitty.foreground, signal.SIGTERM)

    assert kitty.exit_code() == 128 + signal.SIGTERM
    assert images_held(kitty) == set()


def test_a_terminal_that_is_not_the_programs_own_is_asked_all_the_same(kitty):
    kitty.start("band", "on", prelude="import os; os.tcgetpgrp = lambda _: os.close(-1)")

    kitty.wait_until(lambda: images_held(kitty))


def test_an_answer_that_comes_late_still_brings_pixels(terminal, ledger):
    terminal.start("band", "on")
    assert PLACEHOLDER not in terminal.written

    terminal.type(KITTY)

    terminal.wait_until(lambda: PLACEHOLDER in terminal.written)


@pytest.mark.parametrize(("rows", "painted"), [(5, True), (4, False)])
def test_no_sixel_stands_on_the_last_row(terminal, ledger, rows, painted):
    terminal.about_itself = FOOT
    terminal.resize(80, rows)
    terminal.start("band", "on")
    terminal.type("q")

    assert terminal.exit_code() == 0
    assert (SIXEL in terminal.written) == painted


@pytest.mark.parametrize("page", ["card", "album", "recap"])
@pytest.mark.parametrize(("answers", "sign"), [(KITTY, PLACEHOLDER), (FOOT, SIXEL), ("", b"")])
def test_a_page_has_the_pixels_of_its_terminal_and_no_others(terminal, ledger, page, answers, sign):
    terminal.about_itself = answers
    terminal.type(f"{shlex.quote(sys.executable)} -m tama {page}; echo code=$?.\n")
    terminal.wait_until(lambda: b"code=0." in terminal.written)

    assert {each for each in (SIXEL, PLACEHOLDER) if each in terminal.written} == {sign} - {b""}
    assert terminal.restored


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_in_tmux_passthrough_is_on_for_its_own_pane_and_only_while_it_runs(
    terminal, ledger, tmp_path
):
    def allowed():
        asked = [*tmux, "show-options", "-pqv", "allow-passthrough"]
        return subprocess.run(asked, capture_output=True, text=True).stdout.strip()

    tmux = ["tmux", "-u", "-S", str(tmp_path / "s"), "-f", os.devnull]
    ledger.configure("pixels", "kitty")
    band = f"{shlex.quote(sys.executable)} -m tama band on; echo over; sleep 60"
    try:
        terminal.type(shlex.join([*tmux, "new", band]) + "\n")
        terminal.wait_until(lambda: images_held(terminal) and "quit" in terminal.text)
        assert allowed() in ("on", "all")

        terminal.type("q")
        terminal.wait_until(lambda: terminal.text.startswith("over"))

        assert (allowed(), images_held(terminal)) == ("", set())
    finally:
        subprocess.run([*tmux, "kill-server"], check=False)


@pytest.mark.parametrize("command", ["card", "band on"])
def test_a_busy_terminals_answer_never_reaches_the_shell(terminal, ledger, command):
    """This one reads nothing until tama would have been gone, had it not waited."""
    terminal.about_itself = KITTY
    line = f"TERM=xterm-ghostty {shlex.quote(sys.executable)} -m tama {command}; echo code=$?.\n"
    terminal.type(line)
    unread, sign = b"", b"\x1b[5n" if command == "card" else b"\x1b[?2004"
    while sign not in unread:
        assert select.select([terminal.fd], [], [], 20)[0], unread
        unread += os.read(terminal.fd, 1 << 16)
    if command != "card":
        terminal.type("q")
    while select.select([terminal.fd], [], [], 1)[0]:
        unread += os.read(terminal.fd, 1 << 16)
    assert b"code=0." not in unread

    terminal.type(KITTY + "\x1b[0n")
    terminal.wait_until(lambda: b"code=0." in terminal.written)
    assert terminal.exit_code() == 0
    assert b"kitty" not in terminal.written
