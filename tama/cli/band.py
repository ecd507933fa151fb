"""The band, its dock and the status line."""

import sys

from tama.app.ledger import Ledger
from tama.app.watcher import look
from tama.base.errors import TamaError
from tama.base.home import find_home
from tama.cli import console
from tama.cli.command import Args, Topic, arg, command
from tama.cli.replies import switched_off
from tama.settings import choices
from tama.text.words import tr

TOPIC = Topic.WATCH

ROWS_FOR_A_FRAME = 12
_MODE = arg(
    "mode", nargs="?", type=str.lower, choices=choices("band"), help="instead of the band setting"
)


@command(
    "band",
    "Show the pet in a strip, acting out what the agent does.",
    _MODE,
    arg("--once", action="store_true", help="print one frame"),
    example="tama band big",
)
def band(args: Args) -> None:
    from tama.band.strip import Setup

    ledger = args.ledger
    if (args.mode or ledger.settings.band) == "off" or not ledger.settings.enabled:
        if console.interactive() and args.mode == "off":
            console.say(tr("To keep it off: tama config band off"))
        elif console.interactive() and not args.once and not args.mode:
            key, value = ("band", "auto") if ledger.settings.enabled else ("enabled", "on")
            hint = tr("The band is off. To see it: tama config {key} {value}", key=key, value=value)
            console.say(hint)
    elif args.once or not console.interactive():
        _print_frame(ledger, args)
    elif args.plain:
        from tama.cli.device import converse

        converse(ledger)
    else:
        from tama.band.live import Band
        from tama.terminal.loop import run

        run(ledger, Band(Setup(args.mode or "", keys=True)))


def _print_frame(ledger: Ledger, args: Args) -> None:
    from tama.art.stage import load_stage
    from tama.band.line import in_words
    from tama.band.strip import Setup, band_rows
    from tama.terminal.graphics import Printer

    view, size = look(ledger), (console.columns(), ROWS_FOR_A_FRAME)
    if args.plain:
        console.show([in_words(view)])
        return
    stage, printer = load_stage(ledger.home, view.theme), Printer(ledger.settings)
    printer.show(band_rows(view, stage, size, printer.palette, Setup(args.mode or "")))


@command(
    "dock",
    "Open the band in a split of tmux, Zellij, WezTerm or kitty.",
    _MODE,
    example="tama dock big",
    daily=True,
)
def dock(args: Args) -> None:
    from tama.band.strip import HEIGHTS
    from tama.live import panes

    mode = args.mode or args.ledger.settings.band
    if mode == "off":
        raise TamaError(tr("The band is off; name a mode, as in: tama dock auto"))
    rows = 1 if mode == "line" else HEIGHTS.get(mode, HEIGHTS["on"]) + 1
    panes.dock(["band", *filter(None, [args.mode])], rows)


@command(
    "statusline",
    "Print the status line, or put it into your coding agents.",
    arg("switch", nargs="?", type=str.lower, choices=("on", "off"), help="in your coding agents"),
    arg("--format", choices=("ansi", "plain", "tmux"), default="ansi", help="how it is coloured"),
    example="tama statusline --format tmux",
)
def statusline(args: Args) -> None:
    if args.switch:
        _switch(on=args.switch == "on")
        return
    from tama.statusline.answer import render
    from tama.statusline.request import Request, read_payload

    home = find_home()
    request = Request(read_payload(), home.data, home.config)
    text = render(args.ledger, request, "words" if args.plain else args.format)
    sys.stdout.buffer.write(text.encode())


def _switch(*, on: bool) -> None:
    from tama.install.installer import turn_status_line

    if not turn_status_line(find_home(), on=on):
        console.say(tr("Nothing to change."))
    elif on:
        console.say(tr("Your pet is in the status line."))
    else:
        console.say(tr("The status line is as it was."))


@command(
    "react",
    "Have it say and act out one occasion. Nothing about the pet changes.",
    arg("occasion", type=str.lower, help="such as commit, test_pass or hello"),
    example="tama react commit",
)
def react(args: Args) -> None:
    from tama.demo.reaction import Reaction, remark_on
    from tama.pages.summary import says

    ledger = args.ledger
    if not ledger.settings.enabled:
        raise TamaError(switched_off())
    remark = remark_on(ledger, args.occasion.replace("-", "_"))
    if console.interactive() and ledger.settings.motion and not args.plain:
        from tama.terminal.loop import run

        reaction = Reaction(remark)
        run(ledger, reaction, script=reaction.script, mouse=False)
    console.show([says(look(ledger).status.name, remark)])
