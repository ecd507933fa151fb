"""Awkward moments. `recorded/` has what Claude Code 2.1.358 sent in each, less unused fields."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tama.base.tags import tag
from tama.statusline.answer import answer
from tama.statusline.request import Request

HOUR = 3600


class Recording:
    def __init__(self, name, send, clock):
        lines = (Path(__file__).parent / "recorded" / f"{name}.jsonl").read_text().splitlines()
        self.left, self.send, self.clock = list(map(json.loads, lines)), send, clock

    def until(self, event, times=1, **changes):
        """Play on through that event, and return the session as it leaves it."""
        while times:
            payload = self.left.pop(0)
            times -= payload["hook_event_name"] == event
            self.clock.shift(0.1)
            agents = self.send("claude", payload | changes)
        return agents[0]


@pytest.fixture
def play(desk, send, clock):
    return lambda name: Recording(name, send, clock)


@pytest.fixture
def listed(tama):
    return lambda key: [agent[key] for agent in json.loads(tama("agents", "--json"))]


@pytest.fixture
def host(monkeypatch):
    """A process that stands in for Claude Code's own."""
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        monkeypatch.setenv("CLAUDE_PID", str(process.pid))
        yield process
        process.kill()


def status_line(home, session="one", cwd="/home/dev/shop", **fields):
    payload = json.dumps({"session_id": session, "cwd": str(cwd), **fields}).encode()
    return answer(Request(payload, home.data, home.config)).decode()


def test_a_call_that_ends_beside_an_open_dialog_does_not_close_it(play, desk):
    batch = play("call-ends-beside-dialog")
    assert batch.until("PostToolUse").state == "waiting"
    assert "shop needs you" in desk.band()
    assert batch.until("PostToolUse").state == "working"


def test_it_waits_until_both_asking_subagents_are_answered(play):
    two = play("two-subagents-ask")
    began = two.until("PermissionRequest").state_since
    one_answered = two.until("Stop")
    assert (one_answered.state, one_answered.state_since, one_answered.minis) == (
        "waiting",
        began,
        1,
    )
    assert two.until("PostToolUse").state == "working"
    assert two.until("Stop").state == "done"


def test_no_timer_ends_a_dialog_or_a_silent_turn(play, desk, clock):
    batch = play("call-ends-beside-dialog")
    batch.until("UserPromptSubmit")
    clock.shift(HOUR)
    assert "thinking" in desk.band()
    batch.until("PermissionRequest")
    clock.shift(HOUR)
    assert "shop needs you" in desk.band()


def test_compacting_is_work_in_a_turn_and_between_turns(play, desk, clock):
    compactions = play("compactions")
    assert compactions.until("PreCompact").state == "working"
    clock.shift(30)
    assert "compacting" in desk.band()
    assert compactions.until("PostCompact").state == "working"
    assert compactions.until("Stop").state == "done"
    assert compactions.until("PreCompact").state == "working"
    assert compactions.until("PostCompact").state == "idle"


def test_a_turn_that_leaves_a_subagent_running_is_not_done(play, desk, listed):
    play("subagent-fails").until("Stop")
    assert (listed("state"), listed("minis")) == (["working"], [1])
    assert "done" not in desk.band()


def test_a_subagent_that_fails_goes_grey_and_its_session_does_not_fail(play, desk):
    assert play("subagent-fails").until("StopFailure").state == "done"
    assert [mini.failed for mini in desk.view().scene.minis] == [True]


@pytest.mark.parametrize("ending", ["Interrupt", "StopFailure"])
def test_a_background_subagent_outlives_a_turn_that_is_cut_short(play, desk, clock, ending):
    escape = play("escape-beside-subagent")
    escape.until("PreToolUse", 2)
    desk.send("SubagentStart", agent_id="foreground", agent_type="Explore")
    escape.until("Interrupt", hook_event_name=ending)
    clock.shift(10)
    assert len(desk.view().scene.minis) == 1
    assert escape.until("SubagentStop").minis == 0


def test_a_turn_that_dies_says_why_until_the_next_prompt(play, desk, clock, listed):
    play("rate-limit").until("StopFailure")
    clock.shift(HOUR)
    assert (listed("state"), listed("why")) == (["failed"], ["rate_limit"])
    assert "shop failed: rate limit" in desk.band()
    desk.send("UserPromptSubmit")
    assert listed("state") == ["working"]


def test_a_finished_turn_is_done_until_somebody_looks(play, desk, clock, tama, listed):
    play("call-ends-beside-dialog").until("Stop")
    clock.shift(HOUR)
    assert listed("state") == ["done"]
    assert "shop is done" in desk.band()
    assert "shop is done. Find it here: claude, in a window that" in tama("go")
    assert listed("state") == ["idle"]
    assert tama("go") == "No agent is waiting for you.\n"


def test_a_killed_agent_is_gone_at_once_with_its_labels(play, desk, clock, host, home):
    play("escape-beside-subagent").until("PreToolUse", 2)
    clock.shift(48 * HOUR)
    assert "$ sleep" in desk.band()
    host.kill()
    host.wait()
    clock.shift(1)
    assert (desk.view().agents, desk.view().scene.minis) == ((), ())
    assert list(Path(home.sessions).iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a start time cheaply")
@pytest.mark.parametrize(("part", "states"), [(1, []), (2, ["working"])])
def test_a_reused_id_is_another_process_and_a_container_cannot_be_seen(
    desk, host, home, listed, part, states
):
    desk.send("UserPromptSubmit")
    path = Path(home.sessions, f"{tag('one')}.json")
    record = json.loads(path.read_text())
    identity = record["process"].split(" ", 2)
    identity[part] = "1"
    path.write_text(json.dumps(record | {"process": " ".join(identity)}))
    assert listed("state") == states


def test_a_session_whose_process_cannot_be_seen_expires_after_some_hours(desk, clock, listed):
    desk.send("PermissionRequest")
    clock.shift(5 * HOUR)
    assert listed("state") == ["waiting"]
    clock.shift(2 * HOUR)
    assert listed("state") == []


def own_word(host, clock, status, entrypoint="cli"):
    told = Path.home() / ".claude" / "sessions" / f"{host.pid}.json"
    told.parent.mkdir(parents=True, exist_ok=True)
    clock.shift(1)
    facts = {"sessionId": "one", "entrypoint": entrypoint, "statusUpdatedAt": time.time() * 1000}
    told.write_text(json.dumps(facts | {"status": status}))
    clock.shift(3)


def test_claude_codes_own_word_ends_a_wait_without_a_status_line(desk, clock, host, listed):
    desk.start("Bash", command="npm test")
    desk.send("PermissionRequest", tool_name="Bash", tool_input={"command": "npm test"})
    for status, entrypoint in ("waiting", "cli"), ("busy", "claude-vscode"):
        own_word(host, clock, status, entrypoint)
        assert listed("state") == ["waiting"]
    own_word(host, clock, "busy")
    assert "$ npm test" in desk.band()


def test_a_compaction_that_is_given_up_without_a_hook_ends_too(desk, clock, host, listed):
    desk.send("PreCompact", trigger="manual")
    for status, state in ("busy", "working"), ("idle", "idle"):
        own_word(host, clock, status)
        assert listed("state") == [state]


def test_sessions_go_by_their_project_and_are_told_apart(desk, clock, home, tmp_path, listed):
    shop, side = tmp_path / "shop", tmp_path / "fix-login"
    for git, branch in (shop / ".git", "main"), (shop / ".git/worktrees/fix-login", "fix-login"):
        git.mkdir(parents=True)
        (git / "HEAD").write_text(f"ref: refs/heads/{branch}\n")
    side.mkdir()
    (side / ".git").write_text(f"gitdir: {git}\n")
    for session, cwd in ("one", shop / "src"), ("two", shop), ("three", side), ("four", "/notes"):
        clock.shift(1)
        desk.send("SessionStart", session, cwd=str(cwd))
    assert listed("name") == ["shop:main", "shop:main 2", "shop:fix-login", "notes"]
    assert listed("project") == ["shop", "shop", "shop", "notes"]
    assert "shop:main 2" in desk.band()
    assert "fix-login" in (line := status_line(home, "three", side))
    assert line.count("fix-login") == line.count("shop") == 1
    desk.send("UserPromptSubmit", "four", cwd="/notes/src")
    desk.send("PermissionRequest", "four", cwd="/notes/src")
    assert "notes needs you" in desk.band()


def test_quota_is_the_fullest_use_in_its_window(desk, clock, home):
    def report(session, used, resets):
        clock.shift(1)
        desk.send("UserPromptSubmit", session)
        limits = {"five_hour": {"used_percentage": used, "resets_at": resets}}
        status_line(home, session, rate_limits=limits)
        return desk.view(tag(session)).focus.gauges["five_hour"]

    end = time.time() + HOUR
    assert [report("one", 30, end), report("two", 80, end), report("one", 30, end)] == [70, 20, 20]
    desk.send("SessionEnd", "two")
    assert report("one", 30, end) == 20
    assert report("another account", 10, end + HOUR) == 90
    clock.shift(HOUR)
    assert report("one", 5, end + 5 * HOUR) == 95


@pytest.mark.parametrize(
    ("size", "tokens", "used", "advised"),
    [
        (200_000, 140_000, 70, False),
        (200_000, 160_000, 80, True),
        (1_000_000, 800_000, 80, False),
        (1_000_000, 160_000, 80, True),
    ],
)
def test_compact_is_advised_before_it_happens_by_itself(desk, home, size, tokens, used, advised):
    desk.send("SessionStart", "two", "api")
    desk.send("UserPromptSubmit")
    window = {"context_window_size": size, "total_input_tokens": tokens, "used_percentage": used}
    assert ("/compact" in status_line(home, context_window=window)) == advised
    assert ("/compact" in desk.band()) == advised
    assert "shop HP" in desk.band()


def test_scheduled_prompts_all_night_are_the_agent_working_alone(play, desk, clock, send):
    cron = play("cron")
    cron.until("Notification")
    for _ in range(48):
        clock.shift(600)
        send("claude", *cron.left)
    status = desk.view().status
    assert (status.screen.session_minutes, status.mistakes, status.work.turns) == (0, 0, 49)


@pytest.mark.parametrize(("entry", "present"), [("sdk-cli", False), ("cli", True)])
def test_a_headless_run_is_nobody_at_the_screen(desk, clock, monkeypatch, entry, present):
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", entry)
    for _ in range(36):
        clock.shift(300)
        desk.send("UserPromptSubmit", prompt="Check the build")
    assert bool(desk.view().status.screen.session_minutes) == present


@pytest.mark.parametrize(
    ("command", "status", "output", "passed", "failed"),
    [
        ("pytest -q", "completed", None, 1, 0),
        ("pytest -q", "failed", None, 0, 1),
        ("pytest -q", "killed", None, 0, 0),
        ("pytest -q | tail", "completed", "1 failed, 2 passed in 0.1s", 0, 1),
        ("npm run dev", "failed", "", 0, 0),
    ],
)
def test_a_test_run_in_the_background_counts_when_its_result_comes(
    play, desk, tmp_path, command, status, output, passed, failed
):
    """Where there is no output, there is no transcript either."""
    job, transcript = play("background-command"), tmp_path / "transcript.jsonl"
    arguments = {"command": command, "description": "Run", "run_in_background": True}
    notice = job.left[-2]["prompt"].replace("<status>completed", f"<status>{status}")
    if status == "failed":
        notice = notice.replace("completed (exit code 0)", "failed with exit code 1")
    if output is not None:
        use = {"type": "tool_use", "id": job.left[1]["tool_use_id"], "input": arguments}
        transcript.write_text(json.dumps({"message": {"content": [use]}}, separators=(",", ":")))
        (tmp_path / "output").write_text(output)
        recorded = job.left[2]["tool_response"]["backgroundOutputPath"]
        notice = notice.replace(recorded, str(tmp_path / "output"))
    assert job.until("Stop", tool_input=arguments).state == "done"
    assert desk.view().status.work.tests_passed == 0
    job.until("UserPromptSubmit", prompt=notice, transcript_path=str(transcript))
    work = desk.view().status.work
    assert (work.calls, work.tests_passed, work.tests_failed) == (1, passed, failed)


@pytest.mark.parametrize(
    ("event", "news"),
    [("PermissionRequest", "api needs you"), ("StopFailure", "api failed: rate limit")],
)
def test_every_surface_of_one_session_tells_of_another_that_is_stuck(desk, home, tama, event, news):
    desk.start("Read", file_path="a.py")
    desk.send(event, "two", "api", error="rate_limit")
    own = desk.view(tag("one"))
    assert own.scene.act == "read"
    assert all(news in desk.band(mode, (120, 8), own) for mode in ("big", "on", "line"))
    assert news in status_line(home)
    assert news in tama("status")
    assert news in tama("band", "--once", "--plain")
