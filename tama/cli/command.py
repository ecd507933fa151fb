"""How a command declares itself."""

import sys
from argparse import Namespace
from collections.abc import Callable
from enum import StrEnum
from typing import Any

from msgspec import Struct

from tama.text.words import later

Args = Namespace
"""A command's own arguments, and `yes` and `plain`, which every command accepts."""
Handler = Callable[[Args], int | None]
Argument = tuple[tuple[str, ...], dict[str, Any]]


class Topic(StrEnum):
    """The headings of `tama help`, in order."""

    WATCH = later("Watch")
    CARE = later("Care")
    STORY = later("Its story")
    PETS = later("Pets")
    HEALTH = later("Your health")
    THEMES = later("Themes")
    SETTINGS = later("Settings")
    AGENTS = later("Agents")
    DATA = later("Your data")
    SCRIPTS = later("For scripts")
    MORE = later("More")


class Command(Struct):
    summary: str
    arguments: tuple[Argument, ...]
    example: str
    run: Handler
    topic: Topic
    daily: bool


COMMANDS: dict[str, Command] = {}
"""Filled as the modules in `main.MODULES` are imported."""


def arg(*flags: str, **options: Any) -> Argument:
    """One argument, in the terms of `argparse.add_argument`."""
    return flags, options


def command(
    name: str, summary: str, *arguments: Argument, example: str = "", daily: bool = False
) -> Callable[[Handler], Handler]:
    """Declare `tama NAME`. A name of two words, such as `fit log`, is a subcommand.

    Help explains the `daily` few, and lists the others under their module's `TOPIC`.
    """

    def register(run: Handler) -> Handler:
        topic = getattr(sys.modules[run.__module__], "TOPIC", Topic.MORE)
        COMMANDS[name] = Command(summary, arguments, example, run, topic, daily)
        return run

    return register
