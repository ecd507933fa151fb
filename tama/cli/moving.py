"""Moving to another machine."""

import os
import sys

from tama.app import transfer
from tama.app.app import App
from tama.base.errors import TamaError
from tama.base.files import write_whole
from tama.cli import console
from tama.cli.command import Args, arg, command
from tama.pages import summary
from tama.sim.life import latest_pet
from tama.text.words import tr


@command(
    "export",
    "Write everything to one TOML file.",
    arg("file", help="- prints it"),
    example="tama export pet.toml",
)
def export(args: Args) -> None:
    everything = transfer.gather(App())
    if args.file in console.STANDARD_OUTPUT:
        sys.stdout.buffer.write(transfer.encode(everything))
        return
    question = tr("{path} holds something else. Replace it?", path=args.file)
    if _is_free(args.file, everything) or console.confirm(question, args):
        write_whole(args.file, transfer.encode(everything))
        name = latest_pet(everything.world).identity.name
        console.say(tr("{name} and all your progress are in {path}.", name=name, path=args.file))


@command(
    "import",
    "Take in an export. What is here already is kept.",
    arg("file"),
    example="tama import pet.toml",
)
def take_in(args: Args) -> None:
    arriving = transfer.read(args.file)
    app = App()
    resident = None if app.is_new else app.present().pet
    left_out = transfer.take_in(app, arriving)
    view = app.look()
    arrival = latest_pet(arriving.world).identity
    console.say(tr("Imported {name}.", name=arrival.name))
    if resident and (at_home := app.present().pet):
        away = arrival if at_home.identity == resident.identity else resident.identity
        console.say(tr("{name} is in the hall of fame: tama history", name=away.name))
    for name in left_out:
        console.say(tr("The export's {name} was left out, in favour of your own files.", name=name))
    console.show(summary.alerts(view))


def _is_free(path: str, everything: transfer.Export) -> bool:
    """Nothing is there, or only an earlier export that this one has all of."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return True
    try:
        return transfer.supersedes(everything, transfer.read(path))
    except TamaError:
        return False
