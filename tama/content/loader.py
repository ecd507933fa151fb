"""Load one content file: shipped TOML, the overlay, validation, and a cache of the result."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from tama.base.errors import TamaError
from tama.base.files import read_toml, write_whole
from tama.base.home import Home
from tama.root import ROOT
from tama.text.safe import clean

T = TypeVar("T")
Table = dict[str, Any]
Stamp = list[tuple[str, int, int]]


class ContentError(Exception):
    """Raised by a check on loaded content. The loader adds the file's name."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")


def shipped(*names: str) -> str:
    return os.path.join(ROOT, "data", *names)


def stamp(paths: list[str]) -> Stamp:
    """The files that exist, with enough about each to tell when it has changed."""
    found = [(path, os.stat(path)) for path in paths if os.path.exists(path)]
    return [(path, status.st_mtime_ns, status.st_size) for path, status in found]


def load(
    home: Home,
    name: str,
    schema: type[T],
    check: Callable[[T], None] | None = None,
    paths: list[str] | None = None,
    make_way: Callable[[Table, Table], None] | None = None,
) -> T:
    """Read `data/NAME.toml` under the config folder's `NAME.toml`, or else `paths` in order.

    `make_way` removes from the shipped table whatever would spoil the overlay's.
    Parsing TOML takes longer than a whole command may, so the checked result is cached.
    """
    paths = paths or [shipped(f"{name}.toml"), os.path.join(home.config, f"{name}.toml")]
    sources = stamp(paths)
    header = msgspec.msgpack.encode(sources)
    cache = os.path.join(home.cache, name)
    try:
        with open(cache, "rb") as file:
            if file.read(len(header)) == header:
                return msgspec.msgpack.decode(file.read(), type=schema)
    except (OSError, ValueError, msgspec.DecodeError):
        pass
    content = _parse([path for path, _, _ in sources], schema, check, make_way)
    try:
        home.folder(home.cache)
        write_whole(cache, header + msgspec.msgpack.encode(content), durable=False)
    except OSError:
        pass  # A full or read-only disk only makes the next start slower.
    return content


def read_table(path: str) -> Table:
    table: Table = as_text(read_toml(path))
    return table


def _parse(
    paths: list[str],
    schema: type[T],
    check: Callable[[T], None] | None,
    make_way: Callable[[Table, Table], None] | None,
) -> T:
    from tama.content.mistakes import explain

    table, *overlays = [read_table(path) for path in paths] or [{}]
    renamed = table.pop("former_keys", {}) if paths[:1] and paths[0].startswith(shipped()) else {}
    for overlay in overlays:
        if make_way:
            make_way(table, overlay)
        table = _overlay(_overlay(table, _taken_out(overlay, renamed)), overlay)
    try:
        content = msgspec.convert(table, schema)
        if check:
            check(content)
    except msgspec.ValidationError as error:
        raise TamaError(f"{paths[-1]}: {explain(table, schema, error)}") from None
    except ContentError as error:
        raise TamaError(f"{paths[-1]}: {error}") from None
    return content


def _taken_out(overlay: Table, renamed: dict[str, str]) -> Table:
    """Remove the keys that an earlier release documented, and return them under today's names."""
    found: Table = {}
    for old, new in renamed.items():
        section, key = old.split(".")
        if isinstance(overlay.get(section), dict) and key in overlay[section]:
            value = overlay[section].pop(key)
            for name in reversed(new.split(".")):
                value = {name: value}
            found = _overlay(found, value)
    return found


def _overlay(below: Table, above: Table) -> Table:
    """Tables merge key by key; any other value replaces the one below it."""
    return below | {
        key: _overlay(below[key], value)
        if isinstance(value, dict) and isinstance(below.get(key), dict)
        else value
        for key, value in above.items()
    }


def as_text(value: Any) -> Any:
    """Content reaches terminals, so nothing in it may steer one. Line breaks shape the grids."""
    if isinstance(value, dict):
        return {clean(key): as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_text(item) for item in value]
    return "\n".join(map(clean, value.split("\n"))) if isinstance(value, str) else value
