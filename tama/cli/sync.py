"""`tama sync`: one pet on several machines."""

from tama.app import background, exchange, receiving, user_files
from tama.app.ledger import Ledger
from tama.cli import console
from tama.cli.command import Args, Topic, arg, command
from tama.sim.life import latest_pet
from tama.sim.state import MINUTE
from tama.store import recovery
from tama.sync import places
from tama.sync.parcels import Machine
from tama.sync.reach import place_at
from tama.text.words import tr
from tama.view.wording import duration

TOPIC = Topic.DATA
MOST_LISTED = 10


@command(
    "sync",
    "Share the pet with your other machines.",
    arg("place", nargs="?", help="a folder, a git URL, or off; without it, exchange now"),
    arg("--quiet", action="store_true", help="as in the background: say and ask nothing"),
    example="tama sync ~/Dropbox",
)
def sync(args: Args) -> None:
    ledger: Ledger = args.ledger
    current = "" if recovery.is_new(ledger.home) else exchange.address(ledger)
    if args.place and args.place.lower() != "off":
        if (address := places.address_of(args.place)) == current:  # It may have been deleted.
            place_at(address, ledger.home, attended=False, patience=0).prepare()
        elif not _join(address, args):
            return
    elif not current:
        console.say(tr("The pet is not shared. To share it: tama sync FOLDER, or a git URL"))
        return
    elif args.place:
        _leave(ledger)
        return
    if args.quiet:
        background.wait_for_more(ledger.home)
        exchange.run(ledger)
    else:
        _tell(ledger, exchange.run(ledger, attended=console.interactive()))


def _join(address: str, args: Args) -> bool:
    from tama.app import sharing
    from tama.cli.moving import welcome_files

    ledger: Ledger = args.ledger
    console.say(
        tr(
            "This puts your pets, their log of milestones, your album, theme and overlays, your "
            "workouts, and the kind and time of each event in {place}. No label, path, project, "
            "login or key goes there.",
            place=places.shown(address),
        )
    )
    resident = None if recovery.is_new(ledger.home) else ledger.present().pet
    if resident and resident.stage != "egg":
        warning = tr("If that place has a pet, it moves in and {name} goes to the hall of fame.")
        console.say(warning.format(name=resident.identity.name))
    if not console.confirm(tr("Share them?"), args):
        return False
    attended = console.interactive()
    place = place_at(address, ledger.home, attended=attended, patience=background.PATIENCE)
    place.prepare()
    delivery = receiving.collect(place, {})
    if resident and exchange.address(ledger):
        sharing.leave(ledger, attended=attended)
    files = sharing.things_of(delivery).files
    user_files.add_files(ledger.home, welcome_files(ledger.home, files, args))
    sharing.join(ledger, address, delivery)
    world = ledger.present()
    name = latest_pet(world).identity.name
    if not delivery.parcels:
        console.say(tr("{name} is shared. Run this on your other machines too.", name=name))
    else:
        console.say(tr("{name} is shared, and lives here too now.", name=name))
    if resident and any(each.uid == resident.uid for each in world.hall):
        gone = tr("This machine's own {name} is in the hall of fame: tama history")
        console.say(gone.format(name=resident.identity.name))
    return True


def _leave(ledger: Ledger) -> None:
    from tama.app import sharing

    told = sharing.leave(ledger, attended=console.interactive())
    name = latest_pet(ledger.world).identity.name
    console.say(tr("This machine has left. {name} lives on here, whole.", name=name))
    if not told:
        console.say(tr("The place was out of reach, so the others lack your latest work."))


def _tell(ledger: Ledger, report: exchange.Report) -> None:
    company, now = report.company, int(ledger.clock())
    console.say(tr("Up to date with {place}", place=places.shown(exchange.address(ledger))))
    if company.me:
        console.say(f"  {_named(company.origin, company.me)}: " + tr("this machine"))
    latest_first = sorted(company.others.items(), key=lambda item: -item[1].heard)
    for origin, machine in latest_first[: max(MOST_LISTED, len(company.present(now)))]:
        ago = duration(max(0, now - machine.heard) // MINUTE)
        heard = tr("left {time} ago") if machine.left else tr("heard {time} ago")
        other = company.me and machine.rules != company.me.rules and not machine.left
        rules = tr(", on other rules") if other else ""
        console.say(f"  {_named(origin, machine)}: {heard.format(time=ago)}{rules}")
    for name, why in list(report.skipped.items())[:MOST_LISTED]:
        console.say(tr("Skipped {name}: {why}", name=name[:60], why=why))
    if company.me and not company.leads_or_agrees(company.me):
        console.say(tr(exchange.ODD_ONE_OUT))


def _named(origin: str, machine: Machine) -> str:
    return f"{machine.system[:20]} {origin[-6:]}"
