"""The commands that only look. Each imports the art only if it draws."""

import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tama.app.ledger import Ledger
from tama.app.watcher import look
from tama.base.errors import TamaError
from tama.base.files import write_whole
from tama.cli import console
from tama.cli.command import Args, Topic, arg, command
from tama.cli.replies import switched_off
from tama.content.library import Library
from tama.content.theme import Theme
from tama.pages import log as journal
from tama.pages.blocks import GAP, Block, Note, heading, lay_out
from tama.sim.log import Entry
from tama.sim.state import World
from tama.terminal.graphics import Printer
from tama.text.words import tr
from tama.view.model import View
from tama.view.voice import Voice

TOPIC = Topic.STORY

if TYPE_CHECKING:
    from tama.art.stage import Stage
    from tama.pages.portrait import Easel

NARROWEST, WIDEST = 24, 80
RECENT_ENTRIES = 30
LATELY, EVERYTHING = 100, -1
"""How many entries of the log to read."""
_SVG = arg("--svg", metavar="FILE", help="write it as an SVG file instead; - prints it")


@command("stats", "Care, work, what it is growing into and why.", daily=True)
def stats(args: Args) -> None:
    from tama.pages.stats import pages

    ledger, columns, rows = args.ledger, min(64, _columns()), []
    for page in pages(*_seen(ledger, LATELY), columns, plain=args.plain):
        title = lay_out([heading(page.title, columns)], columns, plain=args.plain)
        rows += [[], *title, *page.rows]
    _printer(args.plain).show(rows[1:])


@command(
    "card",
    "The pet's card, or the animated egg as an SVG.",
    _SVG,
    example="tama card --svg pet.svg",
)
def card(args: Args) -> None:
    ledger = args.ledger
    if args.svg is None:
        show_card(ledger, plain=args.plain)
        return
    from tama.pages.toy_svg import egg_svg

    view, voice = look(ledger), Voice(ledger.present(), ledger.library)
    _write_svg(args.svg, egg_svg(view, _stage(ledger, view.theme), voice))


def show_card(ledger: Ledger, *, plain: bool) -> None:
    from tama.pages.card import card, spoken_card

    if not ledger.settings.enabled:
        console.say(switched_off())
        return
    seen, printer = _seen(ledger, LATELY), _printer(plain)
    printer.show(
        spoken_card(*seen) if plain else card(*seen, _easel(ledger, seen[0].theme, printer))
    )


@command(
    "log",
    "What happened, and what the pet said.",
    arg("--all", action="store_true", help="everything on record, not only the latest"),
)
def log(args: Args) -> None:
    ledger = args.ledger
    entries = journal.worth_telling(ledger.log(EVERYTHING if args.all else LATELY))
    shown = entries if args.all else entries[-RECENT_ENTRIES:]
    blocks = journal.log(shown, ledger.library, _columns())
    more: list[Block] = [GAP, Note(tr("Earlier entries: tama log --all"), "dim")]
    _show(blocks + more if len(shown) < len(entries) else blocks, args)


@command("history", "The hall of fame.")
def history(args: Args) -> None:
    from tama.pages.history import history

    ledger = args.ledger
    _show(history(ledger.present(), ledger.library, _columns(), plain=args.plain), args)


@command(
    "album",
    "The forms and keepsakes you have, and hints for the rest.",
    arg("--all", action="store_true", help="the hint for every keepsake"),
    daily=True,
)
def album(args: Args) -> None:
    from tama.pages.album import album

    ledger = args.ledger
    # In a theme every form has the same body, which would leave nothing to collect.
    easel = _easel(ledger, Theme(), printer := _printer(args.plain))
    blocks = album(ledger.present(), ledger.library, easel, every_goal=args.all or args.plain)
    _show(blocks, args, printer)


@command(
    "recap",
    "The story of your week or year together.",
    arg(
        "span",
        nargs="?",
        default="week",
        type=str.lower,
        choices=("week", "year"),
        help="the last 7 days (the default) or the last 365",
    ),
    _SVG,
    example="tama recap year --svg year.svg",
)
def recap(args: Args) -> None:
    from tama.art.shells import SHELLS
    from tama.pages.recap import facts, poster, text

    ledger = args.ledger
    seen = _seen(ledger, EVERYTHING)
    story, theme = facts.recap(*seen, args.span), seen[0].theme
    if args.svg is None:
        easel = _easel(ledger, theme, printer := _printer(args.plain))
        _show(text.told(story, ledger.library, easel), args, printer)
    else:
        sprites, plastic = _stage(ledger, theme).kit.sprites, SHELLS[ledger.settings.shell]
        _write_svg(args.svg, poster.poster(story, ledger.library, sprites, plastic))


def _seen(ledger: Ledger, entries: int) -> tuple[View, World, Library, list[Entry]]:
    return look(ledger), ledger.present(), ledger.library, ledger.log(entries)


def _columns() -> int:
    return max(NARROWEST, min(WIDEST, console.columns()))


def _printer(plain: bool) -> Printer:
    return Printer(console.settings, ask=not plain)


def _stage(ledger: Ledger, theme: Theme) -> "Stage":
    from tama.art.stage import load_stage

    return load_stage(ledger.home, theme)


def _easel(ledger: Ledger, theme: Theme, printer: Printer) -> "Easel":
    from tama.pages.portrait import Easel

    return Easel(_stage(ledger, theme), _columns(), printer.palette)


def _show(blocks: Sequence[Block], args: Args, printer: Printer | None = None) -> None:
    (printer or _printer(args.plain)).show(lay_out(blocks, _columns(), plain=args.plain))


def _write_svg(path: str, document: str) -> None:
    """Drawing it again replaces the last one, but a slip of the name costs no other file."""
    if path in console.STANDARD_OUTPUT:
        sys.stdout.buffer.write(document.encode())
        return
    if not path:
        raise TamaError(tr("--svg needs the name of a file"))
    path = os.path.expanduser(path)
    if os.path.exists(path) and not path.lower().endswith(".svg"):
        raise TamaError(tr("{path} exists and is not an SVG file; choose another name", path=path))
    write_whole(path, document.encode(), 0o644)
    console.say(tr("Wrote {path}", path=path))
