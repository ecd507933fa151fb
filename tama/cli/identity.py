"""Who the pet is: naming, new eggs, the hall of fame, looks and prestige."""

import time
from collections.abc import Callable

from msgspec.structs import replace

from tama.app import eggs, upkeep
from tama.app.ledger import Ledger
from tama.app.watcher import look as look_at
from tama.base.errors import TamaError
from tama.cli import console
from tama.cli.command import Args, Topic, arg, command
from tama.cli.replies import living_pet, relay, switched_on
from tama.content.library import Library
from tama.content.mistakes import did_you_mean
from tama.pages.stats.pet import kind
from tama.sim import events
from tama.sim.identity import PERSONALITIES
from tama.sim.state import Identity, World
from tama.text.words import tr
from tama.view.collection import dressing, wardrobe
from tama.view.wording import word

TOPIC = Topic.PETS

EggMaker = Callable[[Library, World | None], events.Egg]

NAME = arg("--name", help="what to call it")
SPECIES = arg("--species", type=str.lower, help="such as fox; otherwise it is rolled")
PERSONALITY = arg("--personality", type=str.lower, choices=PERSONALITIES, help="how it talks")
EGG_OPTIONS = (
    NAME,
    SPECIES,
    PERSONALITY,
    arg("--seed", help="any text; the same text gives the same pet"),
)


@command("name", "Rename it.", arg("name", nargs="+"), example="tama name Pixel")
def rename(args: Args) -> None:
    name, ledger = eggs.checked_name(" ".join(args.name)), switched_on(args)
    living_pet(ledger)
    relay(ledger, ledger.record(events.Rename(name)))


@command(
    "new",
    "Lay an egg, when no pet lives here.",
    *EGG_OPTIONS,
    example="tama new --name Pixel --species fox",
)
def new(args: Args) -> None:
    def refuse(name: str) -> bool:
        raise TamaError(
            tr("{name} lives here; tama reset moves it to the hall of fame first", name=name)
        )

    _welcome(args.ledger, lambda library, world: _chosen_egg(library, world, args), refuse)


@command(
    "reset",
    "Move the pet to the hall of fame and lay an egg.",
    *EGG_OPTIONS,
    example="tama reset --seed lucky",
)
def reset(args: Args) -> None:
    _welcome(
        args.ledger,
        lambda library, world: _chosen_egg(library, world, args),
        lambda name: _may_go(name, args),
    )


@command(
    "adopt",
    "Take in the pet from Claude Code's removed /buddy.",
    NAME,
    SPECIES,
    PERSONALITY,
    example="tama adopt --species owl",
)
def adopt(args: Args) -> None:
    from tama.app import adoption

    old = adoption.read(adoption.path(), time.time())

    def egg(library: Library, world: World | None) -> events.Egg:
        identity = eggs.next_identity(library, world, seed=f"buddy {old.name} {old.story}")
        if world and any(pet.identity.id == identity.id for pet in world.everyone):
            raise TamaError(tr("{name} has been adopted already; see tama history", name=old.name))
        species = args.species or _settle_species(old.name, old.species, library, args)
        identity = replace(
            _of_species(identity, species or identity.species, library),
            name=eggs.checked_name(args.name or old.name or identity.name),
            personality=args.personality or old.personality or identity.personality,
            story=old.story,
        )
        return replace(eggs.egg(identity), hatched_at=old.hatched_at, adult=old.form)

    _welcome(args.ledger, egg, lambda name: _may_go(name, args))


def offer_adoption(args: Args) -> None:
    """Only a yes at the keyboard adopts, and it is asked for once. Elsewhere it is a hint."""
    ledger, asks = args.ledger, console.interactive() and not args.yes
    if (name := _buddy_left_behind(ledger)) is not None:
        found = tr("{name} from Claude Code's /buddy is still here.", name=name or tr("Your pet"))
        hint = tr("tama adopt brings it home any time.")
        if asks and console.confirm(f"{found} {tr('Bring it home?')}", args):
            adopt(Args(**vars(args) | dict.fromkeys(("name", "species", "personality"))))
        else:
            console.complain(hint if asks else f"{found} {hint}")
    if asks and (name is not None or ledger.peek()):
        upkeep.note_meeting(ledger)


def _buddy_left_behind(ledger: Ledger) -> str | None:
    """Its name, unless there is none or it has been adopted."""
    from tama.app import adoption

    stored = ledger.peek()
    if stored and any(pet.identity.story for pet in stored.world.everyone):
        return None
    try:
        return adoption.read(adoption.path(), time.time()).name
    except (TamaError, OSError):
        return None  # Most people never had one.


@command(
    "recall",
    "Bring a pet back from the hall of fame.",
    arg("name", nargs="*", help="its name, or its number in tama history; otherwise the latest"),
    example="tama recall Pixel",
)
def recall(args: Args) -> None:
    ledger, wanted = switched_on(args), " ".join(args.name)
    world = ledger.present()
    names = [pet.identity.name for pet in world.hall]
    if not names:
        raise TamaError(tr("The hall of fame is empty"))
    named = [i for i, name in enumerate(names) if wanted.casefold() in ("", name.casefold())]
    found = named or [i for i in range(len(names)) if wanted == str(i + 1)]
    if not found:
        problem = tr("No pet in the hall of fame is called {name}", name=wanted)
        raise TamaError(problem + (did_you_mean(wanted, names) or tr("; see tama history")))
    relay(ledger, ledger.record(events.Recall(pet=world.hall[found[-1]].uid)))
    if world.pet:
        console.say(tr("{name} takes its place in the hall of fame.", name=world.pet.identity.name))


@command(
    "wear",
    "Look like any species or a form from the album, or put on a find.",
    arg("form", help="a species, a form or a hat from tama album, or off for its own look"),
    example="tama wear fox",
)
def wear(args: Args) -> None:
    ledger, typed = switched_on(args), args.form.strip().casefold()
    living_pet(ledger)
    looks, name_of = wardrobe(ledger.present(), ledger.library), ledger.library.name_of
    look = next((look for look in looks if typed in (look, name_of(look).casefold())), None)
    if look is None and typed not in ("off", "none", "own"):
        known = ", ".join([*looks, "off"])
        raise TamaError(tr("{look} is not in the album; try {known}", look=args.form, known=known))
    relay(ledger, ledger.record(*dressing(look or "", ledger.library)))


@command("prestige", "At the highest level, start again at 1 with a star and better stats.")
def prestige(args: Args) -> None:
    ledger = switched_on(args)
    level, highest = look_at(ledger).status.level, ledger.rules.levels.highest
    if level < highest:
        problem = tr("Prestige opens at level {highest}; you are at {n}", highest=highest, n=level)
        raise TamaError(problem)
    relay(ledger, ledger.record(events.Prestige()))


def _welcome(ledger: Ledger, make_egg: EggMaker, may_go: Callable[[str], bool]) -> None:
    """Lay the egg: as the very first one, or in the place of a pet that may go."""
    ledger.first = lambda library: make_egg(library, None)
    world = ledger.present()
    if not ledger.began:
        egg = make_egg(ledger.library, world)
        if world.pet and not may_go(world.pet.identity.name):
            return
        upkeep.back_up(ledger, "reset")
        ledger.record(egg)
    view = look_at(ledger)
    console.say(
        tr(
            "Welcome, {name}: {kind}, {personality}. Run tama to meet it.",
            name=view.status.name,
            kind=kind(view.status, view.names.species),
            personality=word(view.status.personality),
        )
    )
    if view.status.state == "vacation":
        console.say(tr("On vacation until tama vacation off."))


def _may_go(name: str, args: Args) -> bool:
    question = tr("Move {name} to the hall of fame? tama recall can bring it back.", name=name)
    return console.confirm(question, args)


def _chosen_egg(library: Library, world: World | None, args: Args) -> events.Egg:
    identity = eggs.next_identity(library, world, args.seed)
    if args.name is not None:
        identity.name = eggs.checked_name(args.name)
    identity.personality = args.personality or identity.personality
    if args.species:
        identity = _of_species(identity, args.species, library)
    return eggs.egg(identity, wearing=args.species or "")


def _of_species(identity: Identity, species: str, library: Library) -> Identity:
    known = list(library.cast.species)
    if species not in known:
        hint = did_you_mean(species, known) or tr("; try {known}", known=", ".join(known))
        raise TamaError(tr("There is no species '{species}'", species=species) + hint)
    return replace(identity, species=species)


def _settle_species(name: str, guess: str, library: Library, args: Args) -> str:
    """The old texts only hint at the species, so the user has the last word where there is one."""
    known = ", ".join(library.cast.species)
    if console.interactive() and not args.yes:
        console.say(tr("Which species is {name}? One of: {known}", name=name, known=known))
        return input(f"[{guess}] " if guess else "> ").strip().lower() or guess
    if not guess and not args.yes:
        problem = tr("Which species is {name}? Add --species: {known}", name=name, known=known)
        raise TamaError(problem)
    return guess
