"""Streaming the few elements that matter out of a large XML file."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import NoReturn
from xml.parsers import expat

from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.text.words import tr

_DEEPEST = 64
_LONGEST_ELEMENT = 4 * MEGABYTE
"""The parser reads an unfinished tag again with every chunk, and holds all of it."""
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_ROOT = re.compile(rb"<(?:!DOCTYPE\s+)?(?:[\w.-]+:)?(\w+)")

Element = tuple[str, str, str, dict[str, str]]
"""The name of its parent, its own name, its text and its attributes."""


def root_of(head: bytes) -> bytes:
    if not head.removeprefix(BOM_UTF8).lstrip().startswith(b"<"):
        return b""
    found = _ROOT.search(_COMMENT.sub(b"", head))
    return found[1] if found else b""


def refuse_entities(*_: object) -> NoReturn:
    """An entity can expand to gigabytes or name a local file, and no export declares one."""
    raise TamaError(tr("XML that declares entities, which no workout file does"))


def elements(chunks: Iterator[bytes], names: set[str]) -> Iterator[Element]:
    """Each element with one of these names, as it closes. Prefixes vary, so they are dropped."""
    path: list[tuple[str, dict[str, str]]] = [("", {})]
    text: list[str] = []
    closed: list[Element] = []
    since_tag = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal since_tag
        since_tag = 0
        path.append((tag.rpartition(":")[2], attributes))
        text.clear()
        if len(path) > _DEEPEST:
            raise TamaError(tr("XML that is nested too deeply to be a workout"))

    def end(_: str) -> None:
        name, attributes = path.pop()
        if name in names:
            closed.append((path[-1][0], name, "".join(text), attributes))

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text.append, refuse_entities
    # Strava puts spaces before the declaration, where XML allows none.
    chunk = next(chunks).removeprefix(BOM_UTF8).lstrip()
    try:
        while chunk:
            following = next(chunks, b"")
            since_tag += len(chunk)
            parser.Parse(chunk, not following)
            if since_tag > _LONGEST_ELEMENT:
                raise TamaError(tr("XML with an element that is too long to be part of a workout"))
            yield from closed
            closed.clear()
            chunk = following
    except (expat.ExpatError, LookupError, ValueError):  # The last two: an unknown encoding.
        raise TamaError(
            tr(
                "incomplete or damaged XML at line {line}; download it again",
                line=parser.ErrorLineNumber,
            )
        ) from None
