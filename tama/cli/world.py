"""The pet's room, and its postcards."""

from collections.abc import Collection

from tama.app.watcher import look
from tama.base.errors import TamaError
from tama.cli.command import Args, Topic, arg, command
from tama.cli.printing import SVG, easel_for, printer_for, show, stage_for, write_svg
from tama.cli.replies import switched_on
from tama.content.library import Library
from tama.content.mistakes import did_you_mean
from tama.pages import room as pages
from tama.pages.blocks import GAP, Block, Fact, Note
from tama.sim.events import Arrange
from tama.text.words import tr
from tama.view.collection import collected

TOPIC = Topic.STORY


@command(
    "room",
    "Its room. Name a thing to give it the best spot.",
    arg("thing", nargs="*", help="a find or a keepsake from tama album"),
    arg("--away", action="store_true", help="put that thing in the cupboard instead"),
    arg("--reset", action="store_true", help="let it arrange everything itself again"),
    example="tama room glued eggshell",
)
def room(args: Args) -> None:
    ledger, library = args.ledger, args.ledger.library
    if args.reset:
        switched_on(args).record(Arrange())
    if args.thing:
        owned = sorted(ledger.present().keeper.keepsakes.keys() & library.book.almanac.things)
        switched_on(args).record(Arrange(_named(args.thing, owned, library), not args.away))
    elif args.away:
        raise TamaError(tr("--away needs the name of a thing"))
    view, printer = look(ledger), printer_for(args.plain)
    easel = easel_for(ledger, view.theme, printer)
    blocks: list[Block] = [pages.room_drawing(view, library, easel)]
    blocks += pages.who_is_in(view, library)
    # In plain mode, the words for the picture list them.
    if (things := view.home.room.things) and not args.plain:
        blocks.append(Fact(tr("In the room"), tr(", ").join(map(library.name_of_thing, things))))
    if stored := ledger.present().keeper.cupboard:
        blocks.append(
            Fact(tr("In the cupboard"), tr(", ").join(map(library.name_of_thing, stored)))
        )
    hint = tr("Bring a thing forward: tama room NAME. Put it away: tama room NAME --away")
    show([*blocks, GAP, Note(hint, "dim")], args, printer)


@command(
    "postcard",
    "A postcard from one of its trips.",
    arg("name", nargs="*", help="a place, and perhaps a season; otherwise the newest"),
    SVG,
    example="tama postcard --svg hello.svg",
)
def postcard(args: Args) -> None:
    ledger, library = args.ledger, args.ledger.library
    view, world = look(ledger), ledger.present()
    owned = [*collected(world, library)["postcards"]]
    if not owned and args.svg is None:
        show([Note(pages.no_postcards())], args)
        return
    if not owned:
        raise TamaError(pages.no_postcards())
    name = _named(args.name, owned[::-1], library) if args.name else owned[-1]
    if args.svg is None:
        easel = easel_for(ledger, view.theme, printer := printer_for(args.plain))
        show(pages.postcard_page(name, view, world, library, easel), args, printer)
    else:
        stage = stage_for(ledger, view.theme)
        write_svg(args.svg, pages.postcard_document(name, view, world, library, stage))


def _named(words: list[str], owned: Collection[str], library: Library) -> str:
    """By its id or its name, or else the first that has all of the words in them."""
    typed = " ".join(words).strip().casefold()
    names = {each: library.name_of_thing(each).casefold() for each in owned}
    exact = [each for each, name in names.items() if typed in (each, name)]
    close = [each for each, name in names.items() if all(w in each + name for w in typed.split())]
    if not typed or not (exact or close):
        problem = tr("'{name}' is not in the album", name=typed[:40])
        raise TamaError(problem + did_you_mean(typed, [*names.values()]))
    return (exact or close)[0]
