"""The Claude Code plugin's own hooks, which stand back when tama's are in the settings."""

from tama.events import Signal
from tama.hosts import claude
from tama.hosts.host import calls_tama


def signals(raw: bytes) -> list[Signal]:
    return [] if calls_tama(claude.HOST.hooks_path(), "claude") else claude.signals(raw)
