"""JSON: one activity, a list of them, or pages of lists, from any of the services."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Any

from tama.errors import TamaError
from tama.fitness.formats import garmin_json, intervals, whoop
from tama.fitness.workout import Findings
from tama.text.words import tr

_ENTRIES = (garmin_json.add_activity, garmin_json.add_mcp, intervals.add, whoop.add)
"""Each takes an entry if it has that service's keys, and says whether it did."""
_SPACE = re.compile(r"\s*")
_WRAPPED = ("text", "result")
"""Where an MCP client puts a tool's answer, as JSON within JSON."""


def recognises(head: bytes) -> bool:
    return (
        re.match(rb'\s*(\{\s*["}]|\[\s*[\[{\]]|[\[{]\s*$)', head.removeprefix(BOM_UTF8)) is not None
    )


def read(chunks: Iterator[bytes]) -> Findings:
    found = Findings()
    try:
        for document in _documents(b"".join(chunks).decode("utf-8-sig", "replace")):
            _search(found, document)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise TamaError(tr("incomplete or damaged JSON at line {line}", line=line)) from None
    if not (found.workouts or found.skipped or found.covered or found.current):
        raise TamaError(tr("JSON with no activities from Garmin, intervals.icu or WHOOP in it"))
    return found


def _documents(text: str) -> Iterator[Any]:
    """Pages that were saved one after the other are several documents in one file."""
    decoder, at = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        document, at = decoder.raw_decode(text, space.end())
        yield document


def _search(found: Findings, value: Any) -> None:
    if isinstance(value, list):
        for item in value:
            _search(found, item)
    elif isinstance(value, dict) and not any(add(found, value) for add in _ENTRIES):
        if whole := garmin_json.read_whole_list(value):
            found.absorb(whole)
            return
        for key, inner in value.items():
            wrapped = key in _WRAPPED and isinstance(inner, str) and inner.startswith(("{", "["))
            _search(found, list(_documents(inner)) if wrapped else inner)
