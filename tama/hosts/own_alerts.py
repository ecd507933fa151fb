"""Whether a host sends notifications of its own, which tama's would only repeat."""

import json
import os
import tomllib
from collections.abc import Callable

from tama import hosts
from tama.hosts.payload import Fields


def sends_them(host: str, terminal: str) -> bool:
    """`terminal` is the terminal's name, in lower case. A bell does not count as a notification."""
    return host in _RULES and _RULES[host](hosts.module(host).HOST.own_folder(), terminal)


def _claude(folder: str, terminal: str) -> bool:
    files = f"{folder}/settings.json", f"{folder}/.claude.json", f"{folder}.json"
    chosen = (_settings(path).text("preferredNotifChannel") for path in files)
    channel = next(filter(None, chosen), "auto")
    if channel == "auto":
        return any(name in terminal for name in ("iterm", "kitty", "ghostty"))
    return channel not in ("notifications_disabled", "terminal_bell")


def _codex(folder: str, terminal: str) -> bool:
    chosen = _settings(f"{folder}/config.toml")["tui"]
    method = chosen.text("notification_method") or "auto"
    known = any(name in terminal for name in ("iterm", "kitty", "ghostty", "wezterm"))
    sends = method == "osc9" or (method == "auto" and known)
    return sends and chosen.values.get("notifications", True) not in (False, [])


def _gemini(folder: str, terminal: str) -> bool:
    return bool(_settings(f"{folder}/settings.json")["general"].flag("enableNotifications"))


def _settings(path: str) -> Fields:
    load = tomllib.loads if os.path.splitext(path)[1] == ".toml" else json.loads
    try:
        with open(path, encoding="utf-8-sig") as file:
            return Fields(load(file.read()))
    except (OSError, ValueError):
        return Fields(None)


_RULES: dict[str, Callable[[str, str], bool]] = {
    "claude": _claude,
    "codex": _codex,
    "gemini": _gemini,
}
