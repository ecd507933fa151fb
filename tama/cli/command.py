"""How a command declares itself."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from msgspec import Struct

Args = Namespace
"""A command's own arguments, and `yes` and `plain`, which every command accepts."""
Handler = Callable[[Args], int | None]
Argument = tuple[tuple[str, ...], dict[str, Any]]


class Command(Struct):
    summary: str
    arguments: tuple[Argument, ...]
    example: str
    run: Handler


COMMANDS: dict[str, Command] = {}
"""Filled as the modules in `main.MODULES` are imported."""


def arg(*flags: str, **options: Any) -> Argument:
    """One argument, in the terms of `argparse.add_argument`."""
    return flags, options


def command(
    name: str, summary: str, *arguments: Argument, example: str = ""
) -> Callable[[Handler], Handler]:
    """Declare `tama NAME`. A name of two words, such as `fit log`, is a subcommand."""

    def register(run: Handler) -> Handler:
        COMMANDS[name] = Command(summary, arguments, example, run)
        return run

    return register
