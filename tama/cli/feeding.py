"""Events from outside: `tama emit` for any script, and `tama hook` for a host."""

import sys
import time

import msgspec
from msgspec import Struct

from tama import hosts
from tama.app import background, eggs, intake, quiet_exchange, upkeep
from tama.app.ledger import Ledger
from tama.app.notes import take_note
from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.base.home import find_home
from tama.base.tags import tag
from tama.cli.command import Args, Topic, arg, command
from tama.content.library import Library
from tama.signals import ACTIONS, CARE, MARKS, PRESENCE, Signal
from tama.sim import events
from tama.sim.events import Event
from tama.store.database import beat
from tama.store.sessions import SCRIPT
from tama.text.words import tr

TOPIC = Topic.SCRIPTS

KINDS = (*MARKS, *PRESENCE, *CARE)
BATCH_LIMIT_MB = 32
ACTED_OUT = 20
LARGE_BATCH = 1000


class FedLine(Struct, forbid_unknown_fields=True):
    kind: str
    at: str | None = None


@command(
    "emit",
    "Send an event from any script, or with - a batch of JSON lines.",
    arg("kind", type=str.lower, choices=(*KINDS, "-"), metavar="KIND", help="one of %(choices)s"),
    example="tama emit test_pass",
)
def emit(args: Args) -> None:
    now = time.time()
    batch = _read_batch(now) if args.kind == "-" else [(args.kind, _event(args.kind))]
    stream = sorted((event for _, event in batch), key=lambda event: event.at or now)
    ledger: Ledger = args.ledger
    ledger.first = lambda library: _egg_before(stream, library)
    if not ledger.settings.enabled:
        return
    live = [kind for kind, event in batch if kind not in CARE and not event.at]
    ledger.record(*stream)
    if len(stream) > LARGE_BATCH:
        upkeep.prune(ledger)
    for kind in live[-ACTED_OUT:]:
        take_note(ledger.home, SCRIPT, _signal(kind), now, "off")
    beat(ledger.home)


@command("hook", "Take a host's hook payload from standard input.", arg("host"))
def hook(args: Args) -> None:
    home = find_home()
    to_share = intake.take(home, args.host, sys.stdin.buffer.read(), time.time())
    if not background.orphans_are_reaped():
        quiet_exchange.from_hook(home, to_share, detached=False)
    elif to_share and background.wish_for_exchange(home, urgent=background.is_urgent(to_share)):
        background.start(home, "sync", "--quiet")
    if args.host in hosts.NAMES and (answer := hosts.module(args.host).HOST.answer):
        print(answer)


def _egg_before(stream: list[Event], library: Library) -> Event:
    """A first egg is laid before the first event, however long ago that was."""
    egg = eggs.egg(eggs.next_identity(library, None))
    if stream:
        egg.at, egg.offset = stream[0].at, stream[0].offset
    return egg


def _signal(kind: str) -> Signal:
    if kind in PRESENCE:
        return Signal(kind, SCRIPT)
    return Signal("call_end", SCRIPT, action=kind if kind in ACTIONS else "shell", marks=(kind,))


def _event(kind: str) -> Event:
    if kind in CARE:
        return events.KINDS[kind]()
    if kind in PRESENCE:
        return msgspec.convert({"session": tag(SCRIPT)}, events.KINDS[kind])
    return events.Call([kind], session=tag(SCRIPT))


def _read_batch(now: float) -> list[tuple[str, Event]]:
    raw = sys.stdin.buffer.read(BATCH_LIMIT_MB * MEGABYTE + 1)
    if len(raw) > BATCH_LIMIT_MB * MEGABYTE:
        raise TamaError(tr("A batch can be at most {size} MB", size=BATCH_LIMIT_MB))
    batch = []
    for number, text in enumerate(raw.decode("utf-8-sig", "replace").split("\n"), 1):
        try:
            if text.strip():
                batch.append(_read_line(text, now))
        except (TamaError, msgspec.DecodeError) as error:
            problem = tr("line {n}: {why}; nothing was recorded", n=number, why=error)
            raise TamaError(problem) from None
    return batch


def _read_line(text: str, now: float) -> tuple[str, Event]:
    from tama.app import when

    line = msgspec.json.decode(text, type=FedLine)
    if (kind := line.kind.strip().lower()) not in KINDS:
        raise TamaError(tr("'{kind}' is not a kind of event", kind=line.kind[:40]))
    event = _event(kind)
    if line.at is not None:
        event.at, event.offset = when.instant(line.at, now)
    return kind, event
