"""The largest theme allowed, for timing the views with it."""

import random
import string
from typing import Any

import tomli_w

from tama.art.scene import ACTS
from tama.base.files import MEGABYTE
from tama.content import grids
from tama.content import theme_check as limits
from tama.content.theme import FACES, LABEL

LETTERS = (string.ascii_letters + string.digits + "$%")[: limits.MOST_COLOURS]


def largest_table() -> dict[str, Any]:
    """Every limit reached, and every pixel a random colour, so that no run of cells merges."""
    dice = random.Random(0)

    def grid(size: tuple[int, int]) -> str:
        return "\n".join("".join(dice.choices(LETTERS, k=size[0])) for _ in range(size[1]))

    def frames(size: tuple[int, int]) -> list[str]:
        return [grid(size) for _ in range(limits.MOST_FRAMES)]

    def text(kind: str, ending: str = "") -> str:
        return ending.rjust(limits.LONGEST[kind], "w")

    scene = {
        part: [f"{part}{n}" for n in range(most)] for part, most in limits.MOST_IN_SCENE.items()
    }
    parts = scene | {"ground": ["ground"], "effect": ["effect"]}
    props = {name: frames(limits.LARGEST_AS[part]) for part in parts for name in parts[part]}
    held = [f"prop{n}" for n in range(limits.MOST_PROPS - len(props))]
    caption = {"text": text("caption", LABEL), "bare": text("caption"), "colour": "#ff8800"}
    bar = {"icon": text("icon"), "name": text("name"), "colour": "#ff8800"}
    return {
        "description": text("description"),
        "pet": {"sprite": grid(grids.LARGEST_BODY), "mini": frames(grids.LARGEST_MINI)},
        "palette": {letter: f"#{dice.getrandbits(24):06x}" for letter in LETTERS},
        "eyes": {face: grid(grids.LARGEST_EYE) for face in FACES},
        "props": props | {name: frames(limits.LARGEST_PROP) for name in held},
        "actions": {act: {"prop": held[n], "effect": "effect"} for n, act in enumerate(ACTS)},
        "scene": scene | {"ground": "ground"},
        "captions": {act: dict(caption) for act in ACTS},
        "hud": {"frame": [text("frame")] * 2} | {name: dict(bar) for name in ("hp", "mp", "st")},
    }


def largest_theme() -> str:
    """The TOML of that table, with a comment that fills the file to its last allowed byte."""
    return (tomli_w.dumps(largest_table(), multiline_strings=True) + "#").ljust(MEGABYTE, "-")
