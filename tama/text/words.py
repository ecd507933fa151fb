"""Translation. The English text is its own key, so English costs nothing to load."""

_translations: dict[str, str] = {}
_ascii_only = False


def speak(translations: dict[str, str]) -> None:
    """Use these texts from now on. What they lack stays English."""
    global _translations
    _translations = translations


def spoken() -> dict[str, str]:
    """The texts in use, for a cache of anything that has been translated."""
    return _translations


def keep_to_ascii(only: bool) -> None:
    """Say whether this process writes to a terminal that has no letters but ASCII's."""
    global _ascii_only
    _ascii_only = only


def legible(text: str) -> bool:
    """Whether the terminal can show its letters. ASCII has stand-ins for é, but none for 猫."""
    if not _ascii_only:
        return True
    from tama.text.stand_ins import is_foreign

    return not any(map(is_foreign, text))


def tr(english: str, /, **values: object) -> str:
    """The text in the user's language, with its `{placeholders}` filled in."""
    text = _translations.get(english, english)
    return text.format_map(values) if values else text


def run_on(*sentences: str) -> str:
    """Join sentences with spaces. Chinese punctuation needs none after it."""
    spaced = (each if each[-1] in "。！？" else f"{each} " for each in sentences if each)
    return "".join(spaced).rstrip()


def later(english: str) -> str:
    """Mark a text in a table for translators; `tr` translates it when it is shown."""
    return english
