"""Find the command, import only its module, run it, and turn any failure into one line."""

import argparse
import io
import os
import sqlite3
import sys
from typing import NoReturn

from tama.app import upkeep
from tama.app.ledger import Ledger
from tama.base.errors import TamaError
from tama.base.files import discard
from tama.base.home import Home, find_home
from tama.cli import console
from tama.cli.command import COMMANDS, Args, Command
from tama.content.language import use_language
from tama.install.disturbance import keep_connected
from tama.store import recovery
from tama.text.words import keep_to_ascii, later, tr

MODULES = {
    "device": ("device",),
    "band": ("band", "dock", "statusline", "react"),
    "demo": ("demo",),
    "care": ("feed", "snack", "play", "clean", "medicine", "lights", "scold", "pat", "talk"),
    "status": ("status",),
    "agents": ("agents", "go"),
    "look": ("stats", "card", "log", "history", "album", "recap"),
    "world": ("room", "postcard"),
    "identity": ("name", "new", "reset", "recall", "wear", "prestige", "adopt"),
    "settings": ("vacation", "mode", "shell", "sound", "nag", "config"),
    "screen_time": ("snooze", "outdoor"),
    "fit": ("fit",),
    "theme": ("theme",),
    "hosts": ("install", "uninstall"),
    "checkup": ("doctor",),
    "feeding": ("emit", "hook"),
    "pane": ("pane",),
    "moving": ("export", "import"),
    "sync": ("sync",),
    "help": ("help", "completion", "version"),
}
"""Which module in this package declares which commands, in the order that help lists them."""

EVERYWHERE = ("--yes", "-y", "--plain")
_ALIASES = {"-h": "help", "--help": "help", "--version": "version"}
_GREETINGS = ("hello", "hi", "hey", "你好")
_RUN_BY_HOSTS = ("hook", "statusline", "pane")
_LEAVE_CONNECTIONS = ("hook", "statusline", "install", "uninstall", "completion")
"""A host or a shell waits for these, or they change the connections as the user says."""


# argparse words its own messages through gettext, which is slow to start and has no Chinese.
argparse._ = tr  # type: ignore[attr-defined]
ARGPARSE_TEXTS = (
    later("usage: "),
    later("positional arguments"),
    later("options"),
    later("unrecognized arguments: %s"),
    later("the following arguments are required: %s"),
    later("argument %(argument_name)s: %(message)s"),
    later("expected one argument"),
    later("invalid choice: %(value)r (choose from %(choices)s)"),
    later("invalid %(type)s value: %(value)r"),
)


class UsageError(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(tr("{problem} (see {command} --help)", problem=message, command=self.prog))


def run_and_exit() -> NoReturn:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # The caller has closed it.
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    code = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        code = 1
    os._exit(code)  # Everything is saved, and a tidy shutdown would add a tenth to the time.


def run(words: list[str]) -> int:
    home = find_home()
    try:
        return _dispatch(home, words)
    except UsageError as error:
        console.complain(str(error))
        return 2
    except (KeyboardInterrupt, EOFError):
        return 130
    except BrokenPipeError:
        return 0
    except SystemExit as leaving:
        return leaving.code if isinstance(leaving.code, int) else 0
    except Exception as error:
        if os.environ.get("TAMA_DEBUG"):
            raise
        console.complain(_explain(error, home))
        return 1
    finally:
        if words[:1] not in (["hook"], ["statusline"]):
            _tell_of_recovery(home)


def load(name: str) -> dict[str, Command]:
    """The command of that name, or the subcommands of that group."""
    for module, names in MODULES.items():
        if name in names:
            __import__(f"tama.cli.{module}")
    return {key: each for key, each in COMMANDS.items() if key.partition(" ")[0] == name}


def parser_for(name: str) -> argparse.ArgumentParser:
    command = COMMANDS[name]
    parser = _Parser(
        prog=f"tama {name}",
        description=tr(command.summary),
        epilog=command.example and tr("Example: {command}", command=command.example),
        # Given a width, argparse does not import shutil to find one.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=80),
        add_help=False,
    )
    for flags, options in command.arguments:
        parser.add_argument(*flags, **options).help = tr(options.get("help", ""))
    parser.add_argument("-y", "--yes", action="store_true", help=tr("answer yes to any question"))
    parser.add_argument("--plain", action="store_true", help=tr("sentences, for a screen reader"))
    parser.add_argument("-h", "--help", action="help", help=tr("show this help"))
    return parser


def _dispatch(home: Home, words: list[str]) -> int:
    ledger = Ledger(home)
    console.settings = ledger.peek_settings()
    if words[:1] != ["hook"]:
        keep_to_ascii(words[:1] != ["pane"] and not console.has_letters())
        use_language(home, console.settings.language)
    name, rest = _find_command(words)
    args = _parse(name, rest)
    args.plain |= console.settings.plain
    args.ledger = ledger
    if name not in _LEAVE_CONNECTIONS:
        for line in keep_connected(home):
            console.complain(line)
        if os.path.isdir(home.repositories):
            from tama.app import intake

            intake.catch_up(home)
    elif name in ("install", "uninstall") and not args.print:
        from tama.install import old_git_hooks

        for line in old_git_hooks.reconnect(home):
            console.complain(line)
    if COMMANDS[name].daily and _is_first_meeting(ledger, args):
        from tama.cli.identity import offer_adoption

        offer_adoption(args)
    code = COMMANDS[name].run(args) or 0
    if ledger.is_open:
        if COMMANDS[name].daily and ledger.world.tips and not getattr(args, "json", False):
            from tama.cli.replies import give_tips

            give_tips(ledger)
        upkeep.tend(ledger)
        if name != "sync":
            upkeep.share(ledger, listening=name != "statusline", ending=True)
        if name not in _RUN_BY_HOSTS and os.path.exists(home.codex_pet):
            from tama.app import codex_pet

            codex_pet.keep_current(ledger)
    return code


def _is_first_meeting(ledger: Ledger, args: Args) -> bool:
    """The very first run, or the first at a keyboard: a hook may have laid the egg before it."""
    if not any(map(os.path.exists, (ledger.home.save, ledger.home.backups))):
        return True
    stored = ledger.peek() if console.interactive() and not args.yes else None
    return bool(stored and stored.settings.enabled and upkeep.MET not in stored.meta)


def _parse(name: str, words: list[str]) -> Args:
    try:
        return parser_for(name).parse_args(words)
    except UsageError:
        from tama.cli.pointers import pointer

        if hint := pointer(" ".join(words)):
            raise UsageError(_no_command(f"{name} {words[0]}") + hint) from None
        raise


def _find_command(words: list[str]) -> tuple[str, list[str]]:
    flags, words = _leading_flags(words)
    first = _ALIASES.get(words[0], words[0]) if words else "device"
    if first.lower().rstrip("!,.！") in _GREETINGS:
        return _find_command([*flags, "talk"])
    more, rest = _leading_flags(words[1:])
    found, flags = load(first), flags + more
    if rest and f"{first} {rest[0]}" in found:
        return f"{first} {rest[0]}", [*flags, *rest[1:]]
    if first in found:
        return first, [*flags, *rest]
    if found and (not rest or rest[0] in _ALIASES):
        load("help")
        return "help", [first]
    from tama.cli.pointers import is_a_setting, pointer
    from tama.content.mistakes import did_you_mean

    if not found and is_a_setting([first, *rest]):
        return _find_command([*flags, "config", first, *rest])
    if found:
        typed, choices = f"{first} {rest[0]}", ", ".join(key.partition(" ")[2] for key in found)
        hint = tr("; try {known}", known=choices)
    else:
        typed, known = first, [name for names in MODULES.values() for name in names]
        hint = pointer(first) or did_you_mean(typed, known) or tr("; see tama help")
    raise UsageError(_no_command(typed) + hint)


def _no_command(typed: str) -> str:
    return tr("There is no command '{typed}'", typed=typed)


def _leading_flags(words: list[str]) -> tuple[list[str], list[str]]:
    end = next((i for i, word in enumerate(words) if word not in EVERYWHERE), len(words))
    return words[:end], words[end:]


def _explain(error: Exception, home: Home) -> str:
    if isinstance(error, TamaError):
        return str(error)
    if isinstance(error, OSError):
        return console.file_problem(error)
    if isinstance(error, sqlite3.Error):
        return tr("{path}: {why}; nothing was changed", path=home.save, why=error)
    return tr(
        "Something unexpected went wrong ({what}); TAMA_DEBUG=1 shows where", what=repr(error)
    )


def _tell_of_recovery(home: Home) -> None:
    """Told to a script that throws errors away, it would never reach the user."""
    if (notice := recovery.notice(home)) and not _errors_go_nowhere():
        console.complain(notice)
        discard(home.notice)


def _errors_go_nowhere() -> bool:
    return not os.isatty(2) and os.path.samestat(os.fstat(2), os.stat(os.devnull))
