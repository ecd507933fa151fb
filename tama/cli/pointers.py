"""From what people type to the command that does it."""

from collections import Counter

from tama import settings
from tama.text.words import tr

GUESSES = {
    **dict.fromkeys(("hatch", "pet"), "pat"),
    **dict.fromkeys(("evolve", "grow"), "stats"),
    **dict.fromkeys(("sleep", "wake"), "lights"),
    "heal": "medicine",
    "revive": "recall",
    "rename": "name",
}
"""Commands that other pets have, and ours for the same thing."""


def pointer(word: str) -> str:
    """A hint for a word that belongs to another command, to put after a complaint about it."""
    values = [(value, key) for key in settings.MEANINGS for value in settings.choices(key)]
    uses = Counter(value for value, _ in values)
    table = {value: f"config {key} {value}" for value, key in values if uses[value] == 1} | GUESSES
    meant = table.get(word.lower())
    return tr("; did you mean {word}?", word=f"tama {meant}") if meant else ""


def is_a_setting(words: list[str]) -> bool:
    """Whether they are a setting and one of its values, such as `spinner off`."""
    key, *value = [word.lower() for word in words] or [""]
    return key in settings.MEANINGS and " ".join(value) in settings.choices(key)
