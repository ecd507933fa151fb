"""The columns that Claude Code keeps for itself on either side of a status line."""

import os
from contextlib import suppress

import msgspec
from msgspec import Struct

from tama.hosts.claude import HOST

OWN_MARGIN = 4


class _Line(Struct):
    padding: float | None = None


class _Settings(Struct, rename="camel"):
    status_line: _Line | None = None


def margins(project: str) -> int:
    """It tells the command the window's whole width, whatever `padding` the user has set."""
    names = ("settings.local.json", "settings.json") if project else ()
    for path in (*(os.path.join(project, ".claude", name) for name in names), HOST.hooks_path()):
        # A file that Claude Code cannot read has no say.
        with suppress(OSError, ValueError), open(path, encoding="utf-8-sig") as file:
            line = msgspec.json.decode(file.read(), type=_Settings).status_line
            if line and line.padding is not None:
                return OWN_MARGIN + 2 * max(0, int(line.padding))
    return OWN_MARGIN
