"""The user's overlays, themes and languages, which go along in an export and in a sync."""

import os
import re
from pathlib import Path

from tama.base.errors import TamaError
from tama.base.files import discard, write_whole
from tama.base.home import Home
from tama.content.library import OVERLAYS, load_library

_OWN_FILE = rf"({'|'.join(OVERLAYS)}|(themes|languages)/\w[\w .-]*)\.toml"


def own_files(home: Home) -> dict[str, str]:
    config = Path(home.config)
    paths = [*config.glob("*.toml"), *config.glob("*/*.toml")]
    named = {path.relative_to(config).as_posix(): path for path in sorted(paths)}
    return {
        name: path.read_text("utf-8-sig", "replace")
        for name, path in named.items()
        if re.fullmatch(_OWN_FILE, name)
    }


def missing_files(home: Home, files: dict[str, str]) -> dict[str, str]:
    """tama never rewrites the user's files, so only these can be added."""
    return {
        name: text
        for name, text in files.items()
        if re.fullmatch(_OWN_FILE, name) and not os.path.lexists(os.path.join(home.config, name))
    }


def is_overlay(name: str) -> bool:
    """Whether the file takes effect by being there. A theme waits until it is chosen."""
    return not name.startswith("themes/")


def add_files(home: Home, files: dict[str, str]) -> None:
    for name, text in (added := missing_files(home, files)).items():
        path = os.path.join(home.config, name)
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        write_whole(path, text.encode())
    try:
        load_library(home, "auto")
    except TamaError:
        # Overlays can depend on each other, and half of a set may not fit the user's half.
        for name in filter(is_overlay, added):
            discard(os.path.join(home.config, name))
