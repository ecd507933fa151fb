"""The device and the band as real programs on a real terminal."""

import os
import signal
import time

import pytest

from tama.text.colour import brightness
from tests.hands import Hands

both = pytest.mark.parametrize("words", [(), ("band", "on")], ids=["device", "band"])
LIKE_WINDOWS = """
import signal, sys, types
from tama.terminal import keyboard, questions, window

del signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP, signal.SIGWINCH
import blessed, jinxed
sys.modules["tama.terminal.windows_console"] = types.SimpleNamespace(Console=blessed.Terminal)
jinxed.win32 = sys.modules["jinxed.win32"] = types.SimpleNamespace(enable_vt_mode=lambda: None)
windows = types.SimpleNamespace(platform="win32", stdout=sys.stdout, flags=sys.flags)
keyboard.sys = questions.sys = window.sys = windows
window.takes_escapes = lambda: True
"""


def told(home):
    return [entry.occasion for entry in Hands(home).log()]


def press_and_wait(terminal, home, keys="s"):
    """A snack is never refused, so once it is in the log all before it has been read."""
    snacks = told(home).count("snack")
    terminal.type(keys)
    terminal.wait_until(lambda: told(home).count("snack") > snacks)


@both
def test_a_key_reaches_the_pet_and_the_screen(terminal, ledger, words):
    terminal.start(*words)
    terminal.wait_for("Pixel")

    press_and_wait(terminal, ledger.home, "S")

    said = next(entry.said for entry in ledger.log() if entry.occasion == "snack")
    terminal.wait_for(said.split()[0])


@both
def test_arrows_play_the_game(terminal, ledger, words):
    terminal.start(*words)

    terminal.type("p\x1b[D\x1b[C\x1bOD\x1bOC\x1b[D")

    terminal.wait_until(lambda: {"game_won", "game_lost"} & set(told(ledger.home)))


def test_clicks_press_buttons_and_open_sheets(terminal, ledger):
    terminal.start()

    terminal.click("l light")
    terminal.wait_for("tucked in")
    terminal.click("? help")
    terminal.wait_for("feed it a meal")
    terminal.click("esc close")
    terminal.click("q quit")

    assert terminal.exit_code() == 0


def test_the_device_follows_the_window(terminal, ledger):
    terminal.start()
    terminal.wait_for("discipline")

    terminal.resize(40, 12)
    terminal.wait_until(lambda: "Pixel" in terminal.screen.display[0] and "scold" in terminal.text)
    terminal.resize(20, 6)
    terminal.wait_for("larger")
    terminal.resize(120, 40)
    terminal.wait_for("discipline")

    assert "larger" not in terminal.text


def test_the_band_folds_to_a_line_in_a_narrow_window_and_unfolds(terminal, ledger):
    def rows():
        return sum(bool(line.strip()) for line in terminal.screen.display)

    terminal.start("band", "on")
    terminal.wait_until(lambda: rows() >= 4)

    terminal.resize(50, 24)
    terminal.wait_until(lambda: rows() == 1 and "Pixel" in terminal.text)
    terminal.resize(100, 24)
    terminal.wait_until(lambda: rows() >= 4)


@both
@pytest.mark.parametrize(("key", "code"), [("q", 0), ("\x1b", 0), ("\x03", 130)])
def test_leaving_by_a_key_restores_the_terminal(terminal, ledger, words, key, code):
    terminal.start(*words)
    assert not terminal.restored

    terminal.type(key)

    assert terminal.exit_code() == code
    assert terminal.restored


@both
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGQUIT", "SIGINT"])
def test_so_does_a_signal(terminal, ledger, words, name):
    terminal.start(*words)

    os.kill(terminal.foreground, number := getattr(signal, name))

    assert terminal.exit_code() == 128 + number
    assert terminal.restored


@both
def test_closing_the_window_ends_it(terminal, ledger, words, tmp_path):
    os.mkfifo(lifeline := str(tmp_path / "lifeline"))
    with open(os.open(lifeline, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as end:
        terminal.start(*words, prelude=f"held_until_it_ends = open({lifeline!r}, 'w')")
        assert end.read() is None

        terminal.hang_up()

        terminal.wait_until(lambda: end.read() == b"")


def test_a_crash_restores_the_terminal_and_its_message_stays_in_view(terminal, ledger):
    terminal.start(prelude="from tama.device import reading; reading.Help.page = None")

    terminal.type("?")

    assert terminal.exit_code() == 1
    assert terminal.restored
    assert b"Something unexpected" in terminal.written.rpartition(b"\x1b[?1049l")[2]


@both
def test_ctrl_z_hands_the_terminal_back_until_fg(terminal, ledger, words):
    terminal.start(*words)

    terminal.type("\x1a")
    terminal.wait_until(lambda: terminal.foreground == terminal.shell.pid and terminal.restored)

    terminal.screen.reset()
    terminal.type("fg\n")
    terminal.wait_until(lambda: terminal.listening and "Pixel" in terminal.text)
    press_and_wait(terminal, ledger.home)


@both
def test_an_event_from_another_process_shows(terminal, ledger, words):
    ledger.configure("motion", "off")
    terminal.start(*words)
    terminal.wait_for("Pixel")

    ledger.act("name", name="Mochi")

    terminal.wait_for("Mochi")


@both
def test_an_unchanged_frame_writes_no_byte(terminal, ledger, words):
    ledger.configure("motion", "off")
    ledger.configure("bubble", "0")
    stopped = f"import time_machine; time_machine.travel({ledger.clock() + 5}, tick=False).start()"
    terminal.start(*words, prelude=stopped)
    before = len(terminal.written)

    terminal.type("x" * 20 + "q")
    terminal.wait_until(lambda: terminal.restored)

    assert terminal.written[before:].startswith(b"\x1b[?2004")  # Straight on to leaving.


@both
@pytest.mark.parametrize(
    "noise",
    ["\x1b[200~add\nfeed\x1b[201~", "\x1b]11;rgb:dddd/ffff/cccc\x1b\\", "\x1b[?62;4c", "\x1bd"],
    ids=["paste", "late colour", "late attributes", "alt"],
)
def test_a_paste_or_a_late_answer_presses_no_key(terminal, ledger, words, noise):
    terminal.start(*words)
    press_and_wait(terminal, ledger.home)
    before = told(ledger.home)

    press_and_wait(terminal, ledger.home, noise + "s")

    assert told(ledger.home) == [*before, "snack"]


@pytest.mark.parametrize("cut", [1, 2, 12, 24])
def test_nor_does_an_answer_that_pauses_half_way(terminal, ledger, cut):
    answer = "\x1b]11;rgb:dddd/ffff/cccc\x1b\\"
    patient = "keyboard._OWED_SECONDS = keyboard._OWED_ESCAPE_SECONDS = 60"
    terminal.start(prelude=f"from tama.terminal import keyboard; {patient}")
    press_and_wait(terminal, ledger.home)
    before = told(ledger.home)

    terminal.type(answer[:cut])
    time.sleep(0.3)
    press_and_wait(terminal, ledger.home, answer[cut:] + "s")

    assert told(ledger.home) == [*before, "snack"]


def colours(terminal):
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    return {colour for cell in cells for colour in (cell.fg, cell.bg)}


def test_no_color_leaves_out_colour_and_keeps_clicks(terminal, ledger):
    terminal.start(env="NO_COLOR=1")

    terminal.click("l light")
    terminal.wait_for("tucked in")

    assert colours(terminal) == {"default"}


def test_a_plain_xterm_gets_only_its_sixteen_colours(terminal, ledger):
    terminal.start(env="TERM=xterm")
    terminal.wait_for("q quit")

    assert len(colours(terminal)) > 4
    assert b"8;5;" not in terminal.written
    assert b"8;2;" not in terminal.written


@both
def test_the_c_locale_gets_ascii(terminal, ledger, words):
    terminal.start(*words, env="LC_ALL=C")
    terminal.wait_for("Pixel")

    assert terminal.written.isascii()


@pytest.mark.parametrize(("paper", "bright"), [("0000/0000/0000", True), ("ffff/ffff/ffff", False)])
def test_pale_ink_is_darkened_when_the_terminal_says_it_is_light(terminal, ledger, paper, bright):
    ledger.configure("shell", "banana")
    terminal.paper = paper
    patient = "from tama.terminal import keyboard; keyboard._QUERY_SECONDS = 30"

    terminal.start(env="COLORTERM=truecolor", prelude=patient)
    terminal.type("?")
    terminal.wait_for("esc close")

    y, line = next(each for each in enumerate(terminal.screen.display) if "╭" in each[1])
    assert (brightness("#" + terminal.screen.buffer[y][line.index("╭")].fg) > 180) == bright


def test_without_unix_signals_it_runs_and_ctrl_z_does_no_harm(terminal, ledger):
    terminal.start(prelude=LIKE_WINDOWS)

    terminal.type("\x1a")
    terminal.wait_until(lambda: terminal.written.count(b"\x1b[?2004h") == 2)
    terminal.resize(40, 12)
    terminal.wait_until(lambda: "Pixel" in terminal.screen.display[0])
    terminal.type("q")

    assert terminal.exit_code() == 0
    assert terminal.restored
