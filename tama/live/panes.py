"""Asking a terminal multiplexer for a pane."""

import os
import shutil
import sys
from contextlib import suppress

from tama.base.errors import TamaError
from tama.text.words import tr

ZELLIJ_STEPS, ZELLIJ_FRAME = 20, 2
"""Zellij splits in half, resizes by a twentieth of the tab, and draws a frame around each pane."""


def dock(arguments: list[str], rows: int) -> None:
    """Run tama with these arguments in a split of that height below, and keep the focus here."""
    # Without -P, a file in the user's project could stand in for one of our modules.
    command = [sys.executable, "-P", "-m", "tama", *arguments]
    if home := os.environ.get("TAMA_HOME"):
        # A new pane gets the multiplexer's environment, not this shell's.
        command = ["env", f"TAMA_HOME={os.path.abspath(os.path.expanduser(home))}", *command]
    for variable, split in _SPLITS.items():
        if variable in os.environ:
            split(command, rows)
            return
    raise TamaError(
        tr("Docking needs tmux, Zellij, WezTerm or kitty. Open a split and run: tama band")
    )


def _tmux(command: list[str], rows: int) -> None:
    here = ["-t", pane] if (pane := os.environ.get("TMUX_PANE")) else []
    run("tmux", "split-window", "-d", "-v", "-l", str(rows), *here, *command)


def _zellij(command: list[str], rows: int) -> None:
    height = shutil.get_terminal_size().lines + ZELLIJ_FRAME
    surplus = height // 2 - rows - ZELLIJ_FRAME
    run("zellij", "run", "--close-on-exit", "--direction", "down", "--name", "tama", "--", *command)
    with suppress(TamaError):
        for _ in range(surplus * ZELLIJ_STEPS // height):
            run("zellij", "action", "resize", "decrease", "up")
        run("zellij", "action", "move-focus", "up")


def _wezterm(command: list[str], rows: int) -> None:
    run("wezterm", "cli", "split-pane", "--bottom", "--cells", str(rows), "--", *command)
    with suppress(TamaError):
        run("wezterm", "cli", "activate-pane", "--pane-id", os.environ["WEZTERM_PANE"])


def _kitty(command: list[str], rows: int) -> None:
    surplus = shutil.get_terminal_size().lines // 2 - rows - 1
    window = run("kitty", "@", "launch", "--location=hsplit", "--keep-focus", *command)
    with suppress(TamaError):  # Not every layout of kitty's can be resized this way.
        match, by = f"--match=id:{window}", f"--increment={-surplus}"
        run("kitty", "@", "resize-window", match, "--axis=vertical", by)


_SPLITS = {"TMUX": _tmux, "ZELLIJ": _zellij, "WEZTERM_PANE": _wezterm, "KITTY_WINDOW_ID": _kitty}
"""By the variable that each sets. A multiplexer comes before the terminal that it runs in."""


def run(*command: str, **variables: str) -> str:
    """What the command prints, with these variables added to its environment."""
    import subprocess

    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=10,
            env=os.environ | variables,
        )
    except subprocess.TimeoutExpired:
        raise TamaError(tr("{program} did not answer", program=command[0])) from None
    if done.returncode:
        why = done.stderr.strip().partition("\n")[0]
        raise TamaError(tr("{program} said: {why}", program=command[0], why=why))
    return done.stdout.strip()
