"""Hooks for the hosts that load JavaScript: a small file that hands over to `hooks/extensions/`."""

import json
import os
import re
from pathlib import Path

from tama.base.home import Home
from tama.install import launch
from tama.install.document import Document
from tama.install.settings_file import misshapen, read_settings
from tama.install.target import Target
from tama.text.words import tr

HEADING = "// Written by `tama install`. It does nothing once tama is gone."
_LOADER = """{heading}
const command = {command}
const tama = await import({module}).catch(() => null)
{export}
"""
_EXPORT = "export default async (host) => tama?.connect(command, host) ?? {}"
_OPENCODE_SCREEN = """import * as drawing from '@opentui/core'
export default { id: 'tama', tui: async (api) => tama?.connect(command, api, drawing) }"""


class Extension(Target):
    """A whole file of tama's. `module` names the code that runs the command."""

    def __init__(self, path: str, module: str, command: list[str], export: str = _EXPORT) -> None:
        super().__init__(path)
        address = json.dumps(
            Path(launch.script_path(f"extensions/{module}.mjs")).absolute().as_uri()
        )
        self.text = _LOADER.format(
            heading=HEADING, command=json.dumps(command), module=address, export=export
        )

    def add(self, text: str) -> str:
        return self.text

    def remove(self, text: str) -> str:
        return "" if HEADING in text else text

    def obstacle(self, text: str) -> str:
        if not text or self.holds_tama(text):
            return ""
        return tr("{path} is a file of your own, so it was left alone", path=self.path)

    def probes(self, text: str) -> list[list[str]]:
        shell = "powershell" if launch.on_windows() else "sh"
        found = re.findall(r'(?m)^const command = (\["(?:[^"\\]|\\.|", ")*"\])', text)
        return [launch.runner(shell, launch.call(shell, json.loads(words))) for words in found]


class Widget(Extension):
    is_hook = False


class Listing(Target):
    """OpenCode loads a plugin for its screen only if `tui.json` names it."""

    is_hook = False

    def __init__(self, path: str, plugin: str) -> None:
        super().__init__(path)
        self.plugin = plugin

    def add(self, text: str) -> str:
        document, listed = self._read(text)
        if self.plugin not in listed:
            document.put(("plugin", len(listed)), self.plugin)
        return document.text

    def remove(self, text: str) -> str:
        document, listed = self._read(text)
        if self.plugin not in listed:
            return text
        document.delete(("plugin", listed.index(self.plugin)) if listed[1:] else ("plugin",))
        return document.text

    def probes(self, text: str) -> list[list[str]]:
        return []

    def _read(self, text: str) -> tuple[Document, list[object]]:
        document = read_settings(self.path, text, comments=True)
        if not isinstance(listed := document.get(("plugin",)), list | None):
            raise misshapen(self.path, "plugin")
        return document, listed or []


def pi_line(hooks: str, home: Home) -> list[Target]:
    path = os.path.join(os.path.dirname(hooks), "tama-line.js")
    return [Widget(path, "pi-line", launch.words("statusline.py", home, "--beside"))]


def opencode_line(hooks: str, home: Home) -> list[Target]:
    folder, name = os.path.dirname(os.path.dirname(hooks)), "tama-line.js"
    command = launch.words("statusline.py", home, "--beside")
    return [
        Widget(os.path.join(folder, name), "opencode-line", command, _OPENCODE_SCREEN),
        Listing(os.path.join(folder, "tui.json"), f"./{name}"),
    ]
