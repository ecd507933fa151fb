import base64
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tama.app import notes
from tama.cli import console
from tama.live import alerts

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a pty and notify-send")


def recorder(path, heard):
    """A program that writes down its arguments, and then its input."""
    path.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" >> {heard}; cat >> {heard}\n')
    path.chmod(0o755)


class Keeper:
    """Someone with alerts on, a terminal, a desktop and a phone."""

    def __init__(self, desk, clock, folder, terminal):
        self.desk, self.clock, self.folder, self.terminal = desk, clock, folder, terminal
        self.pending = []

    def told(self):
        """What reaches the terminal, the desktop and the phone once the grace is over."""
        self.clock.shift(alerts.GRACE)
        while self.pending:
            alerts.alert(*self.pending.pop(0))
        try:
            shown = os.read(self.terminal, 4096).decode()
        except BlockingIOError:
            shown = ""
        desktop, phone = (self._taken(name) for name in ("desktop", "phone"))
        return shown, desktop, [json.loads(line) for line in phone if line]

    def _taken(self, name):
        path = self.folder / name
        lines = path.read_text().splitlines() if path.exists() else []
        path.unlink(missing_ok=True)
        return lines


@pytest.fixture
def keeper(desk, clock, home, tmp_path, monkeypatch):
    ours, agents = os.openpty()
    os.set_blocking(ours, False)
    made = Keeper(desk, clock, tmp_path, ours)
    recorder(tmp_path / "notify-send", tmp_path / "desktop")
    recorder(Path(home.config, "on-alert"), tmp_path / "phone")
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(notes, "_start_alert", lambda *alert: made.pending.append(alert))
    desk.ledger.configure("alerts", "waiting")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=agents) as agent:
        monkeypatch.setenv("CLAUDE_PID", str(agent.pid))
        yield made
    os.close(ours)
    os.close(agents)


NOTHING = "", [], []


def test_a_wait_is_announced_once_from_the_agents_terminal_and_to_the_phone(keeper, monkeypatch):
    monkeypatch.setenv("TERM", "foot")
    keeper.desk.send("PermissionRequest")
    keeper.desk.send("Notification", notification_type="permission_prompt")
    shown, desktop, (phone,) = keeper.told()
    assert (shown, desktop) == ("\x1b]777;notify;Pixel;shop needs you\x1b\\", [])
    assert phone.items() >= {"pet": "Pixel", "project": "shop", "state": "waiting"}.items()
    keeper.desk.send("Notification", notification_type="permission_prompt")
    assert keeper.told() == NOTHING


def test_nothing_is_sent_when_it_is_answered_within_seconds_or_alerts_are_off(keeper, clock):
    keeper.desk.start("Bash", command="ls")
    keeper.desk.send("PermissionRequest")
    clock.shift(1)
    keeper.desk.finish("Bash", command="ls")
    assert keeper.told() == NOTHING
    keeper.desk.ledger.configure("alerts", "off")
    keeper.desk.send("PermissionRequest")
    assert keeper.told() == NOTHING


@pytest.mark.parametrize(
    ("setting", "seconds", "sent"), [("all", 90, True), ("all", 9, False), ("waiting", 90, False)]
)
def test_all_adds_a_long_turn_that_is_done(keeper, clock, setting, seconds, sent):
    keeper.desk.ledger.configure("alerts", setting)
    keeper.desk.send("UserPromptSubmit")
    clock.shift(seconds)
    keeper.desk.send("Stop")
    assert ("shop is done" in keeper.told()[1]) == sent


def test_a_loop_that_keeps_hitting_its_limit_is_announced_once(keeper):
    texts = []
    for _ in range(3):
        keeper.desk.send("UserPromptSubmit", prompt="<task-notification>")
        keeper.desk.send("StopFailure", error="rate_limit")
        texts += [alert["text"] for alert in keeper.told()[2]]
    assert texts == ["shop failed: rate limit"]


def test_where_the_host_alerts_too_only_the_phone_is_told(keeper, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-kitty")
    keeper.desk.send("PermissionRequest")
    shown, desktop, phone = keeper.told()
    assert (shown, desktop, len(phone)) == ("", [], 1)
    (Path.home() / ".claude.json").write_text('{"preferredNotifChannel": "notifications_disabled"}')
    keeper.desk.send("PermissionRequest", "two", "api")
    assert f"p=body;{base64.b64encode(b'api needs you').decode()}" in keeper.told()[0]


def test_over_ssh_an_unknown_terminal_is_asked_and_not_the_servers_desktop(keeper, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "somewhere")
    keeper.desk.send("PermissionRequest")
    assert keeper.told()[:2] == ("\x1b]9;Pixel: shop needs you\a\a", [])


def test_a_projects_name_stays_text(keeper, monkeypatch):
    name = "-a;<b>&$(id)\x1b]0;x\a\a"
    keeper.desk.send("PermissionRequest", project=name)
    _, desktop, (phone,) = keeper.told()
    assert desktop[1:] == ["--", "Pixel", "-a;&lt;b&gt;&amp;$(id) needs you"]
    assert phone["project"] == "-a;<b>&$(id)"
    monkeypatch.setenv("TERM_PROGRAM", "WezTerm")
    keeper.desk.send("PermissionRequest", "two", name)
    assert keeper.told()[0] == "\x1b]777;notify;Pixel;-a,<b>&$(id) 2 needs you\x1b\\"


def test_the_hook_leaves_the_alert_to_a_process_of_its_own(live_desk, home, tmp_path, monkeypatch):
    recorder(Path(home.config, "on-alert"), phone := tmp_path / "phone")
    live_desk.ledger.configure("alerts", "waiting")
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    recorder(tmp_path / "notify-send", tmp_path / "desktop")
    payload = b'{"hook_event_name": "PermissionRequest", "session_id": "one"}'
    hook = [sys.executable, "-m", "tama", "hook", "claude"]
    assert subprocess.check_output(hook, input=payload) == b""
    deadline = time.monotonic() + 30
    while not (phone.exists() and "your agent needs you" in phone.read_text()):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_the_script_for_the_phone_is_never_exported(keeper, tama, tmp_path):
    tama("export", str(tmp_path / "pet.toml"))
    assert "on-alert" not in (tmp_path / "pet.toml").read_text()


@pytest.mark.parametrize(("answer", "setting"), [("a", "waiting"), ("y", "off")])
def test_install_offers_them(desk, tama, monkeypatch, answer, setting):
    monkeypatch.setattr(console, "interactive", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: answer)
    tama("install", "claude")
    assert desk.view().settings.alerts == setting


def test_yes_to_the_changes_is_no_yes_to_alerts(desk, tama):
    assert "config alerts waiting" in tama("install", "claude", "--yes")
    assert desk.view().settings.alerts == "off"
