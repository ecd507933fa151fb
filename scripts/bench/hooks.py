"""What hosts wait for: the hook, the status line and the shell's prompt."""

import json
import subprocess
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from scripts.bench import prompt, timing
from scripts.bench.setting import Bench, home_of
from scripts.bench.timing import Cost, Row
from tama.app.ledger import Ledger
from tama.app.watcher import look

_AS_ON_WINDOWS = (
    "import sys; sys.modules['fcntl'] = None; del sys.argv[0]; exec(open(sys.argv[0]).read())"
)
_SESSION: dict[str, object] = {"session_id": "bench", "cwd": "/home/dev/project"}
_EDIT = _SESSION | {"hook_event_name": "PostToolUse", "tool_name": "Edit"}
_SHELL = _EDIT | {"tool_name": "Bash", "tool_input": {"command": "ls -la src"}}
_GAUGES = _SESSION | {"context_window": {"used_percentage": 23}}


def hook(bench: Bench) -> Iterator[Row]:
    payloads = prompt.sample_payloads()
    for host, payload in payloads.items():
        cost = bench.in_floors(_hook(bench, bench.copy_of(bench.new_pet), host, payload))
        yield from _wait_and_cpu(host, cost)
    user = bench.copy_of(bench.year_old_pet)
    cost = bench.in_floors(_hook(bench, user, "claude", payloads["claude"]))
    yield from _wait_and_cpu("claude, year-old pet", cost)

    large = json.dumps(_EDIT | {"tool_response": {"content": "a line of code\n" * 333_333}})
    cost = bench.in_floors(_hook(bench, user, "claude", large.encode()))
    yield Row("hook wait: 5 MB payload", cost.wait, "× floor", 2.5)

    python, isolated, no_site, *script = bench.launcher(user, "hook.py", "claude")
    inline = [python, isolated, no_site, "-c", _AS_ON_WINDOWS, *script]
    cost = bench.in_floors(partial(timing.run, inline, bench.environment(user), payloads["claude"]))
    yield Row("hook wait: without fork", cost.wait, "× floor", 3.5)
    yield Row("16 writers × 50 events", _kept_of_800(bench), "kept", least=800)


def status_line(bench: Bench) -> Iterator[Row]:
    for age, pet in bench.pets.items():
        yield from status_line_of(bench, bench.copy_of(pet), f"{age} pet")
    user = bench.copy_of(bench.new_pet)
    bench.run(user, "config", "statusline", "band")
    yield from status_line_of(bench, user, "the whole band")


def status_line_of(bench: Bench, user: Path, what: str) -> Iterator[Row]:
    def send(event: Mapping[str, object]) -> Cost:
        return _hook(bench, user, "claude", json.dumps(event).encode())()

    argv, payload = bench.launcher(user, "statusline.py"), json.dumps(_GAUGES).encode()
    line = partial(timing.run, argv, bench.environment(user), payload)

    def after_an_event() -> Cost:
        send(_EDIT)
        return line()

    def after_a_test_run() -> Cost:
        send(
            _SHELL | {"tool_input": {"command": "pytest"}, "tool_response": {"stdout": "1 passed"}}
        )
        return line()

    def one_call(call: dict[str, object]) -> Cost:
        costs = send(call | {"hook_event_name": "PreToolUse"}), send(call), line()
        return Cost(sum(cost.wait for cost in costs), sum(cost.cpu for cost in costs))

    # A band moves, and news is drawn afresh.
    ordinary = 7 if "band" in what else 1.5
    send(_SESSION | {"hook_event_name": "UserPromptSubmit"})
    wait = bench.in_floors(after_an_event).wait
    yield Row(f"status line after an ordinary call: {what}", wait, "× floor", ordinary)
    if "band" not in what:
        for name, call, budget in ("an edit", _EDIT, 6), ("a shell command", _SHELL, None):
            cpu = bench.in_floors(partial(one_call, call)).cpu
            yield Row(f"CPU of a whole tool call, {name}: {what}", cpu, "× floor", budget)
    wait = bench.in_floors(after_a_test_run).wait
    yield Row(f"status line after a test run: {what}", wait, "× floor", 7)
    yield Row(f"status line unchanged: {what}", bench.in_floors(line).wait, "× floor", 2.5)


def shell_prompt(bench: Bench) -> Iterator[Row]:
    for shell, added in prompt.added_ms().items():
        yield Row(f"added to a prompt: {shell}", added, "ms", 2)


def _hook(bench: Bench, user: Path, host: str, payload: bytes) -> partial[Cost]:
    argv = bench.launcher(user, "hook.py", host)
    return partial(timing.run, argv, bench.environment(user), payload)


def _wait_and_cpu(what: str, cost: Cost) -> Iterator[Row]:
    yield Row(f"hook wait: {what}", cost.wait, "× floor", 1.3)
    yield Row(f"hook CPU: {what}", cost.cpu, "× floor", 4)


def _kept_of_800(bench: Bench) -> int:
    user = bench.copy_of(bench.new_pet)
    argv, payload = bench.launcher(user, "hook.py", "claude"), json.dumps(_EDIT).encode()
    with ThreadPoolExecutor(16) as writers:
        for _ in range(800):
            writers.submit(subprocess.run, argv, input=payload, env=bench.environment(user))
    bench.run(user, "status")
    return look(Ledger(home_of(user))).status.work.edits
