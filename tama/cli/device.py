"""The device, which is what a bare `tama` opens."""

from tama.app.ledger import Ledger
from tama.cli import console
from tama.cli.command import Args, Topic, command
from tama.cli.replies import switched_off

TOPIC = Topic.WATCH


@command("device", "Open the toy. This is what tama does by itself.", example="tama", daily=True)
def device(args: Args) -> None:
    if not console.settings.enabled:
        console.say(switched_off())
    elif args.plain:
        converse(args.ledger)
    elif console.interactive():
        _open(args.ledger)
    else:
        from tama.cli.look import show_card

        show_card(args.ledger, plain=False)


def converse(ledger: Ledger) -> None:
    """The device as a conversation, for a screen reader."""
    from tama.device.plain import Narrator
    from tama.terminal import lines

    lines.run(ledger, Narrator())


def _open(ledger: Ledger) -> None:
    from tama.device.controls import Device
    from tama.terminal import loop

    loop.run(ledger, Device())
