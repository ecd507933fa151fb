import time

import pytest

from tama.app import intake


def replay(desk, clock, samples, host):
    """The session's agent after each line of a host's odd moments, a second apart."""
    agents = []
    for line in (samples / "hosts/payloads" / host / "extras.jsonl").read_bytes().splitlines():
        clock.shift(1)
        intake.take(desk.home, host, line, time.time())
        view = desk.view()
        assert view.scene.minis == ()
        agents.append(view.focus.act if view.focus else None)
    return agents


def test_claude_codes_odd_moments_leave_no_stale_action(desk, clock, samples):
    acts = replay(desk, clock, samples, "claude")
    asking, refusal, running, escape = acts[3:5], acts[5], acts[7], acts[8]
    assert (asking, refusal, running, escape) == (["wave", "wave"], "idle", "shell", "idle")
    assert acts[12:15] == ["cheer", "jump", "cheer"]  # A background task starts, and ends.
    assert acts[17:20] == ["wave", "run", "cheer"]  # A question is asked, and answered.
    assert acts[23:] == ["idle", "idle", None]  # Compaction, and the end.


@pytest.mark.parametrize("host", ["codex", "gemini", "cline"])
def test_other_hosts_odd_moments_leave_nothing_open(desk, clock, samples, host):
    acts = replay(desk, clock, samples, host)
    last_heard = [act for act in acts if act][-1]
    assert "shell" in acts
    assert last_heard == "idle"


def test_a_call_is_held_long_enough_to_see_and_then_the_pet_runs_and_thinks(desk, clock):
    desk.send("UserPromptSubmit")
    acts = [desk.view().focus.act]
    desk.start("Read", file_path="a.py")
    desk.finish("Read", file_path="a.py")
    for seconds in (1.9, 0.2, 4, 180):
        clock.shift(seconds)
        acts.append(desk.view().focus.act)
    assert acts == ["jump", "read", "run", "think", "think"]


def test_two_busy_agents_hold_a_caption_for_two_seconds(desk, clock):
    desk.start("Read", "one", file_path="a.py")
    desk.start("Edit", "two", file_path="b.py")
    clock.shift(2)
    labels = []
    for number in range(32):
        desk.start("Read", "one", file_path=f"{number}.py")
        labels.append(desk.view().focus.label)
        clock.shift(0.25)
    assert "b.py" in labels
    assert all(len(set(labels[start : start + 8])) == 1 for start in range(0, 32, 8))


def test_the_coach_speaks_from_the_third_failure_until_a_success(desk):
    for _ in range(3):
        assert desk.view().coach == ()
        desk.finish("Bash", error="Exit code 1", command="make")
    assert desk.view().coach == ("×3",)
    desk.finish("Bash", command="make")
    assert desk.view().coach == ()


def test_five_edits_of_one_file_in_twenty_calls_are_circling(desk):
    for _ in range(5):
        desk.finish("Edit", file_path="core.js")
    assert desk.view().focus.circling == "core.js"
    for _ in range(16):
        desk.finish("Read", file_path="core.js")
    assert desk.view().focus.circling == ""


def test_a_limit_is_forgotten_once_it_has_been_reset(desk, clock):
    desk.report(context=40, five_hour=3, five_hour_resets=int(time.time()) + 60)
    assert desk.view().scene.face == "sweating"
    assert not desk.view().lively
    clock.shift(61)
    assert desk.view().focus.gauges == {"context": 40}


def test_a_refused_call_does_not_come_back_when_the_agent_carries_on(desk, clock):
    desk.send("UserPromptSubmit")
    desk.start("Bash", command="rm -rf build")
    desk.send("PermissionRequest")
    clock.shift(5)
    desk.start("Read", file_path="a.py")
    desk.finish("Read", file_path="a.py")
    clock.shift(7)
    assert desk.view().focus.act == "think"


def test_an_edit_that_had_to_be_allowed_is_still_seen(desk, clock):
    desk.start("Edit", file_path="a.py")
    desk.send("PermissionRequest")
    clock.shift(20)
    desk.finish("Edit", file_path="a.py")
    clock.shift(1)
    assert desk.view().focus.act == "edit"


def test_a_mini_stays_through_its_long_command(desk, clock):
    call = {"tool_name": "Bash", "tool_input": {"command": "make"}, "tool_use_id": "1"}
    desk.send("SubagentStart", agent_id="a", agent_type="helper")
    desk.send("PreToolUse", agent_id="a", **call)
    clock.shift(500)
    assert len(desk.view().scene.minis) == 1
