"""Connecting coding agents, the shell and git, and disconnecting them."""

import difflib
from collections.abc import Callable, Iterable
from functools import partial

from tama import hosts
from tama.app.watcher import look
from tama.base.errors import TamaError
from tama.base.home import Home, find_home
from tama.cli import console
from tama.cli.command import Args, Topic, arg, command
from tama.install import disk, installer, launch, plugin, sites
from tama.install.disturbance import keep_connected
from tama.install.installer import FileChange, Plan
from tama.install.purge import forget_traces, purge
from tama.text.safe import clean
from tama.text.spans import Span
from tama.text.words import tr
from tama.view.captions import ALERTS_ARE_ON
from tama.view.wording import KEEP_IN_VIEW

TOPIC = Topic.AGENTS

_HOST = arg(
    "host",
    nargs="?",
    type=str.lower,
    choices=hosts.NAMES,
    metavar="HOST",
    help="one of %(choices)s",
)
_WORKSPACE = arg(
    "--workspace",
    default="",
    metavar="DIR",
    help="only for this project (cline, cline-vscode, git)",
)
_PRINT = arg("--print", action="store_true", help="show the changes, and make none")
_DIFF_COLOURS = {"+": "good", "-": "bad", "@": "dim"}


@command(
    "install",
    "Connect a coding agent, or every one that is found.",
    _HOST,
    _PRINT,
    arg("--repair", action="store_true", help="bring hooks that are already there up to date"),
    _WORKSPACE,
    example="tama install claude",
    daily=True,
)
def install(args: Args) -> int:
    home = find_home()
    repairs = _sites_in_use(home, args) if args.repair else []
    plans, failed = _attempt(
        [partial(installer.plan_repair, site, home, connect=bool(args.host)) for site in repairs]
        or [partial(installer.plan, name, home, args.workspace) for name in _wanted(args)]
    )
    for plan in plans:
        _show(plan, tr("Already connected; nothing to change."), diff=args.print)
    due = [plan for plan in plans if plan.changes]
    if args.print or not due:
        return failed
    for_agents = not repairs and any(plan.site.host not in ("shell", "git") for plan in due)
    offer = for_agents and args.ledger.peek_settings().alerts == "off"
    keys = tr("y/N, or a for yes with alerts when an agent waits") if offer else "y/N"
    answer = "y" if repairs else console.ask(tr("Make these changes?"), keys, args)
    if answer not in console.YES and not (offer and answer == "a"):
        console.say(tr("Nothing was changed."))
        return failed
    name = look(args.ledger).status.name  # The hooks need a pet to feed.
    done, failed_too = _attempt(partial(_apply, plan) for plan in due)
    for line in sites.advice([plan.site.host for plan in done]):
        console.verdict(True, line)
    if any(plan.site.host != "claude" for plan in done) and not repairs:
        console.say(launch.as_typed(tr(KEEP_IN_VIEW)))
    if any(change.before for plan in done for change in plan.changes):
        folder = disk.short(home.hosts)
        text = tr("Backups are in {path}. To undo it all: tama uninstall", path=folder)
        console.say(launch.as_typed(text))
    _see_to_the_rest(home)
    if answer == "a":
        args.ledger.configure("alerts", "waiting")
        console.say(tr(ALERTS_ARE_ON, name=name))
    elif offer:
        hint = tr("To be notified when an agent waits for you: tama config alerts waiting")
        console.say(launch.as_typed(hint))
    return failed or failed_too


@command(
    "uninstall",
    "Disconnect a coding agent, or all of them.",
    _HOST,
    _PRINT,
    _WORKSPACE,
    arg("--purge", action="store_true", help="also delete your pet and all of tama's data"),
    example="tama uninstall claude",
)
def uninstall(args: Args) -> int:
    home = find_home()
    if args.purge and (args.host or args.workspace):
        raise TamaError(tr("--purge disconnects every host, so name none"))
    question = tr("Delete your pet and everything it remembers, in {path}?", path=home.data)
    if args.purge and not args.print and not console.confirm(question, args):
        console.say(tr("Nothing was changed."))
        return 0
    removals = (partial(installer.plan_removal, site, home) for site in _sites_in_use(home, args))
    plans, failed = _attempt(removals)
    if not args.print:
        plans, failed_too = _attempt(partial(_apply, plan) for plan in plans)
        failed |= failed_too
    for plan in plans:
        _show(plan, tr("Not connected; nothing to change."), diff=args.print)
    if not plans and not failed:
        console.say(tr("Not connected; nothing to change."))
    elif not (failed or args.print):
        console.verdict(True, tr("Disconnected."))
        if not (args.host or args.purge):
            console.remark(
                launch.as_typed(tr("Your pet is kept. To delete it: tama uninstall --purge"))
            )
    if not args.print and args.host in (None, "claude") and plugin.is_enabled(home):
        console.remark(tr("The plugin that you installed stays: claude plugin uninstall tama@tama"))
    if not (args.print or args.purge):
        forget_traces(home, args.host)
        _see_to_the_rest(home)
    if args.purge and not args.print:
        if failed:
            raise TamaError(tr("Your pet was kept, since a host is still connected"))
        purge(home)
        console.say(tr("tama's data is deleted. Goodbye!"))
    return failed


def _see_to_the_rest(home: Home) -> None:
    for line in keep_connected(home):
        console.complain(line)


def _wanted(args: Args) -> list[str]:
    if args.host:
        return [args.host]
    if args.workspace:
        raise TamaError(tr("--workspace needs a host: cline, cline-vscode or git"))
    if args.repair:
        console.say(tr("Nothing is connected yet. Start with: tama install"))
        return []
    if not (found := sites.detected()):
        console.say(tr("No coding agent was found. Without one, try: tama install shell"))
    return found


def _sites_in_use(home: Home, args: Args) -> list[sites.Site]:
    """Of the host and workspace that were named, or of all. `git` means this repository."""
    known = [site for site in installer.known_sites(home) if args.host in (None, site.host)]
    if args.host and args.workspace:
        known = [sites.site_of(args.host, args.workspace)]
    elif args.workspace:
        raise TamaError(tr("--workspace needs a host: cline, cline-vscode or git"))
    elif args.host == "git":
        known = [site for site in installer.usual_sites() if site.host == "git"] or known
    return [site for site in known if installer.may_hold_tama(site, home)]


def _attempt(jobs: Iterable[Callable[[], Plan]]) -> tuple[list[Plan], int]:
    """One host's trouble does not hold up the others. Also returns the exit status."""
    plans, status = [], 0
    for job in jobs:
        try:
            plans.append(job())
        except TamaError as error:
            console.complain(str(error))
            status = 1
        except OSError as error:
            console.complain(console.file_problem(error))
            status = 1
    return plans, status


def _apply(plan: Plan) -> Plan:
    installer.apply(plan)
    return plan


def _show(plan: Plan, unchanged: str, *, diff: bool) -> None:
    console.show([[Span(sites.title(plan.site.host), bold=True)]])
    for line in plan.lines or [unchanged]:
        console.say(f"  {line}")
    for change in plan.changes if diff else []:
        console.show([Span(clean(line), _DIFF_COLOURS.get(line[0], ""))] for line in _diff(change))


def _diff(change: FileChange) -> Iterable[str]:
    """With no lines of context, which could show a key from the user's settings."""
    before, after = (disk.decode(text).splitlines() for text in (change.before, change.after))
    return difflib.unified_diff(before, after, change.path, change.path, n=0, lineterm="")
