"""`tama status`."""

import sys

import msgspec

from tama.app.watcher import look
from tama.cli import console
from tama.cli.command import Args, Topic, arg, command
from tama.cli.replies import switched_off
from tama.pages import summary
from tama.view.captions import news_of

TOPIC = Topic.STORY


@command(
    "status",
    "How it is doing, in a few lines.",
    arg("--json", action="store_true", help="for scripts"),
    example="tama status --json",
    daily=True,
)
def status(args: Args) -> None:
    view = look(args.ledger)
    if args.json:
        sys.stdout.buffer.write(msgspec.json.encode(view.status) + b"\n")
    elif view.settings.enabled:
        console.show(summary.status_rows(view, plain=args.plain))
        console.show([news_of(agent, view)] for agent in view.callers)
    else:
        console.say(switched_off())
