"""What the Claude Code plugin runs."""

import io
import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import partial
from typing import BinaryIO

import msgspec

from tama import hosts
from tama.base.errors import TamaError
from tama.cli import console, main
from tama.cli.command import Args, Topic, arg, command
from tama.cli.pointers import is_a_setting
from tama.plugin import PROTOCOLS
from tama.plugin.drawing import Styled
from tama.text.words import tr

TOPIC = Topic.SCRIPTS

LONGEST_REPLY = 80_000
SPAN_COST = 110
"""Claude Code draws at most 100,000 characters of JSON, and a span's style takes this many."""

_STYLE = r"\x1b\[0(;1)?(?:;38;2;(\d+;\d+;\d+))?(?:;48;2;(\d+;\d+;\d+))?m"


@command(
    "pane",
    "Draw for the Claude Code plugin, which runs this by itself.",
    arg("--hello", action="store_true", help="tell the plugin how to send events"),
    arg("--session", metavar="ID", default="", help="the coding session that the band shows"),
    arg("--run", metavar="LINE", help="run a command, and print its output as JSON"),
)
def pane(args: Args) -> None:
    home = args.ledger.home
    if args.hello:
        from tama.install import launch

        with suppress(OSError):  # With the plugin alone, nothing else has put the home in use.
            home.folder(home.markers)
        hook = launch.words("hook.py", home, hosts.PLUGIN)
        hello = {"protocol": PROTOCOLS[0], "protocols": PROTOCOLS, "hook": hook}
        # As bytes, since text that is piped on Windows is not UTF-8.
        sys.stdout.buffer.write(msgspec.json.encode(hello) + b"\n")
    elif args.run is not None:
        with _private(1, 2) as out:
            out.write(msgspec.json.encode(_run(args.run)))
    elif sys.stdin.isatty() or sys.stdout.isatty():
        raise TamaError(tr("This command is for the Claude Code plugin; type /tama there"))
    else:
        from tama.plugin.guest import PluginSurface
        from tama.plugin.server import serve

        invite = partial(PluginSurface, args.ledger, args.session)
        with _private(1) as out:
            serve(home, invite, _input(), out, seen=bool(args.session))


def _input() -> BinaryIO:
    """Not `sys.stdin`, which Python cannot close at its exit while a thread is reading it."""
    return open(os.dup(0), "rb")


@contextmanager
def _private(*streams: int) -> Iterator[BinaryIO]:
    """Standard output, with these streams shut to all else.

    Nothing may write among the JSON, and no browser that a command opens may hold the pipes.
    """
    with os.fdopen(os.dup(1), "wb") as out, open(os.devnull, "wb") as nowhere:
        for stream in streams:
            os.dup2(nowhere.fileno(), stream)
        yield out


class _Screen(io.TextIOWrapper):
    """Commands print to it in colour. Their input is no terminal, so none of them asks."""

    def isatty(self) -> bool:
        return True


def _run(line: str) -> dict[str, object]:
    printed = io.BytesIO()
    screen = _Screen(printed, "utf-8", "replace", write_through=True)
    os.environ.setdefault("COLUMNS", "80")
    # Claude Code does the drawing, and scrolls what is tall.
    os.environ |= {"TERM": "xterm", "COLORTERM": "truecolor", "LINES": "0"}
    with redirect_stdout(screen), redirect_stderr(screen):
        try:
            words = _split(line)
        except ValueError:
            console.complain(tr('A quotation mark is not closed: write "it\'s" for a lone one'))
            code = 2
        else:
            # Here the band is always in view, so `band off` can only mean the setting.
            code = main.run(["config", *words] if is_a_setting(words) else words)
    text = printed.getvalue().decode(errors="replace")
    return {"code": code, "rows": _fitted(text if "--json" in line else _slashed(text))}


def _slashed(text: str) -> str:
    """A command that a reply suggests would go to the model if it were typed without a slash."""
    # A space of any padding after it makes room, so that a frame stays straight.
    command = r"(?<=[→:：])( ?(?:\x1b\[[\d;]*m)*)(tama [a-z].*?)(?: (?= )|$)"
    return re.sub(command, r"\1/\2", text, flags=re.MULTILINE)


def _split(line: str) -> list[str]:
    """Quotes group words and `~` is home. A backslash is itself, as Windows paths need."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    return [os.path.expanduser(word) if word.startswith("~") else word for word in words]


def _fitted(text: str) -> list[list[Styled]]:
    """Too much for Claude Code to draw loses its colours, and then its middle."""
    lines = text.splitlines()
    rows = [list(_spans(line)) for line in lines]
    text = re.sub(_STYLE, "", "\n".join(lines))
    if SPAN_COST * (len(rows) + sum(map(len, rows))) + len(text) < LONGEST_REPLY:
        return rows
    if len(text) > 2 * (end := LONGEST_REPLY // 6):
        gap = tr("… (run the command in a terminal to see it all) …")
        text = f"{text[:end]}\n{gap}\n{text[-end:]}"
    return [[(text, "", "", False)]]


def _spans(line: str) -> Iterator[Styled]:
    """Read back the few escape sequences that `Ink` writes."""
    parts = iter([None, None, None, *re.split(_STYLE, line)])
    for bold, ink, paper, text in zip(parts, parts, parts, parts, strict=True):
        if text:
            yield text, _hex(ink), _hex(paper), bool(bold)


def _hex(channels: str | None) -> str:
    return "#" + bytes(map(int, channels.split(";"))).hex() if channels else ""
