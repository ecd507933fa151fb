"""Showing one notification: by a terminal's own sequence, or by the desktop's notifier."""

import base64
import html
import os
import sys

from tama.live.panes import run

_APPLESCRIPT = (
    "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run"
)
_POWERSHELL = (
    "Add-Type -AssemblyName System.Windows.Forms; $tray = [Windows.Forms.NotifyIcon]::new(); "
    "$tray.Icon = [Drawing.SystemIcons]::Information; $tray.Visible = $true; "
    "$tray.ShowBalloonTip(5000, $env:TAMA_TITLE, $env:TAMA_TEXT, 'None'); sleep 5; $tray.Dispose()"
)


def sequence(terminal: str, title: str, text: str) -> str:
    """What asks that terminal for a notification, if it is known to show them."""
    if "kitty" in terminal:
        # It has a field for each part, and can keep quiet while its window has the focus.
        title, text = (base64.b64encode(part.encode()).decode() for part in (title, text))
        start = f"\x1b]99;i=tama{os.getpid()}:e=1:o=unfocused"
        return f"{start}:d=0;{title}\x1b\\{start}:p=body;{text}\x1b\\"
    if any(name in terminal for name in ("ghostty", "wezterm", "foot", "warp", "contour")):
        return f"\x1b]777;notify;{_one_field(title)};{_one_field(text)}\x1b\\"
    return commonest(title, text) if "iterm" in terminal else ""


def commonest(title: str, text: str) -> str:
    """The sequence that most terminals know. The others ignore it."""
    return f"\x1b]9;{_one_field(f'{title}: {text}')}\x07"


def to_terminal(device: str, text: str) -> None:
    """In one write, which the system does not mix with what the agent is drawing there."""
    terminal = os.open(device, os.O_WRONLY | os.O_NOCTTY)
    try:
        os.write(terminal, text.encode())
    finally:
        os.close(terminal)


def to_desktop(title: str, text: str) -> None:
    """The words are never part of a script, so they stay words."""
    if sys.platform == "darwin":
        run("osascript", "-e", _APPLESCRIPT, "--", title, text)
    elif sys.platform == "win32":
        run("powershell", "-NoProfile", "-Command", _POWERSHELL, TAMA_TITLE=title, TAMA_TEXT=text)
    else:
        # It takes its text for markup, and a backslash for an escape.
        plain = html.escape(text, quote=False).replace("\\", "\\\\")
        run("notify-send", "--app-name=tama", "--", title, plain)


def _one_field(text: str) -> str:
    return text.replace(";", ",")
