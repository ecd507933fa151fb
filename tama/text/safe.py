"""Keeping text from outside as text."""

import unicodedata

# Controls, direction overrides, surrogates and line separators steer a terminal. Joiners,
# variation selectors and skin tones make terminals disagree about how wide a row is.
_STEERING = frozenset(("Cc", "Cf", "Cs", "Zl", "Zp"))
_SHAPING = frozenset("\ufe0e\ufe0f\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff")
_ESCAPE_SEQUENCE = r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]P^_][^\x07\x1b]*(?:\x07|\x1b\\)"


def without_escapes(text: str) -> str:
    """Drop whole escape sequences, such as a test runner's colours."""
    if "\x1b" not in text and "\x9b" not in text:
        return text
    import re

    return re.sub(_ESCAPE_SEQUENCE, "", text)


def clean(text: str) -> str:
    """The text on one line, with nothing left in it that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(
        " " if char in "\t\n" else char
        for char in without_escapes(text)
        if char in "\t\n" or not (char in _SHAPING or unicodedata.category(char) in _STEERING)
    )
