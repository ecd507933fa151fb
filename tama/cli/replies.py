"""What the commands that touch the pet have in common."""

from tama.app.app import App
from tama.base.errors import TamaError
from tama.cli import console
from tama.pages import summary
from tama.sim.life import latest_pet
from tama.sim.state import Pet
from tama.text.words import tr
from tama.view.model import Remark


def switched_off() -> str:
    return tr("tama is switched off; tama config enabled on brings it back")


def switched_on() -> App:
    """The app, for a command that records something."""
    app = App()
    if not app.settings.enabled:
        raise TamaError(switched_off())
    return app


def living_pet(app: App) -> Pet:
    world = app.present()
    if world.pet is None:
        raise TamaError(summary.departed(latest_pet(world).identity.name))
    return world.pet


def relay(app: App, remarks: list[Remark]) -> None:
    """Print what the pet said, if it is here to say it."""
    for remark in remarks:
        if remark.occasion == "keepsake":
            console.say(tr("New keepsake: {thing}.", thing=app.library.name_of(remark.thing)))
        if remark.said and app.world.pet:
            console.show([summary.says(app.world.pet.identity.name, remark)])
