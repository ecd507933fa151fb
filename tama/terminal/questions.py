"""What tama asks a terminal about itself, all in one go, and what the answers mean."""

import os
import re
import select
import sys
import time
from contextlib import suppress

from tama.terminal import tmux, window
from tama.view.terminals import Terminal

_LAST = "\x1b[5n"
"""Every terminal answers this, so one that skips the other questions costs no wait."""
_ABOUT_ITSELF = (
    "\x1b[>0q"  # Name and version.
    "\x1b[c"  # Features, of which 4 is sixel.
    "\x1b[?1;1;0S"  # How many colours a sixel may have.
    "\x1b[16t"  # The size of a cell.
    "\x1b]11;?\x07"  # The background.
)
_WIDTH = "\x1b[6n\x1b7\x1b[8m─\x1b[6n\x1b8\x1b[2X"
"""How far a hidden character of ambiguous width moves the cursor."""
_ANSWERS = {
    "name": re.compile(r"\x1bP>\|([ -~]*)"),
    "features": re.compile(r"\x1b\[\?([\d;]+)c"),
    "colours": re.compile(r"\x1b\[\?1;0;(\d{1,9})S"),
    "cell": re.compile(r"\x1b\[6;([1-9]\d{0,2});([1-9]\d{0,2})t"),
    "background": re.compile(r"\x1b\]11;rgba?:" + "/".join([r"([\da-fA-F]{1,2})[\da-fA-F]*"] * 3)),
    "column": re.compile(r"\x1b\[\d+;(\d{1,9})R"),
    "last": re.compile(r"\x1b\[0n"),
}
_SIXEL_COLOURS = 256
_NEAR_SECONDS, _FAR_SECONDS = 0.3, 2
"""How long to wait for a terminal on this machine, and for one across ssh."""
_BUSY_SECONDS = 5
"""And for one that is sure to answer, which would show nothing sooner anyway."""
_REAL_TERMS = ("xterm-kitty", "xterm-ghostty", "foot", "alacritty", "wezterm", "contour", "tmux")
_REAL_VARIABLES = ("TERM_PROGRAM", "VTE_VERSION", "KONSOLE_VERSION", "XTERM_VERSION", "LC_TERMINAL")


def wording() -> str:
    return _ABOUT_ITSELF + _WIDTH * window.is_utf8() + _LAST


def is_answer(sequence: str) -> bool:
    return any(answer.match(sequence) for answer in _ANSWERS.values())


def answered(heard: str) -> bool:
    return bool(_ANSWERS["last"].search(heard))


def count_answered(heard: str) -> int:
    return len(_ANSWERS["last"].findall(heard))


def patience(has_spoken: bool) -> float:
    """Seconds to wait for an answer that would otherwise land in the shell, as if typed."""
    is_real = os.environ.get("TERM", "").startswith(_REAL_TERMS)
    if is_real or any(map(os.environ.get, _REAL_VARIABLES)):
        return _BUSY_SECONDS
    return _FAR_SECONDS if has_spoken or "SSH_TTY" in os.environ else _NEAR_SECONDS


def may_be_owed(heard: str) -> bool:
    """A multiplexer may pass the background on after its own answers."""
    return not (answered(heard) and _ANSWERS["background"].search(heard))


def understood(heard: str) -> Terminal:
    said = {topic: answer.findall(heard) for topic, answer in _ANSWERS.items()}
    name, columns = "".join(said["name"][-1:]), [int(column) for column in said["column"][-2:]]
    has_sixel = any("4" in features.split(";")[1:] for features in said["features"])
    told = [(int(across), int(down)) for down, across in said["cell"]]
    terminal = Terminal(
        name,
        sixel=has_sixel and all(int(count) >= _SIXEL_COLOURS for count in said["colours"]),
        cell=told[-1] if told else window.cell_size(),
        background="".join(
            "#" + "".join((part * 2)[:2] for part in parts) for parts in said["background"][-1:]
        ),
        wide=len(columns) == 2 and columns[1] - columns[0] == 2,
    )
    return tmux.around(terminal, tmux.clients()) if name.startswith("tmux") else terminal


def ask(questions: str, seconds: float = 0) -> str | None:
    """All that the terminal sends until it has answered. This needs no blessed, which loads slowly.

    `seconds` is a shorter wait, for a caller who goes on reading.
    None means not asked: on Windows, in the background, or over keys that wait to be read.
    """
    if sys.platform == "win32":
        return None
    import termios
    import tty

    seconds = _FAR_SECONDS if seconds and "SSH_TTY" in os.environ else seconds
    heard = b""
    with suppress(OSError, ValueError, termios.error):
        if os.tcgetpgrp(keys := sys.stdin.fileno()) != os.getpgrp():
            return None
        usual = termios.tcgetattr(keys)
        try:
            tty.setcbreak(keys, termios.TCSANOW)
            if select.select([keys], [], [], 0)[0]:
                return None
            window.write(questions)
            asked = time.monotonic()
            while not answered(heard.decode("latin-1")):
                deadline = asked + (seconds or patience(b"\x1b" in heard))
                ready = select.select([keys], [], [], max(0, deadline - time.monotonic()))[0]
                if not (ready and (more := os.read(keys, 1024))):
                    break
                heard += more
        finally:
            termios.tcsetattr(keys, termios.TCSANOW, usual)
        return heard.decode(errors="replace")
    return None


def wait_until_read() -> None:
    """Returns once the terminal has taken in all that was written."""
    ask(_LAST)
