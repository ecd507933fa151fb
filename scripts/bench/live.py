"""What a live view costs, measured on a pseudo-terminal.

Each function takes the `tama` executable, a home folder of its own, and the words to run.
"""

import fcntl
import json
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tama.app import intake
from tama.app.ledger import Ledger
from tama.app.watcher import Watcher, look
from tama.art.stage import load_stage
from tama.band.live import Band
from tama.band.strip import Setup
from tama.base.home import Home
from tama.device.controls import Device
from tama.live.surface import Display, Surface
from tama.sim.events import Call, Lights, Pat
from tama.terminal.painter import Painter
from tama.text.ansi import Palette

DEVICE, BAND = ("device",), ("band", "on")
FRAME_END = b"\x1b[?2026l"
_CURSOR_QUERY, _CURSOR_ANSWER = b"\x1b[6n", b"\x1b[1;1R"
_STATUS_QUERY, _STATUS_ANSWER = b"\x1b[5n", b"\x1b[0n"
_CELL_AND_PAPER = b"\x1b[6;18;9t\x1b]11;rgb:1e/1e/28\x07"
TERMINALS = {
    "kitty": b"\x1bP>|kitty(0.41.1)\x1b\\" + _CELL_AND_PAPER,
    "sixel": b"\x1bP>|foot(1.21.0)\x1b\\\x1b[?62;4c" + _CELL_AND_PAPER,
    "octants": b"\x1bP>|VTE(7800)\x1b\\" + _CELL_AND_PAPER,
}
"""What a terminal with each kind of pixels says about itself."""
_WORKING = {"hook_event_name": "PreToolUse", "session_id": "bench", "tool_name": "Bash"}
_WORKING_INPUT = {"tool_input": {"command": "npm test"}, "tool_use_id": "1", "cwd": "/project"}


class Window:
    """A program on a pseudo-terminal that answers its queries."""

    def __init__(self, argv: Sequence[str], env: dict[str, str], size: tuple[int, int]) -> None:
        self.fd, self.device = pty.openpty()
        self.about_itself = b""
        self.resize(*size)
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            argv,
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            env=env,
            start_new_session=True,
        )

    def resize(self, columns: int, rows: int) -> None:
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def type(self, text: str) -> None:
        os.write(self.fd, text.encode())

    def read(self, seconds: float, until: bytes = b"") -> bytes:
        """What it writes in that time, or up to the moment that it has written `until`."""
        seen, end = b"", time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0 and not (until and until in seen):
            if select.select([self.fd], [], [], left)[0]:
                seen += (chunk := os.read(self.fd, 1 << 16))
                os.write(self.fd, _CURSOR_ANSWER * chunk.count(_CURSOR_QUERY))
                os.write(self.fd, (self.about_itself + _STATUS_ANSWER) * chunk.count(_STATUS_QUERY))
        return seen

    def next_frame(self) -> float:
        """The moment at which the next frame is complete."""
        if FRAME_END not in (seen := self.read(10, until=FRAME_END)):
            raise TimeoutError(seen)
        return time.perf_counter()

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.fd)
        os.close(self.device)


def first_frame_ms(tama: str, home: str, words: Sequence[str], rounds: int = 11) -> float:
    _prepare(tama, home)
    times = []
    for _ in range(rounds):
        with _opened(tama, home, words, settle=0) as window:
            times.append(window.next_frame() - window.began)
    return 1000 * statistics.median(times)


def active(
    tama: str, home: str, words: Sequence[str], seconds: float = 10, terminal: bytes = b""
) -> dict[str, float]:
    """While it acts out a running command: percent of a core, frames a second, and memory."""
    _prepare(tama, home)
    _start_working(tama, home)
    with _opened(tama, home, words, settle=0) as window:
        window.about_itself, pid = terminal, window.process.pid
        window.read(2)
        cpu, memory = _cpu_seconds(pid), _resident_mb(pid)
        written = window.read(seconds)
        return {
            "cpu_percent": 100 * (_cpu_seconds(pid) - cpu) / seconds,
            "frames_a_second": written.count(FRAME_END) / seconds,
            "kb_a_second": len(written) / seconds / 1000,
            "rss_mb": _resident_mb(pid),
            "rss_growth_mb": _resident_mb(pid) - memory,
        }


def hopping(tama: str, home: str, words: Sequence[str], terminal: bytes) -> dict[str, float]:
    """Ten seconds of Bug Hop, with space pressed twice a second."""
    _prepare(tama, home)
    with _opened(tama, home, words, settle=0) as window:
        window.about_itself, pid, written = terminal, window.process.pid, b""
        window.read(2)
        window.type("h")
        cpu = _cpu_seconds(pid)
        for _ in range(20):
            window.type(" ")
            written += window.read(0.5)
        return {"cpu_percent": 10 * (_cpu_seconds(pid) - cpu), "kb_a_second": len(written) / 10_000}


def crowded_cpu_percent(tama: str, home: str, seconds: int = 10) -> float:
    """The band while twenty sessions with long pasts are open, and one call ends each second."""
    _prepare(tama, home)
    calls = [
        _WORKING | _WORKING_INPUT | {"session_id": f"s{number % 20}", "hook_event_name": event}
        for number in range(400)
        for event in ("PostToolUse", "PreToolUse")
    ]
    for call in calls:
        intake.take(Home(home, home), "claude", json.dumps(call).encode(), time.time())
    with _opened(tama, home, BAND) as window:
        cpu, began = _cpu_seconds(window.process.pid), time.perf_counter()
        for call in calls[: 2 * seconds]:
            _hook(tama, home, call)
            window.read(0.4)
        return 100 * (_cpu_seconds(window.process.pid) - cpu) / (time.perf_counter() - began)


def asleep_cpu_percent(tama: str, home: str, words: Sequence[str], seconds: float = 20) -> float:
    _prepare(tama, home, asleep=True)
    with _opened(tama, home, words) as window:
        cpu = _cpu_seconds(window.process.pid)
        window.read(seconds)
        return 100 * (_cpu_seconds(window.process.pid) - cpu) / seconds


def bytes_for_unchanged_frames(tama: str, home: str, words: Sequence[str]) -> int:
    """With motion off, a key that means nothing asks for the same frame again."""
    _prepare(tama, home, motion="off")
    # Its last words and its age are part of the frame, and neither may run out meanwhile.
    ledger = Ledger(Home(home, home))
    while (view := look(ledger)).speech or view.lively or view.now % 60 > 52:
        time.sleep(0.25)
    with _opened(tama, home, words) as window:
        written = 0
        for _ in range(20):
            window.type("x")
            written += len(window.read(0.1))
        return written


def key_to_frame_ms(tama: str, home: str, words: Sequence[str], rounds: int = 15) -> float:
    """Each press of the lights key is stored, folded and drawn. Nothing else moves."""
    _prepare(tama, home, motion="off")
    times = []
    with _opened(tama, home, words) as window:
        for _ in range(rounds):
            began = time.perf_counter()
            window.type("l")
            times.append(window.next_frame() - began)
            window.read(0.1)
    return 1000 * statistics.median(times)


def event_to_frame_ms(tama: str, home: str, words: Sequence[str], rounds: int = 15) -> float:
    """The longest wait from another process's stored event to the frame that shows it."""
    _prepare(tama, home, motion="off")
    times, other = [], Ledger(Home(home, home))
    with _opened(tama, home, words) as window:
        for round_ in range(rounds):
            other.record(Lights())
            began = time.perf_counter()
            times.append(window.next_frame() - began)
            window.read(0.05 + 0.2 * round_ / rounds)
    return 1000 * max(times)


def growth_over_an_hour_mb(tama: str, home: str, name: str) -> float:
    """In a process of its own, since memory that this one has freed would hide a leak."""
    _prepare(tama, home)
    return float(subprocess.check_output([sys.executable, "-m", __name__, home, name]))


def _live_an_hour(home: str, name: str) -> float:
    """Ten frames for each second of a busy hour, after five minutes' warm-up."""
    surface: Surface = Device() if name == "device" else Band(Setup("on"))
    now, palette = time.time(), Palette()
    ledger = Ledger(Home(home, home), clock=lambda: now)
    watcher, painter = Watcher(ledger), Painter(palette)
    display = Display(80, 24, palette, load_stage(ledger.home, watcher.look().theme))
    marks, before = ("edit", "test_fail", "test_pass", "commit", "error"), 0.0
    for frame in range(-3000, 60 * 600):
        now += 0.1
        if frame % 100 == 0:
            ledger.record(Call([marks[frame // 100 % len(marks)]]))
        painter.paint(surface.render(watcher.look(), display).rows)
        before = _resident_mb(os.getpid()) if frame == 0 else before
    return _resident_mb(os.getpid()) - before


def environment(home: str) -> dict[str, str]:
    terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
    return terminal | {"HOME": home, "TAMA_HOME": home, "PATH": os.environ["PATH"]}


@contextmanager
def _opened(tama: str, home: str, words: Sequence[str], settle: float = 2) -> Iterator[Window]:
    window = Window([tama, *words], environment(home), (80, 24))
    try:
        window.read(settle)
        yield window
    finally:
        window.close()


def _prepare(tama: str, home: str, *, asleep: bool = False, motion: str = "on") -> None:
    """A hatched pet that has seen work and finished talking, and no coding session."""
    ledger = Ledger(Home(home, home), clock=lambda: time.time() - 20)
    while look(ledger).status.stage == "egg":
        ledger.record(Pat())
    ledger.record(Call(["edit"]))
    if (look(ledger).status.state == "tucked") != asleep:
        ledger.record(Lights())
    ledger.configure("motion", motion)
    _hook(tama, home, {"hook_event_name": "SessionEnd", "session_id": "bench"})


def _start_working(tama: str, home: str) -> None:
    _hook(tama, home, _WORKING | _WORKING_INPUT)


def _hook(tama: str, home: str, payload: object) -> None:
    sent = json.dumps(payload).encode()
    subprocess.run([tama, "hook", "claude"], input=sent, env=environment(home), check=True)


def _cpu_seconds(pid: int) -> float:
    """To the nanosecond where there is a /proc, and otherwise as `ps` rounds it."""
    if os.path.exists(path := f"/proc/{pid}/schedstat"):
        with open(path, encoding="ascii") as file:
            return int(file.read().split()[0]) / 1e9
    parts = reversed(_ps(pid, "time").split(":"))
    return float(sum(float(part) * 60**place for place, part in enumerate(parts)))


def _resident_mb(pid: int) -> float:
    if os.path.exists(path := f"/proc/{pid}/status"):
        with open(path, encoding="utf-8") as file:
            return int(re.findall(r"VmRSS:\s*(\d+)", file.read())[0]) / 1024
    return int(_ps(pid, "rss")) / 1024


def _ps(pid: int, field: str) -> str:
    return subprocess.check_output(["ps", "-o", f"{field}=", "-p", str(pid)], text=True).strip()


if __name__ == "__main__":
    print(_live_an_hour(*sys.argv[1:]))
