"""The coding agents and other sources of work.

Each has a module with `signals`, which reads one hook payload, and `HOST`, which says where its
hooks go. The hook imports only the module of the host that called, and nothing from `install`.
"""

from tama.signals import Signal

NAMES = (
    *("claude", "codex", "gemini", "cline", "cline-vscode", "cursor", "copilot"),
    *("opencode", "pi", "qwen", "shell", "git"),
)
PLUGIN = "claude-plugin"
"""The name that the Claude Code plugin's own hooks go by."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType


def module(host: str) -> "ModuleType":
    if host not in NAMES and host != PLUGIN:
        raise KeyError(host)
    return __import__(f"tama.hosts.{host.replace('-', '_')}", fromlist=["signals"])


def read(host: str, raw: bytes) -> list[Signal]:
    """What one hook payload says. Raises ValueError for input that the host would never send."""
    signals: list[Signal] = module(host).signals(raw)
    return signals
