import os
import re
import select
import shlex
import signal
import struct
import subprocess
import sys
import time
from contextlib import suppress

import pyte
import pytest

from tests.hands import Hands

ALTERNATE_SCREEN, MOUSE, PASTE = (mode << 5 for mode in (1049, 1000, 2004))
PATIENCE = 60
_DEVICE_CONTROL = re.compile(rb"\x1bP.*?\x1b\\|\x1b\[>0?q|\x1b_G.*?\x1b\\")


class Terminal:
    """A shell on a pseudo-terminal, with pyte for its screen."""

    def __init__(self):
        import termios

        self.fd, self.device = os.openpty()
        self._silence = os.pipe()
        self.modes = lambda: termios.tcgetattr(self.device)
        self.screen, self.written, self.paper = pyte.Screen(80, 24), b"", ""
        self.about_itself = ""
        """What it answers when it is asked its name."""
        self.screen.write_process_input = self.type
        self._stream = pyte.ByteStream(self.screen)
        self.resize(80, 24)
        self._usual = self.modes()
        self.shell = subprocess.Popen(
            ["sh", "-i"],
            preexec_fn=self._log_in,
            env=os.environ | {"TERM": "xterm-256color", "PS1": "shell> "},
        )
        self.wait_for("shell>")

    def _log_in(self):
        os.login_tty(self.device)
        for number in (signal.SIGINT, signal.SIGTSTP):  # A background test run ignores these.
            signal.signal(number, signal.SIG_DFL)

    def start(self, *words, prelude="pass", env=""):
        """Run tama, and wait until it listens. The prelude is Python that runs before it."""
        with open(script := os.path.expanduser("~/tama_here.py"), "w") as file:
            file.write(f"{prelude}\nfrom tama.__main__ import main\nmain()\n")
        self.type(f"{env} {shlex.join([sys.executable, script, *words])}\n")
        self.wait_until(lambda: self.listening)

    @property
    def listening(self):
        """It draws the screen anew once it has had the answers to its questions."""
        drawn = re.search(rb"\[2J.*?\?2026l", self.written.rpartition(b"\x1b[?2004")[2], re.DOTALL)
        return drawn and {ALTERNATE_SCREEN, PASTE} <= self.screen.mode

    @property
    def restored(self):
        taken = {ALTERNATE_SCREEN, MOUSE, PASTE} & self.screen.mode or self.screen.cursor.hidden
        return not taken and pyte.modes.DECAWM in self.screen.mode and self.modes() == self._usual

    @property
    def foreground(self):
        """The job that has the terminal, which is tama's own process."""
        return os.tcgetpgrp(self.fd)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, text):
        os.write(self.fd, text.encode())

    def click(self, words):
        self.wait_for(words)
        y, line = next((y, line) for y, line in enumerate(self.screen.display) if words in line)
        self.type("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m".format(line.index(words) + 1, y + 1))

    def resize(self, columns, rows):
        import fcntl
        import termios

        self.screen.resize(rows, columns)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def wait_for(self, words):
        self.wait_until(lambda: words in self.text)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            if select.select([self.fd], [], [], 0.05)[0]:
                self.written += (chunk := os.read(self.fd, 1 << 16))
                if b"\x1b[>0q" in chunk:
                    self.type(self.about_itself)
                if self.paper and b"\x1b]11;?" in chunk:
                    self.type(f"\x1b]11;rgb:{self.paper}\x07")
                self._stream.feed(_DEVICE_CONTROL.sub(b"", chunk))

    def exit_code(self):
        self.wait_until(lambda: self.foreground == self.shell.pid)
        self.type("echo code=$?.\n")
        self.wait_until(lambda: re.search(rb"code=\d+\.", self.written))
        return int(re.findall(rb"code=(\d+)\.", self.written)[-1])

    def hang_up(self):
        """Close the window. A pipe that stays silent takes the place of its end."""
        os.dup2(self._silence[0], self.fd)

    def close(self):
        with suppress(OSError):
            if self.foreground not in (0, self.shell.pid):
                os.killpg(self.foreground, signal.SIGKILL)
        self.shell.kill()
        for fd in (self.fd, self.device, *self._silence):
            os.close(fd)
        self.shell.wait()


@pytest.fixture
def terminal():
    pytest.importorskip("termios")
    opened = Terminal()
    yield opened
    opened.close()


@pytest.fixture
def ledger(home):
    """Pixel hatched a minute ago, and has fallen quiet."""
    made = Hands(home, clock=lambda: time.time() - 60)
    made.act("name", name="Pixel")
    for _ in range(5):
        made.act("pat")
    return Hands(home)
