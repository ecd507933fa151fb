"""What Qwen Code tells only in a roundabout way. The shapes are those that 0.35.1 sent."""

import json
import os
from datetime import UTC, datetime

import pytest

from tama.agents import processes
from tama.app import intake
from tama.store import sessions
from tests.hosts.agents import Qwen

qwen = Qwen()
AT_REST = qwen.event("Notification", notification_type="idle_prompt")
FAILURE = qwen.event("StopFailure", error="rate_limit")
HELPER = qwen.event("SubagentStart", agent_id="explore-call_1")


def delegated(status):
    shown = {"returnDisplay": {"subagentName": "explore", "status": status}}
    return qwen.call("PostToolUse", "agent", {}, tool_call_id="call_1", tool_response=shown)


@pytest.fixture
def after(send, tama):
    def play(*payloads):
        send("qwen", qwen.prompt("Go"), *payloads)
        (agent,) = json.loads(tama("agents", "--json"))
        return agent["state"], agent["minis"]

    return play


@pytest.mark.parametrize(
    ("payloads", "state", "minis"),
    [
        ([qwen.begin("rm x"), qwen.event("PermissionRequest")], "waiting", 0),
        ([qwen.begin("rm x"), qwen.event("PermissionRequest"), AT_REST], "idle", 0),
        ([qwen.stop(), AT_REST], "done", 0),
        ([FAILURE, AT_REST], "failed", 0),
        ([AT_REST, FAILURE], "failed", 0),
        ([qwen.event("PostCompact"), qwen.event("SessionStart", source="compact")], "working", 0),
        ([HELPER, delegated("failed")], "working", 0),
        ([HELPER, delegated("background"), AT_REST], "working", 1),
    ],
)
def test_a_session_is_in_the_state_that_qwen_is_in(after, payloads, state, minis):
    assert after(*payloads) == (state, minis)


def test_a_test_run_in_the_background_counts_once_its_notice_is_taken_up(send, work, tmp_path):
    notice = (
        "<task-notification><task-id>bg_1</task-id><kind>shell</kind><status>completed</status>"
        "<command>cd api &amp;&amp; pytest | tail</command><exit-code>0</exit-code>"
        '<output-tail truncated="false">1 failed in 0.1s</output-tail></task-notification>'
    )
    entries = [
        {"type": "assistant", "usageMetadata": {"candidatesTokenCount": 999}},
        {"type": "user", "subtype": "notification", "message": {"parts": [{"text": notice}]}},
        {"type": "assistant", "usageMetadata": {"candidatesTokenCount": 120}},
    ]
    transcript = tmp_path / "chat.jsonl"
    now = {"timestamp": datetime.now(UTC).isoformat()}
    transcript.write_text("\n".join(json.dumps(entry | now) for entry in entries))
    send("qwen", qwen.stop() | now | {"transcript_path": str(transcript)})
    assert work() == {"tests_failed": 1, "tokens": 120, "turns": 1}


def test_a_reply_that_is_written_late_keeps_its_tokens(send, work, home, tmp_path, monkeypatch):
    """The turn shows as done meanwhile."""
    transcript, states = tmp_path / "chat.jsonl", []
    transcript.write_text('{"type": "user"}\n')

    def qwen_catches_up(_):
        states.extend(record.state for record in sessions.read_all(home).values())
        reply = {"type": "assistant", "usageMetadata": {"candidatesTokenCount": 120}}
        transcript.write_text(transcript.read_text() + json.dumps(reply))

    monkeypatch.setattr(processes, "host_of", lambda *_: processes.look_up(os.getpid()))
    send("qwen", qwen.prompt("Go"))
    monkeypatch.setattr(intake, "TRANSCRIPT_LAG", 0)
    monkeypatch.setattr("time.sleep", qwen_catches_up)
    send("qwen", qwen.stop() | {"transcript_path": str(transcript)})
    assert (states, work()) == (["done"], {"tokens": 120, "turns": 1})


def test_a_captured_session_gives_its_totals(send, work, samples):
    send("qwen", *(samples / "hosts/payloads/qwen/raw.jsonl").read_bytes().splitlines())
    once = ["tests_passed", "tests_failed", "edits", "commits", "pushes", "turns"]
    assert work().items() >= dict.fromkeys(once, 1).items()
