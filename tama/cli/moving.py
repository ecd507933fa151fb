"""Moving to another machine."""

import os

from tama import eggs, transfer
from tama.app import App
from tama.cli import console
from tama.cli.command import Args, arg, command
from tama.errors import TamaError
from tama.sim.life import latest_pet
from tama.text.words import tr
from tama.view import summary


@command(
    "export",
    "Write everything to one TOML file.",
    arg("file"),
    example="tama export pet.toml",
)
def export(args: Args) -> None:
    app = App()
    question = tr("{path} holds something else. Replace it?", path=args.file)
    if _is_free(args.file, app) or console.confirm(question, args):
        transfer.write(app, args.file)
        name = latest_pet(app.world).identity.name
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
    console.say(tr("Imported {name}.", name=latest_pet(arriving.world).identity.name))
    if resident and app.world.pet != resident:
        console.say(tr("{name} is in the hall of fame: tama history", name=resident.identity.name))
    for name in left_out:
        console.say(tr("Your own {name} stays; the export has a different one.", name=name))
    console.show(summary.alerts(view))


def _is_free(path: str, app: App) -> bool:
    """Nothing is there, or only an earlier export of pets that are all in this one."""
    if not os.path.exists(path) or not os.path.getsize(path):
        return True
    try:
        earlier = transfer.read(path).world
    except TamaError:
        return False
    ours = {(pet.identity.id, pet.laid_at) for pet in eggs.everyone(app.world)}
    return all((pet.identity.id, pet.laid_at) in ours for pet in eggs.everyone(earlier))
