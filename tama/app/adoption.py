"""Reading what Claude Code's removed `/buddy` left behind.

Its file also holds account details, so nothing but `companion` is decoded, kept or quoted.
"""

import os
import re
from typing import Any

import msgspec
from msgspec import Struct

from tama.app.eggs import NAME_CELLS
from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.text.safe import clean
from tama.text.spans import cut
from tama.text.words import tr

FILE_LIMIT_MB = 200
STORY_CELLS = 300
EARLIEST_HATCH = 1_000_000_000

LOOKS = {
    "axolotl": "axolotl",
    "blob": "slime",
    "cactus": "",
    "capybara": "capybara",
    "cat": "cat",
    "chonk": "cat",
    "dragon": "dragon",
    "duck": "duck",
    "ghost": "ghost",
    "goose": "duck",
    "mushroom": "",
    "octopus": "refactopus",
    "owl": "owl",
    "penguin": "penguin",
    "rabbit": "",
    "robot": "robot",
    "snail": "shellby",
    "turtle": "assertoise",
}
"""Each of its species, and the species or form of ours that is most like it."""


class Buddy(Struct, frozen=True):
    name: str
    story: str
    hatched_at: int
    animals: list[str]
    """The species that its texts name. Exactly one makes a guess."""


class _File(Struct):
    companion: Any = None


def path() -> str:
    folder = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~")
    return os.path.join(folder, ".claude.json")


def read(file_path: str, now: float) -> Buddy:
    if not os.path.exists(file_path):
        raise TamaError(tr("There is no /buddy to adopt: {path} is missing", path=file_path))
    if os.path.getsize(file_path) > FILE_LIMIT_MB * MEGABYTE:
        problem = tr("{path} is over the limit of {size} MB", path=file_path, size=FILE_LIMIT_MB)
        raise TamaError(problem)
    try:
        with open(file_path, encoding="utf-8-sig") as file:
            companion = msgspec.json.decode(file.read(), type=_File).companion
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise TamaError(tr("{path} is not a JSON object in UTF-8", path=file_path)) from None
    if not isinstance(companion, dict):
        raise TamaError(tr("{path} has no companion to adopt", path=file_path))
    name, story = (_text(companion.get(key)) for key in ("name", "personality"))
    stamp = companion.get("hatchedAt")
    dated = isinstance(stamp, int | float) and EARLIEST_HATCH * 1000 < stamp <= now * 1000
    return Buddy(
        name=cut(name, NAME_CELLS).strip(),
        story=cut(story, STORY_CELLS),
        hatched_at=int(stamp // 1000) if dated and stamp else int(now),
        animals=[animal for animal in LOOKS if re.search(rf"\b{animal}\b", story, re.IGNORECASE)]
        or [animal for animal in LOOKS if name.lower().endswith(animal)],
    )


def _text(value: object) -> str:
    return " ".join(clean(value[:10_000]).split()) if isinstance(value, str) else ""
