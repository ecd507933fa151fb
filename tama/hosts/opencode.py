"""OpenCode. `hooks/extensions/opencode.mjs` turns its events into reports."""

from tama.hosts import extension
from tama.hosts.host import Host
from tama.signals import Signal

TOOLS = {
    **dict.fromkeys(("grep", "glob", "list", "lsp"), "search"),
    **dict.fromkeys(("edit", "write", "apply_patch"), "edit"),
    **dict.fromkeys(("webfetch", "websearch"), "web"),
    "bash": "shell",
    "read": "read",
}

HOST = Host(
    "OpenCode",
    style="extension",
    folder=".config/opencode",
    variable="XDG_CONFIG_HOME",
    moved="{}/opencode",
    hooks="plugins/tama.js",
    programs=("opencode",),
    headless=("run",),
    sample=extension.SAMPLE,
)


def signals(raw: bytes) -> list[Signal]:
    return extension.signals(raw, TOOLS)
