"""A commit or a push. A payload is that word, and then `keeper` or `agent` if it is known whose."""

import os

from tama.hosts.host import Host
from tama.signals import Signal
from tama.text.words import later

# What agents set in the environment of the commands that they run.
AGENT_VARIABLES = (
    *("CLAUDECODE", "CODEX_THREAD_ID", "CODEX_SANDBOX", "GEMINI_CLI"),
    *("CLINE_ACTIVE", "CLINE_WRAPPER_PATH", "CURSOR_AGENT", "COPILOT_CLI", "AI_AGENT"),
)

HOST = Host(
    "Git",
    style="git",
    advice=later("Commits and pushes in this repository now feed your pet."),
    sample=b"commit\n",
)


def signals(raw: bytes) -> list[Signal]:
    mark, _, whose = raw.decode().strip().partition(" ")
    if mark not in ("commit", "push"):
        raise ValueError("git's payload is commit or push")
    by_agent = whose == "agent" if whose else any(name in os.environ for name in AGENT_VARIABLES)
    presence = [] if by_agent else [Signal("prompt")]
    return [*presence, Signal("call_end", action="shell", marks=(mark,))]
