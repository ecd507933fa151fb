"""Connecting and syncing a source of workouts. Only these commands use the network."""

import os
import sys
import time

from tama.app import training
from tama.app.ledger import Ledger
from tama.base.errors import TamaError
from tama.base.home import find_home
from tama.cli import console, fit_report
from tama.cli.command import Args, Topic, arg, command
from tama.cli.replies import switched_on
from tama.fitness import connections
from tama.fitness.connections import Connection, Details
from tama.text.words import tr

TOPIC = Topic.HEALTH

_SOURCE_HELP = "intervals, whoop, garmin or folder"


class _Keyboard:
    """Answers come from the environment, else a terminal, else a line of standard input each."""

    def __init__(self, source: str) -> None:
        self.prefix = f"TAMA_{source.upper()}_"

    def tell(self, text: str) -> None:
        console.say(text)
        sys.stdout.flush()

    def ask(self, key: str, question: str, *, secret: bool = False) -> str:
        from getpass import getpass

        answer = os.environ.get(self.prefix + key)
        if not answer and sys.stdin.isatty():
            answer = (getpass if secret else input)(f"{question}: ")
        if not (answer := (sys.stdin.readline() if answer is None else answer).strip()):
            raise TamaError(
                tr(
                    "'{question}' was not given; type it, pipe it in or set {variable}",
                    question=question,
                    variable=self.prefix + key,
                )
            )
        return answer


@command(
    "fit connect",
    "Connect a source of workouts, or list the connected ones.",
    arg("source", nargs="?", help=_SOURCE_HELP),
    arg("folder", nargs="?", help="the folder to watch"),
    arg("--url", help="another address for the service, such as https://garmin.cn"),
    example="tama fit connect intervals",
)
def connect(args: Args) -> None:
    from tama.fitness.services import SERVICES, client

    ledger = switched_on(args)
    if args.source is None:
        console.say("\n".join(map(_state, _connected())) or _none_connected())
        return
    name = _known(args.source)
    service = SERVICES[name]
    if args.folder and name != "folder":
        raise TamaError(tr("Other programs can see arguments, so tama asks for a key instead"))
    if args.url and not service.url:
        raise TamaError(tr("{source} takes no --url", source=name))
    address = _checked(args.url) if args.url else args.folder or service.url
    connection = Connection(ledger.home, name, Details(address))
    with connections.alone(ledger.home):
        try:
            client(name).connect(connection, _Keyboard(name))
        except TamaError as error:
            raise TamaError(f"{tr(service.title)}: {error}") from None
        connection.save()
    console.say(tr("{source} is connected.", source=tr(service.title)))
    _sync(ledger, [name], first=True)


@command(
    "fit disconnect",
    "Forget a source and its keys. Its workouts stay.",
    arg("source", help=_SOURCE_HELP),
)
def disconnect(args: Args) -> None:
    home, name = find_home(), _known(args.source)
    if name in connections.names(home):
        with connections.alone(home):
            connections.forget(home, name)
    console.say(tr("{source} is not connected now.", source=name))


@command(
    "fit sync",
    "Fetch new workouts from the connected sources.",
    arg("--quiet", "-q", action="store_true", help="print only failures, for cron"),
)
def sync(args: Args) -> None:
    if not (names := _connected()):
        raise TamaError(_none_connected())
    _sync(switched_on(args), names, quiet=args.quiet)


def _sync(ledger: Ledger, names: list[str], *, quiet: bool = False, first: bool = False) -> None:
    """One source's failure does not stop the others."""
    from tama.fitness.services import SERVICES

    problems = []
    with connections.alone(ledger.home):
        for name in names:
            title = tr(SERVICES[name].title)
            try:
                _sync_one(ledger, Connection(ledger.home, name), "" if quiet else title)
            except TamaError as error:
                problems.append(f"{title}: {error}")
    if not quiet and len(problems) < len(names):
        fit_report.tell_pet(ledger, advise=first)
    if problems:
        raise TamaError(". ".join(problems))


def _sync_one(ledger: Ledger, connection: Connection, title: str) -> None:
    from tama.fitness.services import pull

    now, details = ledger.clock(), connection.details
    # The save notes each sync too. One that was restored from a backup needs the files again.
    note = f"synced {connection.name}"
    if ledger.stored.meta.get(note) != str(details.synced_at):
        details.files = set()
    found, details.problem = pull(connection, now)
    if not details.problem:
        details.synced_at = int(now)
    if found.workouts or not details.problem:
        outcome = training.take_in(ledger, found, {note: str(details.synced_at)})
        if title:
            fit_report.summarise(outcome, found, title)
    connection.save()
    if details.problem:
        raise TamaError(details.problem)


def _checked(url: str) -> str:
    from tama.fitness.services import web

    return web.check_url(url)


def _known(typed: str) -> str:
    from tama.fitness.services import SERVICES

    name = typed.strip().lower().removesuffix(".icu")
    if name not in SERVICES:
        raise TamaError(
            tr(
                "The sources are {sources}. From any other, export your workouts and use "
                "tama fit import",
                sources=", ".join(SERVICES),
            )
        )
    return name


def _connected() -> list[str]:
    from tama.fitness.services import SERVICES

    return [name for name in connections.names(find_home()) if name in SERVICES]


def _none_connected() -> str:
    return tr("No source is connected; see tama fit connect --help")


def _state(name: str) -> str:
    details = Connection(find_home(), name).details
    if details.problem:
        return tr("{source}: the last sync failed: {why}", source=name, why=details.problem)
    if not details.synced_at:
        return tr("{source}: not synced yet", source=name)
    at = time.strftime("%Y-%m-%d %H:%M", time.localtime(details.synced_at))
    return tr("{source}: synced at {time}", source=name, time=at)
