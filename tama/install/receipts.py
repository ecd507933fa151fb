"""What tama remembers of its changes, so that it can undo them without a trace."""

import contextlib
import os
import time

import msgspec
from msgspec import Struct

from tama.base.files import discard, names_in, write_whole
from tama.base.home import Home
from tama.install.sites import Site

NO_COPY = "unknown"
"""Stands for the original of a file that already held tama's hooks when this home first met it."""


class Receipt(Struct):
    """`originals` names each file's backup from before tama, or nothing if there was no file."""

    site: Site
    originals: dict[str, str] = {}
    made_folders: list[str] = []


class Receipts:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.folder = home.hosts
        self.path = home.receipts
        self.records: list[Receipt] = []
        # Without it tama's entries are still found and removed, so a damaged one is no error.
        with contextlib.suppress(OSError, msgspec.DecodeError), open(self.path, "rb") as file:
            self.records = msgspec.json.decode(file.read(), type=list[Receipt])

    def record(self, site: Site) -> Receipt:
        for record in self.records:
            if (record.site.host, record.site.path) == (site.host, site.path):
                return record
        self.records.append(Receipt(site))
        return self.records[-1]

    def original(self, site: Site, path: str) -> bytes | None:
        """The file before tama, or None if there was none. Raises LookupError when unknown."""
        if not (name := self.record(site).originals[path]):
            return None
        try:
            with open(os.path.join(self.folder, name), "rb") as file:
                return file.read()
        except OSError:
            raise LookupError(name) from None

    def back_up(self, site: Site, path: str, content: bytes | None) -> str:
        """Returns the copy's name. It is private, since settings can hold keys."""
        if content is None:
            return ""
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() % 10**9:09}"
        name = f"{site.host}-{os.path.basename(path).lstrip('.')}.{stamp}.bak"
        write_whole(os.path.join(self.home.folder(self.folder), name), content)
        return name

    def save(self) -> None:
        self.home.folder(self.folder)
        kept = [record for record in self.records if record.originals]
        write_whole(self.path, msgspec.json.encode(kept))
        # Settings can hold keys, so a copy stays only while it may have to be given back.
        needed = {name for record in kept for name in record.originals.values()}
        for name in names_in(self.folder):
            if name.endswith(".bak") and name not in needed:
                discard(os.path.join(self.folder, name))
