"""A program in a real terminal emulator, on a private X server that can be photographed."""

import os
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image, ImageGrab

from scripts.contact_sheet import PAPERS

PAPER, INK, FONT = PAPERS["dark"], "#e4e4ee", "DejaVu Sans Mono"
FRAMES_A_SECOND = 10
PATIENCE = 60
HOLD_OPEN = r'printf "\033[?25l"; : >"$0"; "$@"; echo $? >"$0"; exec sleep 600'
"""Hides the cursor, leaves the exit status in a file, and keeps what was printed on the screen."""


class Terminal(NamedTuple):
    columns: int
    rows: int
    points: int = 18
    """Half as large again as usual, for dense screens."""
    has_pixels: bool = True

    def command(self) -> list[str]:
        if not self.has_pixels:
            looks = ["-fa", FONT, "-fs", str(self.points), "-fg", INK, "-bg", PAPER, "-b", "0"]
            size = f"{self.columns}x{self.rows}+0+0"
            return ["xterm", "-tn", "xterm-256color", *looks, "-geometry", size, "-e"]
        options = {
            "font_family": FONT,
            "font_size": self.points,
            "foreground": INK,
            "background": PAPER,
            "remember_window_size": "no",
            "initial_window_width": f"{self.columns}c",
            "initial_window_height": f"{self.rows}c",
        }
        overrides = [f"--override={name}={value}" for name, value in options.items()]
        return ["kitty", "--config=NONE", *overrides, "--"]

    def screen(self) -> str:
        """Room enough: a cell is less than one pixel across and two down for each point."""
        return f"{self.columns * self.points}x{(self.rows + 1) * 2 * self.points}x24"


class Shot(NamedTuple):
    seconds: float
    image: Image.Image


class Camera:
    def __init__(self, display: str, status: Path) -> None:
        self._display, self._status = display, status

    def still(self) -> Image.Image:
        screen = ImageGrab.grab(xdisplay=self._display)
        return screen.crop(screen.getbbox())  # Around the window, the screen is black.

    def film(self, seconds: float) -> Iterator[Shot]:
        """For so many seconds, or until the program ends."""
        began = time.monotonic()
        while (moment := time.monotonic() - began) < seconds and not self.has_ended():
            yield Shot(moment, self.still())
            time.sleep(-(time.monotonic() - began) % (1 / FRAMES_A_SECOND))

    def has_ended(self) -> bool:
        status = self._status.read_text("utf-8").strip()
        if status not in ("", "0"):
            raise RuntimeError(f"the program exited with {status}")
        return bool(status)

    def wait_for_a_picture(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if self._status.exists() and (self.has_ended() or not self.still().getcolors(4)):
                return
            time.sleep(1 / FRAMES_A_SECOND)
        raise TimeoutError("the terminal showed nothing")


@contextmanager
def running(argv: Sequence[str], env: Mapping[str, str], terminal: Terminal) -> Iterator[Camera]:
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", terminal.screen(), "-dpi", "96"]
    with TemporaryDirectory() as folder, _started([*server, "-nocursor", "-noreset"], env) as x:
        assert x.stdout
        display, status = ":" + x.stdout.readline().strip(), Path(folder, "status")
        command = [*terminal.command(), "sh", "-c", HOLD_OPEN, str(status), *argv]
        with _started(command, {**env, "DISPLAY": display, "LIBGL_ALWAYS_SOFTWARE": "1"}):
            camera = Camera(display, status)
            camera.wait_for_a_picture()
            yield camera
            camera.has_ended()


@contextmanager
def _started(argv: Sequence[str], env: Mapping[str, str]) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        argv,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)
