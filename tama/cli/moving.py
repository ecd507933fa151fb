"""Moving to another machine."""

import os
import sys

from tama.app import transfer, user_files
from tama.app.ledger import Ledger
from tama.app.watcher import look
from tama.base.errors import TamaError
from tama.base.files import write_whole
from tama.base.home import Home
from tama.cli import console
from tama.cli.command import Args, Topic, arg, command
from tama.pages import summary
from tama.sim.life import latest_pet
from tama.store import recovery
from tama.text.words import tr

TOPIC = Topic.DATA


@command(
    "export",
    "Write everything to one TOML file.",
    arg("file", help="- prints it"),
    example="tama export pet.toml",
)
def export(args: Args) -> None:
    everything = transfer.gather(args.ledger)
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
    ledger: Ledger = args.ledger
    resident = None if recovery.is_new(ledger.home) else ledger.present().pet
    transfer.take_in(ledger, arriving, welcome_files(ledger.home, arriving.files, args))
    arrival, world = latest_pet(arriving.world), ledger.present()
    console.say(tr("Imported {name}.", name=arrival.identity.name))
    for pet in world.hall:
        if resident and pet.uid in (arrival.uid, resident.uid):
            console.say(tr("{name} is in the hall of fame: tama history", name=pet.identity.name))
    present = user_files.own_files(ledger.home)
    for name in (name for name, text in arriving.files.items() if present.get(name) != text):
        console.say(tr("The export's {name} was left out.", name=name))
    console.show(summary.alerts(look(ledger)))


def welcome_files(home: Home, files: dict[str, str], args: Args) -> dict[str, str]:
    """Overlays change the game, so they are named first, and a person who is there is asked."""
    overlays = list(filter(user_files.is_overlay, user_files.missing_files(home, files)))
    if not overlays:
        return files
    console.say(
        tr(
            "Overlays come with it, which change the game. They go in {folder}: {names}",
            folder=home.config,
            names=", ".join(overlays),
        )
    )
    if not console.interactive() or console.confirm(tr("Add them?"), args):
        return files
    return {name: text for name, text in files.items() if name not in overlays}


def _is_free(path: str, everything: transfer.Export) -> bool:
    """Nothing is there, or only an earlier export that this one has all of."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return True
    try:
        return transfer.supersedes(everything, transfer.read(path))
    except TamaError:
        return False
