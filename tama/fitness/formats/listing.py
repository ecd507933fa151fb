"""JSON: one activity, a list of them, or pages of lists, from any of the services."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import partial
from typing import Any

from tama.base.errors import TamaError
from tama.fitness.formats import columns, garmin_json, intervals, unknown
from tama.fitness.limits import check_values
from tama.fitness.workout import Findings
from tama.text.words import later, tr

_ENTRIES = (garmin_json.add_activity, garmin_json.add_mcp, intervals.add)
"""Each takes an entry if it has that service's keys, and says whether it did."""
_OPENING = re.compile(rb'\s*(```\w*\s*)?(\{\s*("|}|$)|\[\s*([\[{\]]|$))')
_SPACE = re.compile(r"\s*(```\w*\s*)*")
"""What may lie between documents. A model that passes JSON on tends to fence it."""
_WRAPPED = ("text", "result")
"""Where an MCP client puts a tool's answer, as JSON within JSON."""


def recognises(head: bytes) -> bool:
    return _OPENING.match(head.removeprefix(BOM_UTF8)) is not None


def read(chunks: Iterator[bytes]) -> Findings:
    found, text = Findings(), b"".join(chunks).decode("utf-8-sig", "replace")
    check_values(text, ",[{")
    try:
        for document in _documents(text):
            _search(found, document)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise TamaError(tr("incomplete or damaged JSON at line {line}", line=line)) from None
    if not (found.workouts or found.skipped or found.covered or found.perhaps_covered):
        raise TamaError(unknown.explain(text[:4000].encode(), later("JSON with no known workouts")))
    return found


def _documents(text: str) -> Iterator[Any]:
    """Pages that were saved one after the other are several documents in one file."""
    decoder, at = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        document, at = decoder.raw_decode(text, space.end())
        yield document


def _add(found: Findings, entry: dict[str, Any], under: str) -> bool:
    return any(add(found, entry) for add in _ENTRIES) or columns.add_json(found, entry, under)


def _search(found: Findings, value: Any, under: str = "") -> None:
    if isinstance(value, list):
        if any(isinstance(item, dict) and _add(Findings(), item, under) for item in value):
            found.add_each(value, partial(_add, under=under))
            return
        for item in value:
            _search(found, item)
    elif isinstance(value, dict) and not _add(found, value, under):
        if whole := garmin_json.read_whole_list(value):
            found.absorb(whole)
            return
        for key, inner in value.items():
            wrapped = key in _WRAPPED and isinstance(inner, str) and inner.startswith(("{", "["))
            _search(found, list(_documents(inner)) if wrapped else inner, key)
