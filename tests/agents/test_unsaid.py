"""What hosts leave unsaid. The traces are as Codex 0.177, Gemini 0.72 and Copilot 1.0 left them."""

import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tama.agents import processes
from tests.hosts.agents import Codex, Copilot, Gemini

codex, copilot, gemini = Codex(), Copilot(), Gemini()


@pytest.fixture
def state(tama, clock):
    def later():
        clock.shift(2)
        return json.loads(tama("agents", "--json"))[0]["state"]

    return later


@pytest.fixture
def trace(user, clock):
    def add(name, **entry):
        clock.shift(0.1)
        (path := user / name).parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            print(json.dumps(entry | {"timestamp": datetime.now(UTC).isoformat()}), file=file)

    return add


def test_codex_is_at_work_once_its_log_has_the_answer_to_that_call(send, state, user):
    begin = codex.begin("make")
    asks = begin | {"hook_event_name": "PermissionRequest", "tool_use_id": None}
    send("codex", codex.prompt("Go"), begin | {"tool_use_id": "exec-7"}, asks)
    assert state() == "waiting"
    (user / ".codex").mkdir()
    with closing(sqlite3.connect(user / ".codex/logs_2.sqlite", isolation_level=None)) as log:
        log.execute("CREATE TABLE logs (ts INTEGER, feedback_log_body TEXT)")
        for call, then in ("exec-6", "waiting"), ("exec-7", "working"):
            line = f'session_loop{{}}: Submission op=ExecApproval {{ id: "{call}" }}'
            log.execute("INSERT INTO logs VALUES (?, ?)", (time.time(), line))
            assert state() == then


def test_copilot_waits_until_each_dialog_is_answered_and_rests_after_esc(send, state, trace):
    events = f".copilot/session-state/{copilot.event()['sessionId']}/events.jsonl"
    send("copilot", copilot.prompt("Go"), copilot.begin("make"))
    send("copilot", copilot.event(notification_type="permission_prompt"))
    for kind, request, then in (
        *(("requested", "a", "waiting"), ("requested", "b", "waiting")),
        *(("completed", "a", "waiting"), ("completed", "b", "working")),
    ):
        trace(events, type=f"permission.{kind}", data={"requestId": request})
        assert state() == then
    send("copilot", copilot.event(notification_type="elicitation_dialog"))
    trace(events, type="hook.start", data={"input": {"notificationType": "elicitation_dialog"}})
    assert state() == "waiting"
    trace(events, type="abort")
    assert state() == "idle"
    send("copilot", copilot.prompt("Go on"))
    assert state() == "working"


def test_copilot_rests_once_a_prompt_is_taken_back(send, state, trace, user, clock):
    events = user / f".copilot/session-state/{copilot.event()['sessionId']}/events.jsonl"

    def state_once_written():
        os.utime(events, (time.time(), time.time()))
        return state()

    trace(events, type="assistant.turn_end")
    earlier = events.read_bytes()
    os.utime(events, (time.time(), time.time()))
    clock.shift(10)
    send("copilot", copilot.prompt("Go"))
    assert state() == "working"
    trace(events, type="user.message")
    trace(events, type="session.model_change")
    assert state_once_written() == "working"
    events.write_bytes(earlier)
    trace(events, type="session.usage_checkpoint")
    assert state_once_written() == "idle"


def test_gemini_rests_after_a_refusal_until_the_next_prompt(send, state, trace):
    chat = f".gemini/tmp/shop/chats/session-2027-01-04-{gemini.stop()['session_id'][:8]}.jsonl"
    send("gemini", gemini.prompt("Go"), gemini.begin("make"), gemini.event("Notification"))
    trace(chat, type="user", content="Request cancelled.")
    assert state() == "waiting"
    trace(chat, type="info", content="Request cancelled.")
    assert state() == "idle"
    send("gemini", gemini.prompt("Go on"))
    assert state() == "working"


HOST = """
import subprocess, sys
children = []
for line in sys.stdin:
    children.append(subprocess.Popen("cat", stdin=-1, start_new_session=line == "command\\n"))
    print(flush=True)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems tell only whole seconds")
def test_only_a_command_begun_since_the_dialog_shows_that_it_was_allowed():
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", HOST], 0, stdin=pipe, stdout=pipe) as host:
        identity, asked = processes.identify(processes.look_up(host.pid)), time.time() - 1
        for child, shows in (b"hook\n", False), (b"command\n", True):
            host.stdin.write(child)
            host.stdout.readline()
            assert processes.began_a_command(identity, asked) == shows
        assert not processes.began_a_command(identity, time.time() + 1)
