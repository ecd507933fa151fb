"""Settings with which a user turns a host's hooks off. No repair overrules them."""

import os
from typing import Any

from tama.base.files import read_toml
from tama.install import disk
from tama.install.settings_file import read_settings
from tama.install.sites import Site
from tama.text.words import tr

SWITCHES: dict[str, list[tuple[str, str, object]]] = {
    "claude": [("settings.json", "disableAllHooks", True)],
    "codex": [
        ("config.toml", "features.hooks", False),
        ("config.toml", "features.codex_hooks", False),
    ],
    "copilot": [("tama.json", "disableAllHooks", True)],
    "gemini": [
        ("settings.json", "hooksConfig.enabled", False),
        ("settings.json", "hooksConfig.disabled", "tama"),
    ],
    "qwen": [
        ("settings.json", "disableAllHooks", True),
        ("settings.json", "hooks.disabled", "tama"),
    ],
}
"""A file beside the hooks, a key in it, and the value, or the item of a list, that means off."""


def turned_off(site: Site) -> str:
    for path, (_, key, off) in zip(files(site), SWITCHES.get(site.host, []), strict=True):
        value = setting(path, key)
        if value is off or (isinstance(value, list) and off in value):
            return take_out(key, path)
    return ""


def take_out(key: str, path: str) -> str:
    return tr("Hooks are turned off; take {key} out of {path}", key=key, path=path)


def files(site: Site) -> list[str]:
    folder = os.path.dirname(site.path)
    return [os.path.join(folder, name) for name, _, _ in SWITCHES.get(site.host, [])]


def setting(path: str, key: str) -> Any:
    """The value under a dotted key in a JSON or TOML file, or None. No key is the whole file."""
    if not os.path.isfile(path):
        return None
    value: Any
    if path.endswith(".toml"):
        value = read_toml(path)
    else:
        value = read_settings(path, disk.read_text(path), comments=True).value
    for name in filter(None, key.split(".")):
        value = value.get(name) if isinstance(value, dict) else None
    return value
