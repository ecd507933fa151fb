"""Printing and asking. Without a terminal there is no colour and no question."""

import os
import sys
from collections.abc import Iterable

from tama.base.errors import TamaError
from tama.cli.command import Args
from tama.settings import Settings
from tama.terminal import window
from tama.text.ansi import Ink, Palette
from tama.text.safe import clean
from tama.text.spans import Row, Span
from tama.text.words import later, tr
from tama.view.terminals import has_fonts

YES = ("y", "yes")
STANDARD_OUTPUT = ("-", "/dev/stdout")

settings = Settings()
"""The user's settings as the command began; `main` fills them in."""

# Python gives the system's messages in English whatever the locale. These are the usual ones.
SYSTEM_TEXTS = (
    later("No such file or directory"),
    later("Permission denied"),
    later("Is a directory"),
    later("Not a directory"),
    later("No space left on device"),
    later("Read-only file system"),
)


def palette() -> Palette:
    return window.palette(settings)


def has_letters() -> bool:
    """Whether words beyond ASCII show. `glyphs = ascii` is only about symbols."""
    return settings.glyphs == "unicode" or (window.is_utf8() and has_fonts(os.environ))


def columns() -> int:
    """The terminal's width, or `COLUMNS`, or 80. `shutil` does the same, but is slow to import."""
    if os.environ.get("COLUMNS", "").isdecimal():
        return max(1, int(os.environ["COLUMNS"]))
    return (sys.stdout.isatty() and os.get_terminal_size().columns) or 80


def rows() -> int:
    """The terminal's height, or `LINES`, or 0 for no limit."""
    if os.environ.get("LINES", "").isdecimal():
        return int(os.environ["LINES"])
    return window.size()[1] if sys.stdout.isatty() else 0


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def show(rows: Iterable[Row]) -> None:
    ink = Ink(palette())
    sys.stdout.write("".join(ink.row(row).rstrip(" ") + "\n" for row in rows))


def say(text: str) -> None:
    show([Span(clean(line))] for line in text.split("\n"))


def remark(text: str) -> None:
    show([[Span("· ", "dim"), Span(text)]])


def verdict(good: bool, text: str) -> None:
    show([[Span("✓ ", "good") if good else Span("✗ ", "bad"), Span(clean(text))]])


def complain(text: str) -> None:
    print(f"tama: {clean(text)}", file=sys.stderr)


def file_problem(error: OSError) -> str:
    if not error.filename:
        return str(error)
    return tr("{place}: {why}", place=error.filename, why=tr(str(error.strerror)))


def confirm(question: str, args: Args) -> bool:
    return ask(question, "y/N", args) in YES


def ask(question: str, keys: str, args: Args) -> str:
    if args.yes:
        return "y"
    if not interactive():
        raise TamaError(tr("{question} Add --yes to say so.", question=question))
    return input(f"{clean(question)} [{keys}] ").strip().lower()
