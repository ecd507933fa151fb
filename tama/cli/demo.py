"""A life in a minute."""

from tama.base.home import Home
from tama.cli import console
from tama.cli.command import Args, Topic, command
from tama.settings import Settings
from tama.text.words import tr

TOPIC = Topic.WATCH

BORROWED_SETTINGS = ("language", "glyphs", "background", "motion")
QUIP_SECONDS = 5
"""Shorter than usual, since one thing follows another so quickly."""


@command("demo", "Watch a whole life and a coding session in a minute. Your pet is not touched.")
def demo(args: Args) -> None:
    from tempfile import TemporaryDirectory

    from tama.demo.script import Stagehand
    from tama.demo.show import Demo, Director, told

    borrowed = {key: getattr(console.settings, key) for key in BORROWED_SETTINGS}
    looks = Settings(bubble=QUIP_SECONDS, **borrowed)
    with TemporaryDirectory(prefix="tama-demo-") as folder:
        hand = Stagehand(Home(folder, folder), looks)
        if console.interactive() and not args.plain:
            from tama.terminal.loop import run

            run(hand.ledger, Demo(), script=Director(hand), mouse=False)
        else:
            console.show(told(hand, console.columns(), args.plain))
    console.say(tr("That pet was only a demo. To meet your own, run: tama"))
