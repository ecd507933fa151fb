"""`tama pane` as the plugin runs it: a process with pipes."""

import json
import os
import subprocess
import sys
import time
from datetime import date, timedelta

import pytest

from tama.app import background
from tama.plugin import feeder
from tama.store import sessions

PANE = [sys.executable, "-m", "tama", "pane"]
EDIT = {"hook_event_name": "PostToolUse", "session_id": "one", "tool_name": "Edit"}


def pane(*words, stdin=b""):
    # Without `env` it would get the LINES and COLUMNS that readline sets unseen.
    line, env = [*PANE, *words], os.environ
    return subprocess.run(line, input=stdin, capture_output=True, timeout=60, env=env)


def run(line):
    reply = json.loads(pane(f"--run={line}").stdout)
    return reply["code"], "\n".join("".join(span[0] for span in row) for row in reply["rows"])


def test_a_command_comes_back_as_coloured_rows(pet):
    reply = json.loads(pane("--run=pat").stdout)
    text, ink, _, bold = reply["rows"][0][0]
    assert (reply["code"], text.strip(), ink[0], bold) == (0, "Pixel:", "#", True)


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("fed", 2, "did you mean feed"),
        ("name O'Brien", 2, "quotation mark"),
        ("reset", 1, "--yes"),
        ("--help", 0, "feed"),
        ("device", 0, "Pixel"),
        ("band", 0, "Pixel"),
    ],
)
def test_no_command_prompts_or_waits(pet, line, code, words):
    answer = run(line)
    assert answer[0] == code
    assert words in answer[1]


def test_a_suggested_command_has_its_slash(pet, tmp_path):
    (tmp_path / "user" / ".codex").mkdir()
    assert "not connected: /tama install codex" in run("doctor")[1]


def test_an_event_with_half_a_character_is_taken(pet, status):
    payload = json.dumps(EDIT | {"tool_response": {"stdout": "cut short \ud83d"}})
    event = {"type": "event", "number": 7, "at": time.time(), "payload": payload}
    assert json.loads(pane(stdin=json.dumps(event).encode()).stdout) == {"taken": 7}
    assert status()["work"]["edits"] == 1


def test_a_report_that_comes_again_counts_once(pet, home, status):
    """The process may be killed after it has stored an event, and before it has said so."""
    failed = EDIT | {"hook_event_name": "PostToolUseFailure"}
    for number, payload in enumerate([EDIT, EDIT, EDIT, failed]):
        for _ in "process", "launcher":
            report = json.dumps(payload | {"report": str(number)})
            feeder.take(home, feeder.HookReport(number, time.time(), report))
            if number % 2:
                status()  # The second comes after the first has left the spool.
    assert (status()["work"]["edits"], status()["work"]["calls"]) == (3, 4)
    assert [record.failures for record in sessions.read_all(home).values()] == [1]


def test_the_plugin_reports_a_compaction_though_the_hooks_are_there(pet, tama, home):
    tama("install", "claude", "--yes")
    payload = json.dumps(EDIT | {"hook_event_name": "PreCompact"})
    feeder.take(home, feeder.HookReport(1, time.time(), payload))
    assert [agent["state"] for agent in json.loads(tama("agents", "--json"))] == ["working"]


def test_with_the_plugin_alone_the_first_event_lays_an_egg(status):
    launcher = json.loads(pane("--hello").stdout)["hook"]
    subprocess.run(launcher, input=json.dumps(EDIT).encode(), check=True)
    assert status()["work"]["edits"] == 1


def test_a_turns_end_starts_an_exchange_with_the_other_machines(pet, tama, home, monkeypatch):
    started = []
    os.mkdir(os.path.expanduser("~/shared"))
    tama("sync", "~/shared", "--yes")
    monkeypatch.setattr(background, "start", lambda _, *words: started.append(words[0]))
    for event in "PostToolUse", "Stop":
        assert not started
        payload = json.dumps(EDIT | {"hook_event_name": event})
        feeder.take(home, feeder.HookReport(1, time.time(), payload))
    assert started == ["sync"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no gentle signal")
def test_told_to_end_it_first_stores_what_it_was_sent(pet, status):
    event = {"type": "event", "number": 1, "at": time.time(), "payload": json.dumps(EDIT)}
    line = json.dumps(event).encode() + b"\n"
    with subprocess.Popen(PANE, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(line)
        process.stdout.readline()
        process.stdout.close()
        process.stdin.write(line * 20)
        process.terminate()
        process.wait(60)
    assert status()["work"]["edits"] == 21


def test_the_line_is_never_given_to_a_shell(pet, status):
    run(r'name "$(id) a\b; #c"')
    assert status()["name"] == r"$(id) a\b; #c"


def test_a_tilde_is_the_home_folder(pet, tmp_path):
    run("export ~/pet.toml")
    assert (tmp_path / "user" / "pet.toml").exists()


def test_too_much_output_loses_its_middle(pet, tama):
    starts = (f"{date(2021, 1, 1) + timedelta(day)} 07:00:00" for day in range(1000))
    runs = [{"type": "running", "start_time": start, "duration_seconds": 1800} for start in starts]
    tama("fit", "import", "-", stdin=json.dumps({"activities": runs}))
    _, text = run("fit list --json")
    assert len(text) < 30_000
    assert "see it all" in text
    assert text.endswith("}]")


def test_it_skips_nonsense_and_leaves_when_its_input_closes(pet):
    room = b'{"type": "room", "site": "band", "columns": 90, "rows": 6}\n'
    done = pane(stdin=b'\xff\n{"type": "dance"}\n[]\n' + room)
    assert done.returncode == 0
    assert any(json.loads(line).get("band") for line in done.stdout.splitlines())


def test_it_says_why_it_cannot_start(pet, tmp_path):
    (tmp_path / "tama" / "rules.toml").write_text("[body]\nfood_minutes = 0\n")
    done = pane("--session=one")
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"food_minutes" in done.stderr


def test_plugin_and_hooks_count_an_event_once(pet, tama, status):
    launcher = json.loads(pane("--hello").stdout)["hook"]

    def by_plugin():
        subprocess.run(launcher, input=json.dumps(EDIT).encode(), check=True)
        return status()["work"]["edits"]

    assert by_plugin() == 1
    tama("install", "claude", "--yes")
    tama("hook", "claude", stdin=json.dumps(EDIT))
    assert by_plugin() == 2
    tama("uninstall", "claude")
    assert by_plugin() == 3


def test_doctor_knows_that_the_plugin_connects_claude_code(pet, tama, tmp_path):
    folder = tmp_path / "user" / ".claude"
    folder.mkdir()
    assert "tama install claude" in tama("doctor")
    (folder / "settings.json").write_text('{"enabledPlugins": {"tama@tama": true}}')
    assert "tama install claude" not in tama("doctor")
