"""`tama doctor`: how the save and each connection are, and how to mend them."""

import time

from tama.app import upkeep
from tama.app.ledger import Ledger
from tama.base.errors import TamaError
from tama.base.home import Home, find_home
from tama.cli import console
from tama.cli.command import Args, Topic, command
from tama.install import installer, plugin, sites
from tama.install.doctor import Checkup, check_hosts, recent_failures
from tama.store import recovery
from tama.text.safe import clean
from tama.text.spans import Span
from tama.text.words import tr

TOPIC = Topic.AGENTS


@command("doctor", "Check the save and every hook, and say how to mend what is broken.")
def doctor(args: Args) -> int:
    home, healthy = find_home(), True
    try:
        console.verdict(True, tr("Save: {state}", state=upkeep.check(args.ledger)))
    except TamaError as error:
        healthy = False
        console.verdict(False, tr("Save: {state}", state=error))
    healthy = healthy and _check_sharing(args.ledger)
    checkups, connected = check_hosts(home), installer.connected(home)
    for checkup in checkups:
        _report(checkup, hooked=checkup.site.host in connected)
    if _check_plugin(home, hooked="claude" in connected):
        connected.append("claude")
    for name in sites.detected():
        if name not in (*connected, *(each.site.host for each in checkups if each.trouble)):
            title = sites.title(name)
            console.remark(
                tr("{host} is not connected: tama install {name}", host=title, name=name)
            )
    if not checkups and not sites.detected():
        console.say(tr("No coding agent was found. Without one, try: tama install shell"))
    if failures := recent_failures(home):
        console.say(
            tr("The last payloads that a hook could not take, from {path}:", path=home.hook_log)
        )
        console.show([Span(f"  {clean(line)}", "dim")] for line in failures)
    problems = sum(each.trouble.fatal for each in checkups if each.trouble) + (not healthy)
    if problems:
        raise TamaError(tr("Problems found: {count}", count=problems))
    return 0


def _check_sharing(ledger: Ledger) -> bool:
    from tama.app import exchange, sharing
    from tama.sync.places import shown

    problems = [*filter(None, [sharing.trouble(ledger), recovery.conflict(ledger.home)])]
    for problem in problems:
        console.verdict(False, problem)
    if (address := exchange.address(ledger)) and not problems:
        console.verdict(True, tr("Sync: {place}", place=shown(address)))
    return not problems


def _check_plugin(home: Home, *, hooked: bool) -> bool:
    """Returns whether it feeds the pet. Doing without it is no fault."""
    if enabled := plugin.is_enabled(home):
        console.verdict(True, tr("Claude Code: the plugin is enabled"))
    elif enabled is not None:
        console.remark(tr("Claude Code: the plugin is turned off; /plugin there turns it on"))
    elif hooked and plugin.has_mods():
        console.remark(tr("For the pet above Claude Code's prompt: tama install claude"))
    return bool(enabled)


def _report(checkup: Checkup, *, hooked: bool) -> None:
    site, trouble = checkup.site, checkup.trouble
    if not hooked and not trouble:
        if any(part.is_line for part in installer.holding(site, find_home())):
            console.verdict(True, tr("The status line works"))
        return
    heard = tr("no event yet")
    if checkup.heard:
        moment = time.strftime("%Y-%m-%d %H:%M", time.localtime(checkup.heard))
        heard = tr("last event {time}", time=moment)
    works = tr("its reflog is read") if site.host == "git" else tr("hooks work")
    state = trouble.text if trouble else works
    text = tr("{host}: {state} ({heard})", host=sites.name_of(site), state=state, heard=heard)
    if trouble and not trouble.fatal:
        console.show([[Span("! ", "warning"), Span(clean(text))]])
    else:
        console.verdict(not trouble, text)
    if checkup.remedy:
        console.say("    " + tr("To mend it: {command}", command=checkup.remedy))
    elif not trouble and not checkup.heard:
        console.say("    " + sites.advice([site.host])[0])
