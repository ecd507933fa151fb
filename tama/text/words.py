"""Translation. The English text is its own key, so English costs nothing to load."""

_translations: dict[str, str] = {}


def speak(translations: dict[str, str]) -> None:
    """Use these texts from now on. What they lack stays English."""
    _translations.clear()
    _translations.update(translations)


def tr(english: str, /, **values: object) -> str:
    """The text in the user's language, with its `{placeholders}` filled in."""
    text = _translations.get(english, english)
    return text.format_map(values) if values else text


def later(english: str) -> str:
    """Mark a text in a table for translators; `tr` translates it when it is shown."""
    return english
