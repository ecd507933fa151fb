"""Reading a hook's JSON, where any field can be missing or of another type."""

from __future__ import annotations

from tama.base import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Fields:
    """A JSON object. A field that is absent or of the wrong type reads as empty."""

    def __init__(self, value: object) -> None:
        self.values: dict[str, Any] = value if isinstance(value, dict) else {}

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def __getitem__(self, key: str) -> Fields:
        return Fields(self.values.get(key))

    def text(self, *keys: str) -> str:
        """The first of these fields that holds some text."""
        values = (self.values.get(key) for key in keys)
        return next((value for value in values if value and isinstance(value, str)), "")

    def count(self, key: str) -> int:
        value = self.values.get(key)
        return int(value) if isinstance(value, int | float) and 0 < value < 1e12 else 0

    def flag(self, key: str) -> bool | None:
        value = self.values.get(key)
        return value if isinstance(value, bool) else None

    def each(self, key: str) -> list[Any]:
        """The items of a list. A lone value is a list of one."""
        value = self.values.get(key)
        return value if isinstance(value, list) else [] if value is None else [value]

    def first(self, key: str) -> str:
        """The first text in a list."""
        return next((item for item in self.each(key) if isinstance(item, str)), "")

    def nested(self, key: str) -> Fields:
        """An object that the host may have sent as JSON inside a string."""
        return Fields(decoded(self.values.get(key)))


def decoded(value: object) -> object:
    """The list or object that a text spells in JSON. Anything else stays as it is."""
    try:
        return quick_json.loads(value) if isinstance(value, str) and value[:1] in "[{" else value
    except ValueError:
        return value


def parse(raw: bytes) -> Fields:
    value = quick_json.loads(raw.decode(errors="replace"))
    if not isinstance(value, dict):
        raise ValueError("a hook's payload is a JSON object")
    return Fields(value)
