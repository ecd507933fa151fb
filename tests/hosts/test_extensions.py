"""Pi and OpenCode: the installed JavaScript under node with the real hook."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tama import hosts
from tama.hosts.troubles import trouble_in
from tama.install import launch

NODE = shutil.which("node")
pytestmark = pytest.mark.skipif(not NODE or os.name == "nt", reason="needs node")
SECRET = "hunter2swordfish"


@pytest.fixture
def play(tama, home):
    """Install, play the steps to the host's extension, and return the sessions."""

    def call(host, *steps, file="tama.js"):
        tama("install", host, "--yes")
        path = Path(hosts.module(host).HOST.hooks_path()).with_name(file)
        words = [NODE, Path(__file__).with_name("stand_in.mjs"), host, path]
        done = subprocess.run(
            words, input=json.dumps(steps), capture_output=True, text=True, timeout=60
        )
        assert (done.returncode, done.stderr) == (0, "")
        # On a busy machine a hook's child may take longer than a command waits for it.
        for _ in range(1000):
            if not any(Path(home.markers).glob("*")):
                break
            time.sleep(0.01)
        call.seen = json.loads(done.stdout)
        assert not any(call.seen["answers"])  # An answer could change what the host does.
        return json.loads(tama("agents", "--json"))

    return call


def pi(kind, **fields):
    return {"type": kind} | fields


def pi_runs(command, text, status=0):
    call = {"toolCallId": "1", "toolName": "bash"}
    result = {"content": [{"text": text}], "structuredContent": {"exit_code": status}}
    return [
        pi("tool_execution_start", args={"command": command}, **call),
        pi("tool_execution_end", result=result, isError=bool(status), durationMs=5, **call),
    ]


def event(kind, session="one", **properties):
    return {
        "hook": "event",
        "event": {"type": kind, "properties": {"sessionID": session} | properties},
    }


def message(session="one", text="Go"):
    return {
        "hook": "chat.message",
        "input": {"sessionID": session},
        "output": {"parts": [{"text": text}]},
    }


def runs(command, output="", status=0, session="one", call="1", **state):
    about = {"sessionID": session, "callID": call, "tool": "bash"}
    arguments = {"command": command}
    state = {"status": "completed", "output": output, "metadata": {"exit": status}} | state
    state |= {"input": arguments, "time": {"start": 0, "end": 5}}
    return [
        {"hook": "tool.execute.before", "input": about, "output": {"args": arguments}},
        event("message.part.updated", session, part=about | {"type": "tool", "state": state}),
    ]


def subagent(name):
    return [event("session.created", name, info={"id": name, "parentID": "one"}), message(name)]


def asks(request, session="one", call="1"):
    return event("permission.asked", session, id=request, tool={"callID": call})


PI_BEGINS = [pi("session_start"), pi("input", source="interactive", text=SECRET), pi("agent_start")]
PI_DIES = pi("turn_end", message={"stopReason": "error", "errorMessage": f"429: {SECRET}"})
DIES = {"name": "APIError", "data": {"statusCode": 401, "message": SECRET}}
IDLE = event("session.idle")
REFUSAL = {"status": "error", "error": "The user rejected permission to use this tool call."}
STORIES = {
    "pi asks": ("pi", [*PI_BEGINS, pi("ui_prompt_start")], "waiting", 0),
    "pi is answered": (
        "pi",
        [*PI_BEGINS, pi("ui_prompt_start"), pi("ui_prompt_end")],
        "working",
        0,
    ),
    "pi between two replies": ("pi", [*PI_BEGINS, pi("turn_end", message={})], "working", 0),
    "pi will retry": ("pi", [*PI_BEGINS, PI_DIES], "working", 0),
    "pi gives up": ("pi", [*PI_BEGINS, PI_DIES, pi("agent_settled")], "failed", 0),
    "pi is stopped": ("pi", [*PI_BEGINS, PI_DIES, pi("agent_settled", aborted=True)], "idle", 0),
    "pi compacts": ("pi", [pi("session_start"), pi("session_before_compact")], "working", 0),
    "opencode is done": ("opencode", [message(), IDLE], "done", 0),
    "opencode fails, and says twice that it is idle": (
        *("opencode", [message(), event("session.error", error=DIES), IDLE, IDLE]),
        *("failed", 0),
    ),
    "opencode is refused": ("opencode", [message(), *runs("pytest", **REFUSAL), IDLE], "idle", 0),
    "one of two subagents is answered": (
        "opencode",
        [
            *(message(), *subagent("a"), *subagent("b"), asks("x", "a"), asks("y", "b", "2")),
            event("permission.replied", "a", requestID="x"),
        ],
        *("waiting", 2),
    ),
    "a subagent's end is not the turn's": (
        *("opencode", [message(), *subagent("a"), event("session.idle", "a")]),
        *("working", 0),
    ),
}


@pytest.mark.parametrize(("host", "steps", "state", "minis"), STORIES.values(), ids=STORIES)
def test_a_session_is_in_the_state_that_its_host_is_in(play, host, steps, state, minis):
    (agent,) = play(host, *steps)
    assert (agent["host"], agent["project"]) == (host, "shop")
    assert (agent["state"], agent["minis"]) == (state, minis)


@pytest.mark.parametrize(
    ("host", "start", "ran"),
    [("pi", PI_BEGINS, pi_runs), ("opencode", [message(text=SECRET)], runs)],
)
def test_work_counts_and_none_of_its_words_are_kept(play, work, home, host, start, ran):
    red, green = ran(f"pytest -k {SECRET}", SECRET, 1), ran("pytest | tail", "2 passed in 0.1s")
    play(host, *start, *red, *green)
    assert work() == {"calls": 2, "tests_failed": 1, "tests_passed": 1}
    files = [path for path in Path(home.data).rglob("*") if path.is_file()]
    assert not [path for path in files if SECRET.encode() in path.read_bytes()]


def test_a_finished_call_that_opencode_repeats_counts_once(play, work):
    start, end = runs("pytest")
    play("opencode", message(), start, end, end)
    assert work() == {"calls": 1, "tests_passed": 1}


def test_an_event_of_an_unknown_shape_does_not_fail_the_call(play):
    assert play("opencode", {"hook": "tool.execute.before"}, event("session.created")) == []


@pytest.mark.parametrize("host", ["pi", "opencode"])
def test_a_captured_session_gives_its_totals(play, work, samples, host):
    lines = (samples / "hosts/payloads" / host / "raw.jsonl").read_text().splitlines()
    play(host, *(step["event"] if host == "pi" else step for step in map(json.loads, lines)))
    assert (
        work().items() >= {"tests_passed": 1, "tests_failed": 1, "edits": 1, "commits": 1}.items()
    )


def test_the_pet_is_in_pis_widget_and_looking_answers_no_dialog(play, status):
    play("pi", *PI_BEGINS, pi("ui_prompt_start"))
    (agent,) = play(
        "pi", pi("session_start"), pi("look"), pi("session_shutdown"), file="tama-line.js"
    )
    assert status()["name"] in play.seen["widget"][0]
    assert agent["state"] == "waiting"


@pytest.mark.parametrize(("host", "steps"), [("pi", PI_BEGINS), ("opencode", [message(), IDLE])])
@pytest.mark.parametrize("gone", ["ROOT", "python"])
def test_with_tama_deleted_the_host_sees_no_error(play, user, monkeypatch, host, steps, gone):
    nowhere = str(user / "deleted")
    monkeypatch.setattr(launch, gone, nowhere if gone == "ROOT" else lambda: nowhere)
    assert play(host, *steps) == []


@pytest.mark.parametrize(
    ("error", "trouble"),
    [
        ("429 You exceeded your quota, check your billing details", "billing"),
        ("rate_limit", "rate_limit"),
        ('401: {"message":"no"}', "login"),
        ("Connection error.", "server"),
        ("400 prompt has 240150 tokens", "request"),
        ("loop_detected", ""),
    ],
)
def test_a_providers_error_is_told_by_its_kind(error, trouble):
    assert trouble_in(error) == trouble
