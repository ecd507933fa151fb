"""Run a program on a pseudo-terminal, and keep each screen that it shows."""

import os
import select
import subprocess
import termios
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import pyte
from pyte.screens import Char

Cells = list[list[Char]]
FRAME_END = b"\x1b[?2026l"
ANSWERS = {b"\x1b]11;?": b"\x1b]11;rgb:1c1c/1d1d/2626\x1b\\", b"\x1b[6n": b"\x1b[1;1R"}
"""What a terminal says when asked for its background and its cursor."""


class Shot(NamedTuple):
    seconds: float
    cells: Cells


def film(
    argv: Sequence[str], env: Mapping[str, str], size: tuple[int, int], seconds: float
) -> list[Shot]:
    """Each frame of a live view, or the one screen that a command leaves, in so many seconds."""
    # Emulating is slow, so it waits until the program has ended.
    output = list(_output(argv, env, size, seconds))
    screen, shots = pyte.Screen(*size), []
    stream, pending = pyte.ByteStream(screen), b""
    for moment, chunk in output:
        *frames, pending = (pending + chunk).split(FRAME_END)
        if frames:
            stream.feed(b"".join(frames))
            shots.append(Shot(moment, cells_of(screen)))
    stream.feed(pending)
    return shots or [Shot(0, cells_of(screen))]


def cells_of(screen: pyte.Screen) -> Cells:
    return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]


def _output(
    argv: Sequence[str], env: Mapping[str, str], size: tuple[int, int], seconds: float
) -> Iterator[tuple[float, bytes]]:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, size[::-1])
    program = subprocess.Popen(argv, stdin=theirs, stdout=theirs, env=env, start_new_session=True)
    began = time.monotonic()
    try:
        while time.monotonic() - began < seconds:
            if select.select([ours], [], [], 0.1)[0]:
                chunk = os.read(ours, 1 << 16)
                os.write(ours, b"".join(a for asked, a in ANSWERS.items() if asked in chunk))
                yield time.monotonic() - began, chunk
            elif program.poll() == 0:
                return
            elif program.returncode:
                raise subprocess.CalledProcessError(program.returncode, argv)
    finally:
        program.kill()
        program.wait()
        os.close(ours)
        os.close(theirs)
