"""Looking after the pet from the command line."""

from tama.app.ledger import Ledger
from tama.app.watcher import look
from tama.cli import console
from tama.cli.command import Args, Handler, Topic, arg, command
from tama.cli.replies import living_pet, relay, switched_on
from tama.live import game
from tama.pages import summary
from tama.sim import events
from tama.sim.events import Side
from tama.text.words import later, tr

TOPIC = Topic.CARE

CARE = {
    "feed": later("Give it a meal."),
    "snack": later("Give it a sweet: fun, but fattening."),
    "clean": later("Sweep away its bugs."),
    "medicine": later("Give it a dose of medicine."),
    "lights": later("Tuck it in, or wake it."),
    "scold": later("End a tantrum."),
    "pat": later("Pat it. Five pats hatch an egg."),
    "talk": later("Hear what is on its mind."),
}
DAILY = ("feed", "clean", "medicine", "scold")
SIDES: tuple[Side, Side] = ("left", "right")


def _giving(kind: str) -> Handler:
    def give(args: Args) -> None:
        ledger = switched_on(args)
        living_pet(ledger)
        relay(ledger, ledger.record(events.KINDS[kind]()))
        _show_meters(ledger, args)

    return give


for _kind, _summary in CARE.items():
    command(_kind, _summary, daily=_kind in DAILY)(_giving(_kind))


@command(
    "play",
    "Guess which way it will look. Win three rounds of five.",
    arg("side", nargs="?", type=str.lower, choices=SIDES, help="one round; without it, a game"),
    example="tama play left",
    daily=True,
)
def play(args: Args) -> None:
    ledger = switched_on(args)
    living_pet(ledger)
    if not (current := game.invite(ledger)):
        relay(ledger, ledger.told)
    while current:
        current = game.guess(ledger, current, args.side or _guess(current, args))
        if current:
            _tell_round(current)
        relay(ledger, ledger.told)
        if args.side or (current and current.ended_at):
            break
    _show_meters(ledger, args)


def _guess(current: game.Game, args: Args) -> Side:
    if args.yes or not console.interactive():
        return SIDES[len(current.results) % 2]
    while True:
        typed = input(tr("Left or right? [l/r] ")).strip().lower()
        if typed and (side := next((s for s in SIDES if s.startswith(typed)), None)):
            return side


def _tell_round(played: game.Game) -> None:
    line = tr(
        "Round {n} of {rounds}: {looked}, {result}.",
        n=len(played.results),
        rounds=played.rounds,
        looked=tr("it looks left") if played.looked == "left" else tr("it looks right"),
        result=tr("you win") if played.results[-1] else tr("you lose"),
    )
    console.say(line)


def _show_meters(ledger: Ledger, args: Args) -> None:
    view = look(ledger)
    if view.status.stage != "egg":
        console.show([summary.meters(view, plain=args.plain), *summary.alerts(view)])
