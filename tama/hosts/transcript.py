"""The end of a host's transcript, which is the only place that has a turn's output tokens."""

from __future__ import annotations

import os

from tama.hosts.payload import Fields, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

BLOCK = 1 << 17


def newest_first(path: str, *wanted: bytes, limit: int = 1 << 23) -> Iterator[Fields]:
    """The entries whose line holds one of the `wanted` texts, within the last `limit` bytes."""
    for line in _lines_backwards(path, limit):
        if any(text in line for text in wanted):
            try:
                yield parse(line)
            except ValueError:
                continue  # The host is still writing this line.


def _lines_backwards(path: str, limit: int) -> Iterator[bytes]:
    if not os.path.isfile(path):
        return
    try:
        with open(path, "rb") as file:
            end = file.seek(0, os.SEEK_END)
            stop, cut = max(0, end - limit), b""
            while end > stop:
                start = file.seek(max(stop, end - BLOCK))
                cut, *lines = (file.read(end - start) + cut).split(b"\n")
                yield from reversed(lines)
                end = start
            yield cut
    except OSError:
        return  # The turn still counts, without its tokens.
