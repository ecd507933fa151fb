"""Whatever a payload holds, nothing breaks and nothing private is kept."""

import contextlib
import json
import random
import re
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tama import hosts
from tama.app import intake, notes, upkeep
from tama.app.ledger import Ledger
from tama.hosts import extension
from tama.hosts.labels import base_name, host_name
from tama.signals import ACTIONS, MARKS
from tests.hosts.agents import AGENTS, Claude, mending_a_test

SECRET = "hunter2swordfish"
ODD_VALUES = [
    *(None, True, 0, -1, 1e300, float("nan"), float("inf"), 10**30),
    *("", "\x00\x1b[2J", "\ud800", "{", "[[1]]", '{"command": 1}', "[" * 5000, "a" * 5000),
    *([], [None], [[]], ["pytest"], [{"command": [], "args": 3}], {}, {"": {}}),
]
REPORTS = [
    *(*extension.PLAIN, *extension.TURN_ENDS, "turn_fail", "needs_you", "answered", "call_cancel"),
    *["call_start", "call_end"] * 4,
]


def spoiled(value, chance):
    """The value, with some of what is in it dropped or replaced."""
    if chance.random() < 0.15:
        return chance.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {key: spoiled(each, chance) for key, each in value.items() if chance.random() > 0.05}
    return [spoiled(each, chance) for each in value] if isinstance(value, list) else value


def written(home):
    paths = list(Path(home.data).rglob("*"))
    return b"".join(bytes(path) + (path.read_bytes() if path.is_file() else b"") for path in paths)


@pytest.mark.parametrize("host", AGENTS)
def test_a_field_of_any_type_is_read_without_an_error(host):
    chance, story, ends = random.Random(host), mending_a_test(AGENTS[host]()), 0
    for _ in range(2000):
        payload = {key: spoiled(value, chance) for key, value in chance.choice(story).items()}
        for signal in hosts.read(host, json.dumps(payload).encode()):
            assert signal.action in ("", *ACTIONS)
            assert set(signal.marks) <= set(MARKS)
            assert {type(signal.session), type(signal.label), type(signal.call)} == {str}
            assert min(signal.tokens, signal.took) >= 0
            ends += signal.kind == "call_end"
    assert ends > 200


@pytest.mark.parametrize("host", hosts.NAMES)
@given(noise=st.binary(max_size=20), start=st.integers(0, 250), length=st.integers(0, 250))
def test_garbled_bytes_are_read_or_refused_as_bad_input(host, noise, start, length):
    sample = hosts.module(host).HOST.sample
    with contextlib.suppress(ValueError):
        signals = hosts.read(host, sample[:start] + noise + sample[start + length :])
        assert all(set(signal.marks) <= set(MARKS) for signal in signals)


def mutated(host, chance):
    """A payload of the host's, with some of its fields or words spoiled."""
    if host in ("shell", "git"):
        words = re.split(r"(\s)", hosts.module(host).HOST.sample.decode())
        return "".join(str(spoiled(word, chance)) for word in words).encode(errors="replace")
    if host in AGENTS:
        payload = chance.choice(mending_a_test(AGENTS[host]()))
    else:
        payload = json.loads(extension.SAMPLE) | {"event": chance.choice(REPORTS), "call": "1"}
        payload |= {"cwd": "/home/dev/shop", "agent": "", "ms": 5, "tokens": 9, "error": "429"}
    return json.dumps({key: spoiled(value, chance) for key, value in payload.items()}).encode()


@pytest.mark.parametrize("host", hosts.NAMES)
def test_the_hook_stores_or_refuses_any_mutated_payload_and_the_pet_can_still_be_seen(
    tama, work, home, host, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    tama("config", "labels", "full")
    chance, log = random.Random(host), Path(home.hook_log)
    for _ in range(150):
        intake.take(home, host, mutated(host, chance), time.time())
    complaints = log.read_text().splitlines() if log.exists() else []
    assert {line.split()[2] for line in complaints} <= {"ValueError"}
    assert not complaints or host in ("shell", "git")  # Any JSON object can be read.
    assert work()["calls"] > 0
    assert "\x1b[2J" not in tama("agents") + tama("status")
    assert "set aside" not in upkeep.check(Ledger(home))


@pytest.mark.parametrize("host", AGENTS)
def test_a_secret_in_a_prompt_argument_output_or_parent_folder_is_in_no_file(send, home, host):
    agent = AGENTS[host]()
    agent.cwd = f"/home/{SECRET}/shop"
    commands = [
        f"echo {SECRET}",
        f"TOKEN={SECRET} npm test -- {SECRET}",
        f"git commit -m {SECRET}",
        f"curl https://me:{SECRET}@example.com/{SECRET}?key={SECRET}",
        f"grep -r {SECRET} .",
        f"cat /srv/{SECRET}/notes.txt",
        f"/opt/{SECRET}/deploy {SECRET}",
    ]
    send(host, agent.prompt(SECRET), agent.edited(f"C:\\{SECRET}\\cart.py"))
    for command in commands:
        send(host, agent.begin(command), agent.ran(command, SECRET, status=1))
    assert b"cart.py" in written(home)
    assert SECRET.encode() not in written(home)


def test_nothing_typed_in_a_shell_is_kept(send, work, home):
    send("shell", f"0 10\n./{SECRET} && git commit -m {SECRET}".encode())
    assert work()["commits"] == 1
    assert SECRET.encode() not in written(home)


def test_with_labels_off_no_file_or_project_is_named(tama, send, work, home):
    tama("config", "labels", "off")
    agent = Claude()
    agent.cwd = f"/home/{SECRET}"
    send("claude", agent.edited(f"{SECRET}.py"))
    assert work()["edits"] == 1
    assert SECRET.encode() not in written(home)


@pytest.mark.parametrize("ordinary", [True, False])
def test_a_hook_that_is_at_work_as_labels_go_off_keeps_none(
    tama, send, home, monkeypatch, ordinary
):
    agent, take_notes = Claude(), notes.take_notes
    agent.cwd = f"/home/{SECRET}"
    tama("status")
    send("claude", agent.prompt("Go"))

    def overtaken(*arguments):
        tama("config", "labels", "off")
        return take_notes(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(notes, "take_notes", overtaken)
        send("claude", agent.edited(f"{SECRET}.py") if ordinary else agent.prompt("Again"))
    send("claude", agent.edited(f"{SECRET}.js"))
    assert SECRET.encode() not in written(home)


@pytest.mark.parametrize(
    ("address", "host"),
    [
        ("Read https://docs.example.com/a/b, please", "docs.example.com"),
        ("https://me:secret@example.com:8080?key=secret", "example.com"),
        ("https://me:sec/ret@example.com", ""),
        ("no address", ""),
    ],
)
def test_only_the_host_of_an_address_is_a_label(address, host):
    assert host_name(address) == host


def test_only_the_last_part_of_a_path_is_a_label():
    assert [base_name("/a/b/c.py"), base_name("C:\\a\\c.py"), base_name("a/c.py/")] == ["c.py"] * 3
