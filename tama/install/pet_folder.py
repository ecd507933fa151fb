"""The pet's place among Codex's own pets. `app/codex_pet.py` draws it there."""

import os

from tama.app import codex_pet
from tama.app.ledger import Ledger
from tama.base.files import discard
from tama.base.home import Home
from tama.base.tags import tag
from tama.codex.geometry import MANIFEST
from tama.install import disk
from tama.install.target import Target
from tama.text.words import tr


class PetFolder(Target):
    """The manifest says that the folder is tama's, and the sheet comes and goes with it."""

    is_hook = False
    is_line = False

    def __init__(self, hooks: str, home: Home) -> None:
        self.home, self.folder = home, os.path.join(os.path.dirname(hooks), codex_pet.FOLDER)
        super().__init__(os.path.join(self.folder, MANIFEST))

    def add(self, text: str) -> str:
        if codex_pet.keeper_of(text) == tag(self.home.data):
            return text
        return codex_pet.installed_manifest(self.home, "tama").decode()

    def remove(self, text: str) -> str:
        return "" if codex_pet.keeper_of(text) else text

    def accompany(self, before: str, after: str) -> None:
        if after:
            codex_pet.keep_current(Ledger(self.home))
        else:
            discard(os.path.join(self.folder, codex_pet.INSTALLED_SHEET))
            discard(self.home.codex_pet)

    def probes(self, text: str) -> list[list[str]]:
        return []

    def obstacle(self, text: str) -> str:
        if self.remove(text):
            return tr("{path} is another pet, so it was left alone", path=disk.short(self.folder))
        return ""

    def describe(self, *, on: bool) -> str:
        path = disk.short(self.folder)
        if on:
            return tr("Put the pet in {path}; choose it in Codex with /pets", path=path)
        return tr("Take the pet out of {path}", path=path)
