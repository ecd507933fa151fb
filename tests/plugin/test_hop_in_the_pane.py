"""Bug Hop inside Claude Code."""

import json


def test_it_plays_in_the_pane_and_pauses_for_any_session(claude, tama, clock):
    claude.open("device", 80, 24)
    claude.tell("key", name="h")
    claude.tell("key", name="space")
    assert "best 0" in claude.read("device")

    asking = {"hook_event_name": "PermissionRequest", "session_id": "other", "tool_name": "Edit"}
    tama("hook", "claude-plugin", stdin=json.dumps(asking))
    clock.shift(0.1)

    assert "go on" in claude.read("device")
