"""The open device and band in real pixels, on a pseudo-terminal that answers as a real one."""

import time
from collections.abc import Iterator

from scripts.bench import live
from scripts.bench.setting import Bench
from scripts.bench.surfaces import OPENED_BY, _home
from scripts.bench.timing import Row

_REST = "\x1b[6;18;9t\x1b]11;rgb:1e/1e/28\x07\x1b[0n"
ANSWERS = {
    "kitty": "\x1bP>|kitty(0.41.1)\x1b\\" + _REST,
    "sixel": "\x1bP>|foot(1.21.0)\x1b\\\x1b[?62;4c" + _REST,
    "octants": "\x1bP>|VTE(7800)\x1b\\" + _REST,
}


def in_pixels(bench: Bench) -> Iterator[Row]:
    for name, words in OPENED_BY.items():
        for medium, answers in ANSWERS.items():
            cpu, rate = at_work(bench.tama, _home(bench, bench.new_pet), words, answers)
            yield Row(f"{name} in {medium}, CPU at work", cpu, "%", 3)
            yield Row(f"{name} in {medium}, output", rate, "kB/s", 50)


def at_work(
    tama: str, home: str, words: tuple[str, ...], answers: str, seconds: float = 10
) -> tuple[float, float]:
    """Percent of a core, and kilobytes a second."""
    live._prepare(tama, home)
    live._start_working(tama, home)
    with live._opened(tama, home, words, settle=0) as window:
        window.read(10, until=b"\x1b[5n")
        window.type(answers)
        window.read(2)
        cpu, began = live._cpu_seconds(window.process.pid), time.perf_counter()
        written = len(window.read(seconds))
        cpu = live._cpu_seconds(window.process.pid) - cpu
        return 100 * cpu / (time.perf_counter() - began), written / seconds / 1000
