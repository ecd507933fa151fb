"""Inside tmux a question is answered by tmux, so the terminal around it is learnt from tmux."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from tama.view.terminals import Terminal

_CLIENT = ("pid", "termtype", "termfeatures", "cell_width", "cell_height")
_PASSTHROUGH = "allow-passthrough"


def clients() -> str:
    """A line for each window that shows this session."""
    fields = "|".join(f"#{{client_{field}}}" for field in _CLIENT)
    return _run("list-clients", "-F", fields) or ""


def around(inner: Terminal, listed: str) -> Terminal:
    """With windows of different kinds on one session, none of them is trusted with pixels."""
    rows = [line.split("|") for line in listed.splitlines()]
    kinds = {tuple(row[1:]) for row in rows if len(row) == len(_CLIENT)}
    if len(kinds) != 1:
        return replace(inner, sixel=False, tmux=listed or inner.name)
    name, features, *cell = kinds.pop()
    across, down = (int(size) if size.isdecimal() else 0 for size in cell)
    # xterm may have only 16 colours for sixel, and tmux does not pass that question on.
    sixel = inner.sixel and "sixel" in features.split(",") and not name.startswith("XTerm")
    size = (across, down) if across and down else None
    dated = bool(re.match(r"tmux (2\.|3\.[0-3](?!\d))", inner.name))
    return replace(inner, name=name, sixel=sixel, cell=size, tmux=listed, dated=dated)


def terminal() -> Terminal | None:
    """The one around this pane, for a process that cannot ask it anything."""
    version = _run("display-message", "-p", "tmux #{version}")
    return around(Terminal(version.strip()), clients()) if version else None


@contextmanager
def passing_through(settle: Callable[[], None]) -> Iterator[None]:
    """For this pane and this while. `settle` returns once tmux has read all that was written."""
    before = _run("show-options", "-pqv", _PASSTHROUGH)
    if before is None:
        yield
        return
    # Only `all` reaches the terminal from a hidden pane, but tmux 3.3 knows no more than `on`.
    if _run("set-option", "-p", _PASSTHROUGH, "all") is None:
        _run("set-option", "-p", _PASSTHROUGH, "on")
    try:
        yield
    finally:
        settle()
        _run("set-option", "-p" if before else "-pu", _PASSTHROUGH, *before.split())


def _run(command: str, *words: str) -> str | None:
    """What it prints. None if it fails, or if this is no pane of a tmux on this machine."""
    if not (os.environ.get("TMUX") and (pane := os.environ.get("TMUX_PANE"))):
        return None
    import subprocess

    try:
        return subprocess.check_output(
            ["tmux", command, "-t", pane, *words],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=2,
            encoding="utf-8",
            errors="replace",
        )
    except (OSError, subprocess.SubprocessError):
        return None
