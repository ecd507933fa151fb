"""The one schema for settings, shared by `tama config`, the device and the export."""

from contextlib import suppress
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from tama.base.errors import TamaError
from tama.text.words import later, tr

Shell = Literal["coral", "mint", "grape", "sky", "banana", "ink"]
BandMode = Literal["auto", "big", "on", "line", "off"]
Name = Annotated[str, Meta(max_length=64)]


class Choices(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The pet's settings. They are part of its world, so every machine shares them."""

    mode: Literal["gentle", "classic"] = "gentle"
    personality: Literal["own", "earnest", "sarcastic", "chill"] = "own"
    nag: Literal["gentle", "normal", "persistent", "off"] = "normal"
    goal: Annotated[int, Meta(ge=10, le=5000)] = 300
    resting_hr: Annotated[int, Meta(ge=25, le=110)] = 60
    max_hr: Annotated[int, Meta(ge=120, le=240)] = 190


class Settings(Choices, frozen=True, omit_defaults=True):
    """With the pet's, those that belong to one machine."""

    enabled: bool = True
    language: Name = "auto"
    shell: Shell = "coral"
    theme: Name = ""
    band: BandMode = "auto"
    statusline: Literal["line", "band"] = "line"
    presence: Literal["quiet", "focus", "lively"] = "focus"
    speed: Literal["slow", "normal", "fast"] = "normal"
    sleep_after: Annotated[int, Meta(ge=0, le=86_400)] = 60
    bubble: Annotated[int, Meta(ge=0, le=600)] = 8
    hud: bool = True
    caption: bool = True
    minis: bool = True
    scene: bool = True
    spinner: bool = True
    motion: bool = True
    sound: bool = False
    alerts: Literal["off", "waiting", "all"] = "off"
    plain: bool = False
    glyphs: Literal["auto", "unicode", "ascii"] = "auto"
    pixels: Literal["auto", "kitty", "sixel", "octants", "braille"] = "auto"
    background: Literal["auto", "dark", "light"] = "auto"
    labels: Literal["short", "full", "off"] = "short"


MEANINGS = {
    "mode": later("A gentle pet gets by without you. A classic one needs you, and can leave."),
    "enabled": later("Off shows nothing, records nothing and stops the pet's clock."),
    "personality": later("How it talks."),
    "language": later("A language code such as en or zh; auto follows the locale."),
    "shell": later("The colour of the device."),
    "theme": later("The theme in use; see tama theme."),
    "band": later("How the band shows itself."),
    "statusline": later("One line, or the whole band, in the status line."),
    "presence": later("How much the status line says."),
    "speed": later("How fast it moves."),
    "sleep_after": later("Idle seconds before it dozes; 0 is never. Looks only."),
    "bubble": later("Seconds that a quip stays."),
    "hud": later("The bars for context and quota."),
    "caption": later("The text beside the pet."),
    "minis": later("A mini for each subagent."),
    "scene": later("The scenery in the band."),
    "spinner": later("Its face beside Claude Code's spinner."),
    "motion": later("Off draws only when something changes."),
    "sound": later("A chirp when it hatches, grows or calls."),
    "alerts": later("A notification when an agent waits; all adds a long turn that is done."),
    "plain": later("Sentences instead of pictures, for a screen reader."),
    "glyphs": later("Unicode or ASCII; auto follows the terminal."),
    "pixels": later("How pictures are drawn; auto takes the best that the terminal has."),
    "background": later("The terminal's background, for readable colours."),
    "labels": later("How much a caption may name. Labels never enter the save."),
    "nag": later("How firmly it sends you outside."),
    "goal": later("The weekly points from workouts that score 100."),
    "resting_hr": later("Your resting heart rate, to estimate training load."),
    "max_hr": later("Your highest heart rate, to estimate training load."),
}
_KINDS = Choices.__annotations__ | Settings.__annotations__
_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


def choices(key: str) -> tuple[str, ...]:
    """The words that a setting takes; none for a number or a name."""
    kind = _KINDS[key]
    words = tuple(word for word in get_args(kind) if isinstance(word, str))
    return ("on", "off") if kind is bool else words


def allowed(key: str) -> str:
    """What a setting takes, for help and for errors."""
    if words := choices(key):
        return ", ".join(words)
    base, limits = get_args(_KINDS[key])
    return f"{limits.ge}-{limits.le}" if base is int else tr("a name")


def shown(settings: Settings, key: str) -> str:
    value = getattr(settings, key)
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def changed(settings: Settings, key: str, text: str) -> Settings:
    """The settings with one value as the user typed it."""
    kind, text = _KINDS[key], text.strip()
    typed = _SWITCH.get(text.lower()) if kind is bool else text.lower() if choices(key) else text
    try:
        value = msgspec.convert(typed, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        problem = tr(
            "{key} takes {allowed}, not '{text}'", key=key, allowed=allowed(key), text=text
        )
        raise TamaError(problem) from None
    return msgspec.structs.replace(settings, **{key: value})


def known(stored: dict[str, object]) -> Settings:
    """A key or value that we do not know is a newer tama's, and its default stands in for it."""
    usable = {}
    for key, value in stored.items():
        with suppress(KeyError, msgspec.ValidationError):
            usable[key] = msgspec.convert(value, _KINDS[key])
    return Settings(**usable)
