"""The open coding sessions, and the way to the one that needs you."""

import sys

import msgspec

from tama.app.watcher import look
from tama.cli import console
from tama.cli.command import Args, Topic, arg, command
from tama.text.spans import Row, Span, cells, fit, join
from tama.text.words import tr
from tama.view import captions
from tama.view.activity import Agent
from tama.view.status import agent_status
from tama.view.wording import duration

TOPIC = Topic.AGENTS


@command(
    "agents",
    "Which of your coding agents are working, waiting or done.",
    arg("--json", action="store_true", help="for scripts"),
    example="tama agents --json",
)
def agents(args: Args) -> None:
    view = look(args.ledger)
    heard = [agent for agent in view.agents if agent.heard]
    if args.json:
        sys.stdout.buffer.write(msgspec.json.encode(list(map(agent_status, heard))) + b"\n")
    elif not heard:
        console.say(tr("No coding session is open."))
    elif args.plain:
        table = (_columns(agent, view.now)[1:] for agent in heard)
        console.show(join(([span] for span in row if span.text), Span(", ")) for row in table)
    else:
        console.show(_aligned([_columns(agent, view.now) for agent in heard]))


@command("go", "Go to the agent that has waited longest.")
def go(args: Args) -> None:
    from tama.live import going

    if instead := going.go(args.ledger):
        console.say(instead)


def _columns(agent: Agent, now: float) -> Row:
    mark, state = captions.state_of(agent)
    return [
        mark,
        Span(agent.title, bold=True),
        state,
        Span(duration(max(0, int(now - agent.state_since)) // 60), "dim"),
        Span(agent.host, "dim"),
        Span(tr("minis: {n}", n=agent.minis) if agent.minis else "", "magic"),
    ]


def _aligned(table: list[Row]) -> list[Row]:
    widths = [max(cells(span.text) for span in column) for column in zip(*table, strict=True)]
    return [
        join((fit([span], width) for span, width in zip(row, widths, strict=True)), Span("  "))
        for row in table
    ]
