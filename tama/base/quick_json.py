"""JSON for the hook and the status line.

Importing `json` takes as long as starting Python, so this calls the C module underneath it.
"""

from __future__ import annotations

import _json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Syntax:
    """What the scanner asks of its caller."""

    strict = False
    object_hook = object_pairs_hook = None
    parse_int, parse_float, parse_constant = int, float, float


def loads(text: str) -> Any:
    """Raises ValueError unless the text is one JSON value."""
    text = text.strip("\ufeff \t\r\n")
    try:
        value, end = _json.make_scanner(_Syntax)(text, 0)  # type: ignore[arg-type]
    except Exception:
        # Its own error is a class from `json`, and without that it raises another.
        raise ValueError("not JSON") from None
    if end < len(text):
        raise ValueError("not JSON")
    return value


def dumps(value: object) -> str:
    """Without spaces, and in ASCII. An object is written as its attributes."""
    quote = _json.encode_basestring_ascii
    encode = _json.make_encoder(None, vars, quote, None, ":", ",", False, False, True)
    return "".join(encode(value, 0))
