"""Words: the quips, and a language's own quips and interface texts."""

import os
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tama.base.files import names_in
from tama.base.home import Home
from tama.content.loader import ContentError, Table, load, shipped
from tama.sim.state import Personality
from tama.text.words import legible, speak, tr

Quips = dict[str, dict[Personality, list[str]]]
"""For each occasion, the lines of each personality."""

FACTS = (
    *("name", "form", "level", "streak", "bugs", "weight", "days"),
    *("calls", "commits", "passes", "fails", "n", "thing"),
)
"""What a quip may put in braces."""


class Language(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = "English"
    texts: dict[str, str] = {}
    quips: Quips = {}
    code: str = "en"
    """Filled in from the file's name."""


def languages(home: Home) -> list[str]:
    names = {*names_in(shipped("languages")), *names_in(os.path.join(home.config, "languages"))}
    return ["en", *sorted(n.removesuffix(".toml") for n in names - {"en.toml"} if ".toml" in n)]


def closest_code(wanted: str, known: list[str]) -> str | None:
    """`zh-CN` is `zh`, unless there is a file for the region."""
    region = wanted.replace("-", "_").lower()
    return next((code for code in (region, region.partition("_")[0]) if code in known), None)


def load_language(home: Home, setting: str) -> Language:
    """The chosen language, or the locale's. What it lacks is English.

    So is everything, where the terminal cannot show the language's own name.
    """
    locale = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = setting if setting != "auto" else next(filter(None, locale), "en")
    code = closest_code(wanted.partition(".")[0], languages(home)) or "en"
    language = Language()
    if code != "en":
        name = os.path.join("languages", f"{code}.toml")
        paths = [shipped(name), os.path.join(home.config, name)]
        language = replace(load(home, "language", Language, _check_language, paths), code=code)
    return language if legible(language.name) else Language()


def use_language(home: Home, setting: str) -> None:
    speak(load_language(home, setting).texts)


def load_quips(home: Home, language: Language) -> Quips:
    english: Quips = load(home, "quips", Quips, _check_quips, make_way=_drop_special_cases)
    _drop_special_cases(english, language.quips)
    return english | {
        occasion: english.get(occasion, {}) | pools for occasion, pools in language.quips.items()
    }


def _drop_special_cases(below: Table, above: Table) -> None:
    """Whoever rewrites `keepsake` wants those lines heard, and not `keepsake acorn` from below."""
    for topic, pools in below.items():
        occasion, _, case = topic.partition(" ")
        if case and isinstance(rewritten := above.get(occasion), dict):
            below[topic] = {who: lines for who, lines in pools.items() if who not in rewritten}


def placeholders(text: str) -> set[str]:
    """What stands between each pair of braces. Raises ValueError for a brace without its mate."""
    from string import Formatter

    return {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def _check_language(language: Language) -> None:
    _check_quips(language.quips, "quips.")
    for english, text in language.texts.items():
        check_text(f'texts."{english}"', text, None, english)


def _check_quips(quips: Quips, prefix: str = "") -> None:
    for occasion, pools in quips.items():
        for personality, lines in pools.items():
            if not lines:
                raise ContentError(f"{prefix}{occasion}.{personality}", tr("needs a line"))
            for index, line in enumerate(lines):
                check_text(f"{prefix}{occasion}.{personality}[{index}]", line, FACTS)


def check_text(place: str, text: str, allowed: Iterable[str] | None, english: str = "") -> None:
    try:
        unknown = placeholders(text) - set(allowed or placeholders(english))
    except ValueError:
        raise ContentError(place, tr("has a brace without its mate")) from None
    if unknown:
        raise ContentError(place, tr("has an unknown placeholder, {word}", word=min(unknown)))
