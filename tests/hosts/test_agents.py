"""What each coding agent sends, and what the pet makes of it."""

import json
from pathlib import Path

import pytest

from tests.hosts.agents import (
    AGENTS,
    COMMITTED,
    MENDED,
    Claude,
    Cline,
    ClineInVsCode,
    Codex,
    Copilot,
    Cursor,
    Gemini,
    mending_a_test,
)

CAPTURED = ["claude", "codex", "gemini", "cline"]
claude, codex, gemini, cline = Claude(), Codex(), Gemini(), Cline()
vscode, cursor, copilot = ClineInVsCode(), Cursor(), Copilot()


def lines(*entries):
    return "".join(json.dumps(entry) + "\n" for entry in entries)


@pytest.mark.parametrize("host", AGENTS)
def test_the_same_turn_is_the_same_work_on_every_host(send, work, clock, host):
    payloads = mending_a_test(AGENTS[host]())
    (agent,) = send(host, *payloads[:2])
    assert (agent.host, agent.project, agent.act, agent.label) == (host, "shop", "shell", "pytest")
    (agent,) = send(host, *payloads[2:])
    assert (agent.act, work()) == ("cheer", MENDED)


@pytest.mark.parametrize("host", CAPTURED)
def test_a_captured_session_gives_its_totals(send, status, samples, host):
    folder = samples / "hosts/payloads" / host
    send(host, *(folder / "session.jsonl").read_bytes().splitlines())
    assert status()["work"] == json.loads((folder / "expected.json").read_text()) | {"tokens": 0}


@pytest.mark.parametrize("host", CAPTURED)
def test_captured_refusals_and_interrupts_earn_nothing_and_stick_nowhere(
    send, work, clock, samples, host
):
    payloads = (samples / "hosts/payloads" / host / "extras.jsonl").read_bytes().splitlines()
    send(host, *(p for p in payloads if b"SessionEnd" not in p and b"session_shutdown" not in p))
    clock.shift(181)
    (agent,) = send(host)
    assert not agent.busy
    assert set(work()) <= {"calls", "turns"}


@pytest.mark.parametrize("host", sorted(set(AGENTS) - {"codex"}))
def test_the_exit_status_decides_a_silent_test_run(send, work, host):
    agent = AGENTS[host]()
    send(host, agent.ran("go test", status=1), agent.ran("go test"))
    assert work() == {"calls": 2, "tests_failed": 1, "tests_passed": 1}


@pytest.mark.parametrize("host", ["claude", "gemini", "cline-vscode", "cursor", "copilot"])
def test_a_runner_that_never_started_is_no_failed_test(send, work, host):
    send(host, AGENTS[host]().ran("go test", status=127))
    assert work() == {"calls": 1}


def test_codex_tells_no_status_but_its_transcript_may(send, work, save):
    send("codex", codex.ran("go test"))
    assert work() == {"calls": 1}
    transcript = save("rollout.jsonl", lines({"payload": {"item": {"id": "1", "exit_code": 1}}}))
    send("codex", codex.ran("go test") | {"transcript_path": str(transcript)})
    assert work() == {"calls": 2, "tests_failed": 1}


@pytest.mark.parametrize(
    ("command", "act"), [("sed -n 1,9p cart.py", "read"), ("rg total", "search")]
)
def test_codex_reads_and_searches_with_the_shell(send, command, act):
    assert send("codex", codex.begin(command))[0].act == act


CALLED_OFF = {
    "claude": claude.ran("pytest", status=130) | {"is_interrupt": True},
    "gemini": gemini.ran("pytest") | {"tool_response": {"llmContent": "Command was cancelled"}},
    "cline": cline.use(
        "tool_result", "run_commands", {"commands": ["pytest"]}, {"error": "rejected by the user"}
    ),
    "cline-vscode": vscode.finished("execute_command", {"command": "pytest"}, "The user denied"),
    "cursor": cursor.ran("pytest")
    | {"hook_event_name": "postToolUseFailure", "failure_type": "permission_denied"},
    "copilot": copilot.begin("pytest") | {"toolResult": {"resultType": "denied"}},
}


@pytest.mark.parametrize("host", CALLED_OFF)
def test_a_call_that_is_called_off_counts_as_nothing(send, work, host):
    (agent,) = send(host, AGENTS[host]().begin("pytest"), CALLED_OFF[host])
    assert (agent.act, work()) == ("idle", {})


ASKING = {
    "claude": claude.event("PermissionRequest"),
    "codex": codex.event("PermissionRequest"),
    "gemini": gemini.event("Notification", notification_type="ToolPermission"),
    "cline-vscode": vscode.event("PreToolUse", preToolUse={"toolName": "ask_followup_question"}),
    "copilot": copilot.event(notification_type="permission_prompt"),
}


@pytest.mark.parametrize("host", ASKING)
def test_the_pet_waves_when_the_agent_needs_the_user(send, host):
    assert send(host, ASKING[host])[0].act == "wave"


def test_a_command_sent_to_the_background_has_not_passed(send, work):
    send("claude", claude.ran("pytest") | {"tool_response": {"backgroundTaskId": "b1"}})
    started = {"llmContent": "Command moved to background (PID: 7)."}
    send("gemini", gemini.ran("pytest") | {"tool_response": started})
    started = {"resultType": "success", "textResultForLlm": "<command started in background>"}
    send("copilot", copilot.begin("pytest") | {"toolResult": started})
    assert work() == {"calls": 3}


def test_a_background_tasks_end_is_not_the_user_at_the_screen(send, status, clock):
    for _ in range(3):
        send("claude", claude.prompt("<task-notification>\n<status>failed</status>"))
        send("copilot", copilot.prompt("<system_notification>\nShell command has completed"))
        clock.shift(300)
    assert status()["screen"]["session_minutes"] == 0
    for _ in range(3):
        send("copilot", copilot.prompt("Carry on"))
        clock.shift(300)
    assert status()["screen"]["session_minutes"] > 0


def subagent_stories():
    """For each host: a subagent starts, edits a file, and ends."""
    own = {"agent_id": "sub", "agent_type": "general", "parent_agent_id": "main"}
    for agent in claude, codex:
        story = [agent.event("SubagentStart"), agent.edited("a.py"), agent.event("SubagentStop")]
        yield agent.name, [payload | own for payload in story]
    yield "cline", [each | own for each in (cline.prompt(""), cline.edited("a.py"), cline.stop())]
    start, end = (gemini.call(event, "invoke_agent", {}) for event in ("BeforeTool", "AfterTool"))
    yield "gemini", [start, gemini.edited("a.py"), end]
    own = {"agentId": "sub", "parentAgentId": "one"}
    start = copilot.event(agentName="general", **own)
    inside = [copilot.prompt("Look"), copilot.edited("a.py"), copilot.stop()]
    inside = [payload | own | {"sessionId": "sub"} for payload in inside]
    yield "copilot", [start, *inside, start | {"stopReason": "end_turn"}]


@pytest.mark.parametrize(("host", "story"), list(subagent_stories()))
def test_a_subagent_is_one_mini_whose_calls_count_and_whose_end_is_no_turn(
    send, work, clock, host, story
):
    (agent,) = send(host, *story[:-1])
    assert len(agent.subagents) == 1
    send(host, story[-1])
    clock.shift(3)
    (agent,) = send(host)
    assert (agent.subagents, work()["edits"], work().get("turns")) == ((), 1, None)


def test_copilots_session_can_start_after_its_first_prompt(send, clock):
    send("copilot", copilot.prompt("Go"), copilot.event(source="resume", initialPrompt="Go"))
    clock.shift(10)
    assert send("copilot")[0].act == "think"


def test_each_command_of_a_cline_batch_has_its_own_result(send, work):
    commands = ["ls", "pytest", {"command": "git", "args": ["commit", "-m", "a; git push"]}]
    results = [{"success": True}, {"success": False}, {"success": True, "result": COMMITTED}]
    send("cline", cline.use("tool_result", "run_commands", {"commands": commands}, results))
    assert work() == {"calls": 1, "tests_failed": 1, "commits": 1}


def test_cline_in_vs_code_may_hide_a_result_and_no_pass_is_guessed(send, work):
    parameters = {"commands": '["pytest"]'}
    send("cline-vscode", vscode.finished("run_commands", parameters, "[object Object]"))
    assert work() == {"calls": 1}
    send("cline-vscode", vscode.finished("run_commands", parameters, '[{"success": true}]'))
    assert work() == {"calls": 2, "tests_passed": 1}


def claude_said(name, tokens):
    return {"type": "assistant", "message": {"id": name, "usage": {"output_tokens": tokens}}}


TRANSCRIPTS = {
    "claude": [
        claude_said("earlier turn", 900),
        {"type": "user", "message": {"content": "Go"}},
        *(claude_said("a", 1), claude_said("a", 100)),
        {"type": "user", "message": {"content": [{"type": "tool_result", "text": "x" * 300_000}]}},
        claude_said("b", 20),
    ],
    "codex": [{"payload": {"turn_token_usage": {"output_tokens": n}}} for n in (100, 120)],
    "gemini": [
        {"type": "gemini", "id": "earlier turn", "tokens": {"output": 900}},
        {"type": "user", "content": [{"text": "Go"}]},
        *[{"type": "gemini", "id": "a", "tokens": {"output": 100, "thoughts": 20}}] * 2,
    ],
}


@pytest.mark.parametrize("host", TRANSCRIPTS)
def test_a_turns_tokens_come_from_the_end_of_the_transcript(send, work, save, host):
    half_written = '{"usage": "tokens", "turn_token_usage"'
    transcript = save("transcript.jsonl", lines(*TRANSCRIPTS[host]) + half_written)
    send(host, AGENTS[host]().stop() | {"transcript_path": str(transcript)})
    assert work() == {"turns": 1, "tokens": 120}


NEXT_TURNS = {
    "claude": [{"type": "user", "promptId": "next"}, claude_said("c", 5000)],
    "codex": [{"payload": {"turn_id": "next", "turn_token_usage": {"output_tokens": 5000}}}],
    "gemini": [{"type": "user", "timestamp": "2027-01-04T10:00:01Z"}],
}


@pytest.mark.parametrize("host", TRANSCRIPTS)
def test_a_queued_prompt_does_not_hide_the_tokens_of_the_turn_before(send, work, save, host):
    turn = [entry | {"promptId": "this"} for entry in TRANSCRIPTS[host]]
    transcript = save("transcript.jsonl", lines(*turn, *NEXT_TURNS[host]))
    told = {"prompt_id": "this", "turn_id": "this", "timestamp": "2027-01-04T10:00:00Z"}
    send(host, AGENTS[host]().stop() | told | {"transcript_path": str(transcript)})
    assert work() == {"turns": 1, "tokens": 120}


def test_a_turn_that_a_hook_prolongs_counts_each_token_once(send, work, save):
    entries = [*TRANSCRIPTS["claude"]]
    for again in False, True, True:
        told = {"transcript_path": str(save("t.jsonl", lines(*entries))), "stop_hook_active": again}
        send("claude", AGENTS["claude"]().stop() | told)
        entries += [{"type": "user", "isMeta": True}, claude_said(str(len(entries)), 10)]
    assert work()["tokens"] == 140


def test_codex_reports_its_context_and_quota_at_a_turns_end(send, save, clock):
    info = {"model_context_window": 1000, "last_token_usage": {"total_tokens": 250}}
    limit = {"window_minutes": 300, "used_percent": 40.0, "resets_at": 1_799_060_000}
    report = {"type": "token_count", "info": info, "rate_limits": {"primary": limit}}
    transcript = save("rollout.jsonl", lines({"payload": report}))
    (agent,) = send("codex", codex.stop() | {"transcript_path": str(transcript)})
    assert agent.gauges == {"context": 75, "five_hour": 60, "five_hour_resets": 1_799_060_000}


@pytest.mark.parametrize("connected", [["claude"], ["claude", "cursor"]])
def test_cursor_also_runs_claude_codes_hooks_and_counts_once(tama, send, work, user, connected):
    for host in connected:
        tama("install", host, "--yes")
    for payload in mending_a_test(cursor):
        for host in connected:
            send(host, payload)
    assert work() == MENDED
    assert send("claude", cursor.begin("make"))[0].act == "shell"


def test_copilot_may_run_claude_codes_hooks_and_counts_once(send, work, monkeypatch):
    monkeypatch.setenv("COPILOT_PROJECT_DIR", copilot.cwd)
    send("copilot", *mending_a_test(copilot))
    send("claude", claude.call("PostToolUse", "Bash", {"command": "pytest"}), claude.stop())
    assert work() == MENDED


@pytest.mark.parametrize("connected", [["cline-vscode"], ["cline-vscode", "cline"]])
def test_clines_client_also_runs_the_extensions_hooks_and_counts_once(
    tama, send, work, user, connected
):
    for host in connected:
        tama("install", host, "--yes")
    for host in connected:
        send(host, *mending_a_test(cline))
    assert work() == MENDED


@pytest.mark.parametrize(
    ("host", "answer"),
    [("claude", ""), ("cursor", '{"continue":true}\n'), ("cline-vscode", '{"cancel":false}\n')],
)
def test_a_host_gets_the_answer_that_it_requires_even_for_nonsense(tama, home, host, answer):
    assert tama("hook", host, stdin="not JSON") == answer
    assert host in Path(home.hook_log).read_text()
