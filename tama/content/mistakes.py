"""Say where a table breaks its schema, in the keys that its author typed."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import inspect

from tama.text.words import tr


def explain(table: dict[str, Any], schema: type, error: msgspec.ValidationError) -> str:
    """The first mistake. msgspec's own message leaves out the keys of open tables."""
    return next(mistakes(table, schema), str(error))


def mistakes(value: Any, schema: Any, place: str = "") -> Iterator[str]:
    """Every mistake in the value, each as `key.key: what is wrong`."""
    try:
        msgspec.convert(value, schema)
    except msgspec.ValidationError as error:
        inner = list(_inside(value, schema, place)) if isinstance(value, dict) else []
        problem = str(error).replace(" - at `$", " at `")
        yield from inner or [f"{place}: {problem}" if place else problem]


def _inside(table: dict[str, Any], schema: Any, place: str) -> Iterator[str]:
    prefix = f"{place}." if place else ""
    kind = inspect.type_info(schema)
    if isinstance(kind, inspect.UnionType):
        yield from _inside(table, schema.__args__[0], place)
    elif isinstance(kind, inspect.DictType):
        for key, item in table.items():
            yield from mistakes(item, schema.__args__[1], prefix + key)
    elif isinstance(kind, inspect.StructType):
        fields = {field.encode_name: field.type for field in msgspec.structs.fields(schema)}
        for key, item in table.items():
            if key in fields:
                yield from mistakes(item, fields[key], prefix + key)
            elif kind.forbid_unknown_fields:
                yield f"{prefix}{key}: {tr('unknown key')}{did_you_mean(key, list(fields))}"


def did_you_mean(word: str, known: list[str]) -> str:
    """A hint to put after a complaint about the word, or nothing when none is close."""
    import difflib

    close = difflib.get_close_matches(word.lower(), known, n=1)
    return tr("; did you mean {word}?", word=close[0]) if close else ""
