"""Events from outside: `tama emit` for any script, and `tama hook` for a host."""

import sys
import time

import msgspec
from msgspec import Struct

from tama import hosts
from tama.app import eggs, intake, notes
from tama.app.app import App
from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.base.home import find_home
from tama.cli.command import Args, arg, command
from tama.signals import ACTIONS, CARE, MARKS, PRESENCE, Event, Signal, stamped
from tama.sim.state import Identity
from tama.store.database import beat
from tama.text.words import tr

KINDS = (*MARKS, *PRESENCE, *CARE)
BATCH_LIMIT_MB = 32
SESSION = "emit"
ACTED_OUT = 20


class Line(Struct, forbid_unknown_fields=True):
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
    batch = _read_batch(now) if args.kind == "-" else [(args.kind, _event(args.kind, now))]
    events = sorted((event for _, event in batch), key=lambda event: event.at)
    # A first egg is laid before the first event, however long ago that was.
    born = events[0] if events else stamped("egg", now)

    app = App(first_egg=lambda library: _egg_at(born, eggs.next_identity(library, None)))
    if not app.settings.enabled:
        return
    app.fold(events)
    live = [kind for kind, event in batch if kind not in CARE and not event.data.get("late")]
    for kind in live[-ACTED_OUT:]:
        notes.take_note(app.home, SESSION, _signal(kind), now, "off")
    beat(app.home)


@command("hook", "Take a host's hook payload from standard input.", arg("host"))
def hook(args: Args) -> None:
    intake.take(find_home(), args.host, sys.stdin.buffer.read(), time.time())
    if args.host in hosts.NAMES and (answer := hosts.module(args.host).HOST.answer):
        print(answer)


def _egg_at(moment: Event, identity: Identity) -> Event:
    egg = eggs.egg(identity, moment.at)
    egg.offset = moment.offset
    return egg


def _signal(kind: str) -> Signal:
    if kind in PRESENCE:
        return Signal(kind, SESSION)
    return Signal("call_end", SESSION, action=kind if kind in ACTIONS else "shell", marks=(kind,))


def _event(kind: str, at: float) -> Event:
    lasting = None if kind in CARE else intake.to_event(_signal(kind), "", at)
    return lasting or stamped(kind, at)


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

    line = msgspec.json.decode(text, type=Line)
    if (kind := line.kind.strip().lower()) not in KINDS:
        raise TamaError(tr("'{kind}' is not a kind of event", kind=line.kind[:40]))
    if line.at is None:
        return kind, _event(kind, now)
    at, offset = when.instant(line.at, now)
    event = _event(kind, at)
    event.offset, event.data["late"] = offset, True
    return kind, event
