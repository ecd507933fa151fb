"""Running tama in a child that can be killed, and checking the pet afterwards."""

import io
import json
import os
import random
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from tama.app import intake
from tama.base.home import Home
from tama.cli import main as cli

EDIT = b'{"session_id": "s", "hook_event_name": "PostToolUse", "tool_name": "Edit"}'
Job = Callable[[], object]


class Result(NamedTuple):
    code: int
    out: str
    err: str
    seconds: float


def expect(condition: object, what: str) -> None:
    if not condition:
        raise AssertionError(what)


def in_child(job: Job, before: Job = lambda: None, kill_after: float | None = None) -> Result:
    """A fork has its imports behind it, so a kill lands in the work and not in start-up."""
    (out, out_end), (err, err_end), start = os.pipe(), os.pipe(), time.perf_counter()
    sys.stdout.flush()
    if (child := os.fork()) == 0:
        os.dup2(out_end, 1)
        os.dup2(err_end, 2)
        try:
            before()
            code = ending if isinstance(ending := job(), int) else 0
        except BaseException as error:
            print(f"Traceback: {error!r}", file=sys.stderr)
            code = 1
        sys.stdout.flush()
        os._exit(code)
    os.close(out_end)
    os.close(err_end)
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    with open(out) as printed, open(err) as complained:
        texts = printed.read(), complained.read()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    expect("Traceback" not in texts[1] and "unexpected" not in texts[1], texts[1])
    return Result(code, *texts, time.perf_counter() - start)


def tama(*words: str, stdin: bytes = b"") -> Job:
    def job() -> int:
        sys.stdin = io.TextIOWrapper(io.BytesIO(stdin))
        return cli.run(list(words))

    return job


class Trial:
    """One home, and what its pet must be."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.random, self.edits = folder, random.Random(seed), 0
        self.home = Home(str(folder), str(folder))
        os.environ.update(TAMA_HOME=str(folder), TAMA_SEED=str(seed))
        self.id = self.status()[0]["id"]

    def status(self, before: Job = lambda: None) -> tuple[dict[str, Any], str]:
        result = in_child(tama("status", "--json"), before)
        expect(result.code == 0, f"status failed: {result.err}")
        return json.loads(result.out), result.err

    def hook(self) -> None:
        intake.take(self.home, "claude", EDIT, time.time())

    def check(self, *gains: int, before: Job = lambda: None) -> None:
        """The pet is the same, and has gained one of these numbers of edits."""
        pet, told = self.status(before)
        expect(pet["id"] == self.id and not told, f"another pet, or damage: {told}")
        gained = pet["work"]["edits"] - self.edits
        expect(gained in gains, f"gained {gained} edits, not one of {gains}")
        self.edits += gained
