"""Pi. `hooks/extensions/pi.mjs` turns its events into reports."""

from tama.hosts import extension
from tama.hosts.host import Host
from tama.signals import Signal

TOOLS = {
    **dict.fromkeys(("bash", "powershell"), "shell"),
    **dict.fromkeys(("grep", "find", "ls"), "search"),
    **dict.fromkeys(("edit", "write"), "edit"),
    "read": "read",
}

HOST = Host(
    "Pi",
    style="extension",
    folder=".pi/agent",
    variable="PI_CODING_AGENT_DIR",
    hooks="extensions/tama.js",
    programs=("pi",),
    sample=extension.SAMPLE,
)


def signals(raw: bytes) -> list[Signal]:
    return extension.signals(raw, TOOLS)
