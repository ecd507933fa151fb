"""The device, which is what a bare `tama` opens."""

from tama.app.app import App
from tama.cli import console
from tama.cli.command import Args, Topic, command
from tama.cli.replies import switched_off

TOPIC = Topic.WATCH


@command("device", "Open the toy. This is what tama does by itself.", example="tama", daily=True)
def device(args: Args) -> None:
    if not console.settings.enabled:
        console.say(switched_off())
    elif args.plain:
        converse(App())
    elif console.interactive():
        _open(App())
    else:
        from tama.cli.look import show_card

        show_card(App(), plain=False)


def converse(app: App) -> None:
    """The device as a conversation, for a screen reader."""
    from tama.device.plain import Narrator
    from tama.terminal import lines

    lines.run(app, Narrator())


def _open(app: App) -> None:
    from tama.device.state import Device
    from tama.terminal import loop

    loop.run(app, Device())
