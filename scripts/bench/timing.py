"""Time whole processes against the floor, a bare `python -I -S -c pass`."""

import ctypes
import os
import resource
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

_PR_SET_CHILD_SUBREAPER = 36


class Row(NamedTuple):
    what: str
    figure: float
    unit: str
    most: float | None = None
    least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.most is not None and self.figure > self.most
        return too_high or (self.least is not None and self.figure < self.least)


class Cost(NamedTuple):
    wait: float
    """Until the process has ended and its pipes have closed."""
    cpu: float
    """Of the process and of any child that it left running."""


def adopt_orphans() -> None:
    """The hook's detached child becomes ours, so that it can be waited for and its CPU counted."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def run(argv: Sequence[str], env: dict[str, str], stdin: bytes = b"") -> Cost:
    """In seconds. A process that fails is never timed."""
    cpu, began = _cpu_of_children(), time.perf_counter()
    done = subprocess.run(argv, input=stdin, env=env, cwd=env["HOME"], capture_output=True)
    wait = time.perf_counter() - began
    with suppress(ChildProcessError):
        while True:
            os.wait()
    if done.returncode:
        raise RuntimeError(f"{argv} failed: {done.stderr.decode()}")
    return Cost(wait, _cpu_of_children() - cpu)


def in_floors(work: Callable[[], Cost], floor: Callable[[], Cost], rounds: int) -> Cost:
    """The two take turns, so that a busy moment slows both. The first round only warms caches."""
    costs, floors = zip(*[(work(), floor()) for _ in range(rounds + 1)][1:], strict=True)
    return Cost(
        typical(cost.wait for cost in costs) / typical(bare.wait for bare in floors),
        typical(cost.cpu for cost in costs) / typical(bare.cpu for bare in floors),
    )


def typical(seconds: Iterable[float]) -> float:
    """The lower quartile. Noise only adds time, and in the floor it would flatter every ratio."""
    ordered = sorted(seconds)
    return ordered[len(ordered) // 4]


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
