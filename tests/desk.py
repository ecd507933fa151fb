import json
import time

import pytest

from tama.app import intake, notes
from tama.art.stage import load_stage
from tama.band.strip import Setup, band_rows
from tama.signals import Signal
from tama.store.database import beat
from tama.text.ansi import Palette
from tama.text.spans import plain
from tests.hands import Hands


class Desk:
    """A hatched pet, and a Claude Code that sends it real payloads."""

    def __init__(self, home):
        self.home, self.ledger = home, Hands(home)
        self.ledger.act("name", name="Pixel")
        for _ in range(5):
            self.ledger.act("pat")
        self.stage = load_stage(home, self.ledger.look().theme)

    def send(self, event, session="one", project="shop", **fields):
        payload = {"hook_event_name": event, "session_id": session, "cwd": f"/home/dev/{project}"}
        intake.take(self.home, "claude", json.dumps(payload | fields).encode(), time.time())

    def start(self, tool, session="one", project="shop", **arguments):
        call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": tool}
        self.send("PreToolUse", session, project, **call)

    def finish(self, tool, session="one", error="", **arguments):
        call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": tool, "error": error}
        self.send("PostToolUseFailure" if error else "PostToolUse", session, **call)

    def report(self, **gauges):
        signal = Signal("gauges", "one", gauges=gauges)
        notes.take_note(self.home, "claude", signal, time.time(), "short")
        beat(self.home)

    def view(self, session=None):
        return self.ledger.look(session)

    def band(self, mode="on", size=(110, 6), view=None, keys=False):
        rows = band_rows(view or self.view(), self.stage, size, Palette(), Setup(mode, keys))
        return "\n".join(map(plain, rows))


@pytest.fixture
def desk(home, clock):
    """On a stopped clock, after the hatching has played out."""
    made = Desk(home)
    clock.shift(30)
    return made


@pytest.fixture
def live_desk(home):
    """On the real clock, for tests that start other processes."""
    return Desk(home)
