"""What the commands that print a page have in common. The art is imported only to draw."""

import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tama.app.ledger import Ledger
from tama.base.errors import TamaError
from tama.base.files import write_whole
from tama.cli import console
from tama.cli.command import Args, arg
from tama.content.theme import Theme
from tama.pages.blocks import Block, lay_out
from tama.terminal.graphics import Printer
from tama.text.words import tr

if TYPE_CHECKING:
    from tama.art.stage import Stage
    from tama.pages.portrait import Easel

NARROWEST, WIDEST = 24, 80
SVG = arg("--svg", metavar="FILE", help="write it as an SVG file instead; - prints it")


def page_columns() -> int:
    return max(NARROWEST, min(WIDEST, console.columns()))


def printer_for(plain: bool) -> Printer:
    return Printer(console.settings, ask=not plain)


def stage_for(ledger: Ledger, theme: Theme) -> "Stage":
    from tama.art.stage import load_stage

    return load_stage(ledger.home, theme)


def easel_for(ledger: Ledger, theme: Theme, printer: Printer) -> "Easel":
    from tama.pages.portrait import Easel

    return Easel(stage_for(ledger, theme), page_columns(), printer.palette)


def show(blocks: Sequence[Block], args: Args, printer: Printer | None = None) -> None:
    (printer or printer_for(args.plain)).show(lay_out(blocks, page_columns(), plain=args.plain))


def write_svg(path: str, document: str) -> None:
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
