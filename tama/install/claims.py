"""Claude Code's hooks stand back for a session whose events the plugin has claimed.

A claim is a file that is named after Claude Code's process and session, and holds the id of a
process that lives as long as the plugin is loaded. So after any crash the hooks take over.
"""

import os

from tama.base.home import Home
from tama.install import launch

_NAME = "$CLAUDE_PID.${CLAUDE_CODE_SESSION_ID%%-*}"


def folder(home: Home) -> str:
    return os.path.join(home.hosts, "claims")


def guard(home: Home) -> str:
    """Begins a hook's line, so that no Python starts. Claude Code wants its input read."""
    claim = f'{launch.quote("sh", folder(home))}/"{_NAME}"'
    return f'{{ read -r id <{claim} && kill -0 "$id" && exec cat >/dev/null; }} 2>/dev/null; '
