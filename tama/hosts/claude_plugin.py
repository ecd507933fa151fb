"""The Claude Code plugin's own hooks, which stand back for those in the settings unless it has
claimed the session."""

from tama.hosts import claude
from tama.hosts.host import calls_tama
from tama.hosts.payload import parse
from tama.hosts.session import Session
from tama.signals import Signal

HOST = claude.HOST


def signals(raw: bytes) -> list[Signal]:
    payload = parse(raw)
    if payload.text("hook_event_name") == "Answered":  # Only the plugin is told of this.
        return Session(payload.text("session_id"), payload.text("cwd")).says("answered")
    is_ours = payload.flag("claimed") or not calls_tama(claude.HOST.hooks_path(), "claude")
    return claude.signals(raw) if is_ours else []
