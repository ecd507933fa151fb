"""The commands that only look. Each imports the art only if it draws."""

import sys

import msgspec

from tama.app.ledger import Ledger
from tama.app.watcher import look
from tama.cli import console
from tama.cli.command import Args, Topic, arg, command
from tama.cli.printing import SVG, easel_for, page_columns, printer_for, show, stage_for, write_svg
from tama.cli.replies import switched_off
from tama.content.library import Library
from tama.content.theme import Theme
from tama.pages import log as journal
from tama.pages.blocks import GAP, Block, Note, heading, lay_out
from tama.sim.log import Entry
from tama.sim.state import World
from tama.text.words import tr
from tama.view.collection import dated
from tama.view.model import View
from tama.view.voice import Voice

TOPIC = Topic.STORY

RECENT_ENTRIES = 30
LATELY, EVERYTHING = 100, -1
"""How many entries of the log to read."""


@command("stats", "Care, work, what it is growing into and why.", daily=True)
def stats(args: Args) -> None:
    from tama.pages.stats import pages

    ledger, columns, rows = args.ledger, min(64, page_columns()), []
    for page in pages(*_seen(ledger, LATELY), columns, plain=args.plain):
        title = lay_out([heading(page.title, columns)], columns, plain=args.plain)
        rows += [[], *title, *page.rows]
    printer_for(args.plain).show(rows[1:])


@command(
    "card",
    "The pet's card, or the animated egg as an SVG.",
    SVG,
    example="tama card --svg pet.svg",
)
def card(args: Args) -> None:
    ledger = args.ledger
    if args.svg is None:
        show_card(ledger, plain=args.plain)
        return
    from tama.pages.toy_svg import egg_svg

    view, voice = look(ledger), Voice(ledger.present(), ledger.library)
    write_svg(args.svg, egg_svg(view, stage_for(ledger, view.theme), voice))


def show_card(ledger: Ledger, *, plain: bool) -> None:
    from tama.pages.card import card, spoken_card

    if not ledger.settings.enabled:
        console.say(switched_off())
        return
    seen, printer = _seen(ledger, LATELY), printer_for(plain)
    if plain:
        printer.show(spoken_card(*seen))
        return
    height = max(0, console.rows() - 1)  # The prompt takes a row.
    printer.show(card(*seen, easel_for(ledger, seen[0].theme, printer), height))


@command(
    "log",
    "What happened, and what the pet said.",
    arg("--all", action="store_true", help="everything on record, not only the latest"),
)
def log(args: Args) -> None:
    ledger = args.ledger
    stored = ledger.log(EVERYTHING if args.all else LATELY)
    entries = journal.worth_telling(stored) if args.all else journal.in_brief(stored)
    shown = entries if args.all else entries[-RECENT_ENTRIES:]
    began = min(pet.laid_at for pet in ledger.world.everyone)
    is_cut = len(shown) < len(entries) or (len(stored) >= LATELY and stored[0].at > began)
    blocks = journal.log(shown, ledger.library, page_columns())
    more: list[Block] = [GAP, Note(tr("Earlier entries: tama log --all"), "dim")]
    show(blocks + more if is_cut and not args.all else blocks, args)


@command("history", "The hall of fame.")
def history(args: Args) -> None:
    from tama.pages.history import history

    ledger = args.ledger
    show(history(ledger.present(), ledger.library, page_columns(), plain=args.plain), args)


@command(
    "album",
    "All that you have collected, and hints for the rest.",
    arg("--all", action="store_true", help="the hint for every keepsake"),
    arg("--json", action="store_true", help="for scripts"),
    daily=True,
)
def album(args: Args) -> None:
    ledger = args.ledger
    if args.json:
        sys.stdout.buffer.write(
            msgspec.json.encode(dated(ledger.present(), ledger.library)) + b"\n"
        )
        return
    from tama.pages.album import album

    # In a theme every form has the same body, which would leave nothing to collect.
    easel = easel_for(ledger, Theme(), printer := printer_for(args.plain))
    blocks = album(ledger.present(), ledger.library, easel, every_goal=args.all or args.plain)
    show(blocks, args, printer)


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
    SVG,
    example="tama recap year --svg year.svg",
)
def recap(args: Args) -> None:
    from tama.art.shell_colours import SHELLS
    from tama.pages.recap import facts, poster, text

    ledger = args.ledger
    seen = _seen(ledger, EVERYTHING)
    story, theme = facts.recap(*seen, args.span), seen[0].theme
    if args.svg is None:
        easel = easel_for(ledger, theme, printer := printer_for(args.plain))
        show(text.told(story, ledger.library, easel), args, printer)
    else:
        sprites, plastic = stage_for(ledger, theme).kit.sprites, SHELLS[ledger.settings.shell]
        write_svg(args.svg, poster.poster(story, ledger.library, sprites, plastic))


def _seen(ledger: Ledger, entries: int) -> tuple[View, World, Library, list[Entry]]:
    return look(ledger), ledger.present(), ledger.library, ledger.log(entries)
