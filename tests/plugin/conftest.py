import base64
import json
import struct
from pathlib import Path

import msgspec
import pytest

from tama.plugin.guest import PluginSurface, Word
from tama.root import ROOT
from tama.text.spans import cells
from tests.hands import Hands


class Claude:
    """The plugin's end of the line: it tells a guest things, and keeps what it is sent."""

    def __init__(self, home):
        self.guest = PluginSurface(Hands(home), "mine")
        self.shown = {}

    def tell(self, kind, **fields):
        word = msgspec.json.decode(json.dumps({"type": kind, **fields}), type=Word)
        news = json.loads(msgspec.json.encode(self.guest.step(word)))
        self.shown |= news
        for site, index, fresh in self.shown.pop("repaints", []):
            self.shown[site]["cells"][index] = fresh
        return news

    def open(self, site, columns=100, rows=24):
        return self.tell("room", site=site, columns=columns, rows=rows)

    def look(self):
        self.tell("key", name="none of its keys")
        return self.shown

    def read(self, site):
        """The site's text, put together as Claude Code would. Every row must fill its width."""
        drawing, lines = self.look()[site], []
        for shelf in drawing["shelves"]:
            pieces = [_lines(piece, drawing["cells"]) for piece in shelf]
            lines += map("".join, zip(*pieces, strict=True))
        assert [cells(line) for line in lines] == [drawing["columns"]] * drawing["rows"]
        return "\n".join(lines)


def _lines(piece, grids):
    if "spans" in piece:
        return ["".join(span[0] for span in piece["spans"]) or " " * piece["columns"]]
    packed, width = base64.b64decode(grids[piece["index"]]), piece["columns"]
    text = "".join(chr(cell[0]) for cell in struct.iter_unpack("<3I", packed))
    assert len(text) == width * piece["rows"] == cells(text)
    return [text[start : start + width] for start in range(0, len(text), width)]


@pytest.fixture
def pet(tama):
    tama("new", "--name", "Pixel", "--species", "fox", "--seed", "plugin")
    for _ in range(5):
        tama("pat")


@pytest.fixture
def guest(home):
    """Call it to start a Claude Code session."""
    return lambda: Claude(home)


@pytest.fixture
def claude(clock, pet, guest):
    clock.shift(60)
    return guest()


@pytest.fixture
def plugin():
    return Path(ROOT, "hooks", "plugin")
