"""Screen time."""

import time

from tama.app import when
from tama.app.watcher import look
from tama.cli import console
from tama.cli.command import Args, Topic, arg, command
from tama.cli.replies import relay, switched_on
from tama.sim.events import Outdoor, Snooze
from tama.text.words import tr

TOPIC = Topic.HEALTH


@command(
    "snooze",
    "Hide the nudges to go outside for a while.",
    arg("when", nargs="+", help="30, 45m, 2h, tomorrow or off"),
    example="tama snooze 45m",
)
def snooze(args: Args) -> None:
    until, ledger = when.snooze_until(" ".join(args.when), time.time()), switched_on(args)
    relay(ledger, ledger.record(Snooze(until)))
    end = time.strftime("%Y-%m-%d %H:%M", time.localtime(until))
    console.say(tr("No nudges until {time}.", time=end) if until else tr("Nudges are back on."))


@command(
    "outdoor",
    "Say that you have been outside. It repays screen debt.",
    arg("minutes", nargs="+", help="how long, such as 20 or 1h"),
    example="tama outdoor 20",
)
def outdoor(args: Args) -> None:
    ledger = switched_on(args)
    minutes = when.minutes(" ".join(args.minutes), ledger.rules.screen.longest_outdoor_minutes)
    relay(ledger, ledger.record(Outdoor(minutes)))
    console.say(tr("Screen debt is now {debt}.", debt=round(look(ledger).status.screen.debt)))
