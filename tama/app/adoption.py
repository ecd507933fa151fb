"""Reading what Claude Code's removed `/buddy` left behind.

Its file also holds account details, so nothing but `companion` is decoded, kept or quoted.
"""

import os
import re
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from tama.app.eggs import NAME_CELLS
from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.content.loader import read_table, shipped
from tama.sim.state import Personality
from tama.text.safe import clean
from tama.text.spans import cut
from tama.text.words import tr

T = TypeVar("T")

FILE_LIMIT_MB = 200
STORY_CELLS = 300
EARLIEST_HATCH = 1_000_000_000

_DENIED = r"(?<!\bnot )(?<!\bnever )(?<!\bno )(?<!n't )"
"""A goose that is never calm is not a calm goose."""


class _Clues(Struct, frozen=True):
    """`data/adoption.toml`."""

    species: dict[str, str]
    personalities: dict[Personality, str]
    forms: dict[str, str]


class Buddy(Struct, frozen=True):
    name: str
    story: str
    hatched_at: int
    species: str
    """Empty unless its texts name exactly one."""
    personality: Personality | None
    form: str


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
    clues = msgspec.convert(read_table(shipped("adoption.toml")), _Clues)
    named = [each for each in clues.species if re.search(rf"\b{each}\b", story, re.IGNORECASE)]
    animals = named or [each for each in clues.species if name.lower().endswith(each)]
    return Buddy(
        name=cut(name, NAME_CELLS).strip(),
        story=cut(story, STORY_CELLS),
        hatched_at=int(stamp // 1000) if dated and stamp else int(now),
        species=clues.species[animals[0]] if len(animals) == 1 else "",
        personality=_suggested(story, clues.personalities),
        form=_suggested(story, clues.forms) or next(iter(clues.forms)),
    )


def _suggested(story: str, clues: dict[T, str]) -> T | None:
    """The one that has most of its words in the story, and of those the earliest."""
    scores = {}
    for choice, words in clues.items():
        either = "|".join(word[:-1] if word[-1] == "*" else rf"{word}\b" for word in words.split())
        # In ASCII, a word may start right after another in a script without spaces.
        found = list(re.finditer(rf"{_DENIED}(?<!\w)({either})", story.lower(), re.ASCII))
        if found:
            scores[choice] = len(found), -found[0].start()
    return max(scores, key=scores.__getitem__, default=None)


def _text(value: object) -> str:
    return " ".join(clean(value[:10_000]).split()) if isinstance(value, str) else ""
