"""The Claude Code plugin's own hooks, which stand back for those in the settings unless it has
claimed the session."""

from tama.base.tags import tag
from tama.hosts import claude
from tama.hosts.host import calls_tama
from tama.hosts.payload import parse
from tama.hosts.session import Session
from tama.signals import Signal

HOST = claude.HOST


def signals(raw: bytes) -> list[Signal]:
    payload = parse(raw)
    event = payload.text("hook_event_name")
    if event == "Answered":  # Only the plugin is told of this.
        return Session(payload.text("session_id"), payload.text("cwd")).says("answered")
    is_ours = payload.flag("claimed") or event in claude.PLUGINS_ALONE
    if not is_ours and calls_tama(claude.HOST.hooks_path(), "claude"):
        return []
    found = claude.signals(raw)
    if report := payload.text("report"):  # It comes again if the process dies before its answer.
        for number, signal in enumerate(found):
            signal.once = f"{tag(report)}.{number}"
    return found
