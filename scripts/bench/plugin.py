"""What a tool call costs in Claude Code, when the plugin's running process takes its events."""

import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO

from scripts.bench import timing
from scripts.bench.setting import Bench, home_of
from scripts.bench.timing import Row
from tama.install import claims

_CALL = {
    "session_id": "bench",
    "cwd": "/home/dev/project",
    "tool_name": "Bash",
    "tool_input": {"command": "ls -l"},
    "tool_response": {"stdout": "a line of output\n" * 40},
}
_CLAUDE = {"CLAUDE_PID": "1", "CLAUDE_CODE_SESSION_ID": "bench"}
PAUSE = 0.25
"""Seconds after each event, so that the band shows every one."""


class Pane:
    def __init__(self, pid: int, words: IO[bytes], news: IO[bytes]) -> None:
        self._pid, self._words, self._news, self._numbers = pid, words, news, count(1)

    def tell(self, kind: str, **fields: object) -> None:
        self._words.write(json.dumps({"type": kind, **fields}).encode() + b"\n")
        self._words.flush()

    def event(self, name: str) -> None:
        """Returns once it is stored."""
        number = next(self._numbers)
        payload = _CALL | {"hook_event_name": name, "tool_use_id": str((number + 1) // 2)}
        self.tell("event", number=number, at=time.time(), payload=json.dumps(payload))
        next(line for line in self._news if line.startswith(b'{"taken"'))

    def seconds_for_a_call(self, pause: float) -> float:
        before = self._cpu()
        for name in "PreToolUse", "PostToolUse":
            self.event(name)
            time.sleep(pause)
        return self._cpu() - before

    def _cpu(self) -> float:
        threads = Path(f"/proc/{self._pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def tool_call(bench: Bench) -> Iterator[Row]:
    """Its own figure has no band, whose frames have a budget of their own."""
    floor = timing.typical(bench.floor().cpu for _ in range(bench.rounds))
    for age, pet in bench.pets.items():
        user = bench.copy_of(pet)
        with _pane(bench, user, "") as pane:
            calls = [pane.seconds_for_a_call(0.01) for _ in range(bench.rounds)]
        yield Row(
            f"tool call's CPU, plugin: {age} pet", timing.typical(calls) / floor, "× floor", 1
        )
        with _pane(bench, user, "bench") as pane:
            pane.tell("terminal", cell=[9, 18])
            pane.tell("room", site="band", columns=100, rows=8)
            calls = [pane.seconds_for_a_call(PAUSE) for _ in range(bench.rounds)]
        what = "  with half a second of the band in pixels"
        yield Row(what, timing.typical(calls) / floor, "× floor")
    yield Row("  added by the two hooks, standing back", 2 * _standing_back(bench), "× floor", 0.5)


def _standing_back(bench: Bench) -> float:
    user = bench.copy_of(bench.new_pet)
    bench.run(user, "install", "claude", "--yes")
    hooks = json.loads((user / ".claude/settings.json").read_text())["hooks"]
    line, home = hooks["PostToolUse"][0]["hooks"][0]["command"], home_of(user)
    Path(home.folder(claims.folder(home)), "1.bench").write_text("0\n")  # Our own process group.
    environment, payload = bench.environment(user) | _CLAUDE, json.dumps(_CALL).encode()
    return bench.in_floors(partial(timing.run, ["sh", "-c", line], environment, payload)).cpu


@contextmanager
def _pane(bench: Bench, user: Path, session: str) -> Iterator[Pane]:
    argv, pipe = [bench.tama, "pane", f"--session={session}"], subprocess.PIPE
    with subprocess.Popen(argv, env=bench.environment(user), stdin=pipe, stdout=pipe) as process:
        assert process.stdin
        assert process.stdout
        yield Pane(process.pid, process.stdin, process.stdout)
        process.communicate()
